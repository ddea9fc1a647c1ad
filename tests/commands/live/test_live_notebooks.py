"""Every lesson and every worked sheet runs in the browser."""

import nbformat
import pytest
from helpers import ROOT
from lab import chromium
from live import build, errors, open_copy, run_notebook, served, visit

pytestmark = [pytest.mark.browser, pytest.mark.full]
NOTEBOOKS = sorted([*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("solutions/*.ipynb")])


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("host")
    build(folder / "course")
    with served(folder) as address:
        yield folder / "course", f"{address}/course"


def test_the_whole_site_is_under_80_megabytes(host):
    assert sum(path.stat().st_size for path in host[0].rglob("*") if path.is_file()) < 80e6


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: f"{path.parent.name} {path.stem}")
def test_every_cell_runs(path, host):
    with chromium() as page:
        if path.parent.name == "notebooks":
            visit(page, host[1], f"notebooks/{path.name}")
        else:
            open_copy(page, host[1], nbformat.read(path, 4))
        ran = run_notebook(page)
    code = [cell for cell in ran.cells if cell.cell_type == "code" and cell.source]
    assert errors(ran) == [] and all(cell.execution_count for cell in code)
    outputs = [output for cell in code for output in cell.outputs]
    assert [each.text for each in outputs if each.get("name") == "stderr"] == []
    if path.parent.name == "solutions":
        assert all("Passed" in str(c.outputs) for c in code if "sheet.check(" in c.source)

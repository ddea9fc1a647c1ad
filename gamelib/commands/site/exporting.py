"""Write the lessons and blank sheets as web pages, and a Jupyter that runs them."""

from copy import deepcopy
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from nbconvert import HTMLExporter

from gamelib.commands.handout import chosen_notebooks, course_notebooks, warn_of_missing_sheets
from gamelib.commands.pages import render
from gamelib.commands.site.folder import publish
from gamelib.commands.site.page import page, title
from gamelib.commands.site.sheets import run_given_cells

if TYPE_CHECKING:
    from gamelib.commands.live.runtime import Runtime


def write_site(
    out: Path,
    wanted: list[str] | None = None,
    blanks: dict[str, Any] | None = None,
    runtime: "Runtime | None" = None,
    checks: dict[str, bytes] | None = None,
) -> None:
    """`blanks` replaces the course's own sheets, and `checks` are the files that go with those.

    With a `runtime`, the site is live.
    """
    sheets = course_notebooks("exercises") if blanks is None else blanks
    notebooks = chosen_notebooks(wanted, sheets)
    files = _pages(deepcopy(notebooks), checks or {}, is_live=runtime is not None)
    if runtime:
        from gamelib.commands.live.building import changed_sheets, live_files

        changed = changed_sheets(out / "live", notebooks)
        live = live_files(notebooks, runtime, checks or {})
        files |= {f"live/{name}": each for name, each in live.items()}
        files[".nojekyll"] = b""  # or else GitHub Pages would leave some files out
    publish(out, files)
    if runtime:
        print(f"Put {out} ({sum(map(len, files.values())) / 1e6:.0f} MB) on any web server.")
        print(f'To try it first: python -m http.server --bind 127.0.0.1 --directory "{out}"')
        if changed:
            print("These sheets have CHANGED since they were published here:", *changed, sep="\n  ")
            print(
                "A student who has begun one keeps that copy, and is told of the new one. If you "
                "meant no change, run this again with the same --seed, --solutions and --skip."
            )
    else:
        print(f"Open {out / 'index.html'}, or put the folder on any web server.")
    if blanks is not None:
        print("The site has no answer key. `bundle` writes one, given the same options.")
        warn_of_missing_sheets(notebooks, blanks, "site")


def _pages(notebooks: dict[str, Any], checks: dict[str, bytes], is_live: bool) -> dict[str, bytes]:
    run_given_cells({n: each for n, each in notebooks.items() if n.startswith("exercises")}, checks)
    sources = {name.removesuffix(".ipynb") + ".html": name for name in notebooks}
    titles = {name: title(notebooks[source]) for name, source in sources.items()}
    lessons = [name for name in sources if name.startswith("notebooks")]
    exporter = HTMLExporter(exclude_input_prompt=True, exclude_output_prompt=True)
    written = {}
    for name, source in sources.items():
        lesson = name.replace("exercises", "notebooks")
        later = min((each for each in lessons if each > lesson), default=None)
        earlier = max((each for each in lessons if each <= lesson and each != name), default=None)
        live = _live_address(source) if is_live else None
        navigation = render(
            "site_navigation.html", earlier=earlier, later=later, titles=titles, live=live
        )
        written[name] = page(exporter, notebooks[source], navigation, live)
    pages = sorted({Path(name).name for name in sources})  # a lesson or a sheet may stand alone
    live = _live_address(next(iter(notebooks))) if is_live else None
    written["index.html"] = render("site_contents.html", pages=pages, titles=titles, live=live)
    return {name: text.encode(errors="replace") for name, text in written.items()}


def _live_address(notebook: str) -> str:
    return f"live/lab/index.html?path={quote(notebook)}"

"""What pyproject.toml says that the package needs."""

import tomllib

from helpers import ROOT
from packaging.requirements import Requirement

COLAB = ROOT / "tests/data/colab.txt"


def declared():
    """The requirements of each extra, with the package's own under the name ''."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lists = {"": project["dependencies"], **project["optional-dependencies"]}
    return {extra: [Requirement(line) for line in lines] for extra, lines in lists.items()}

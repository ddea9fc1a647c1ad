"""`gamelib site`: the lessons and blank sheets as web pages, which need nothing from elsewhere."""

from pathlib import Path

import nbformat
from nbconvert import HTMLExporter

from gamelib.commands.files import CourseError, course_folder, write_text
from gamelib.commands.pages import render, write_page
from gamelib.commands.site_page import page, title


def write_site(out: Path) -> None:
    files = {
        f"{kind}/{path.stem}.html": nbformat.read(path, 4)
        for kind in ("notebooks", "exercises")
        for path in sorted(course_folder(kind).glob("*.ipynb"))
    }
    mark = render("site_mark.html").encode()
    for path in (out / name for name in ["index.html", *files]):
        if path.exists() and mark not in path.read_bytes():
            raise CourseError(
                f"{path} exists, and is not from this command. Choose another folder."
            )
    titles = {name: title(notebook) for name, notebook in files.items()}
    lessons = [name for name in files if name.startswith("notebooks")]
    exporter = HTMLExporter(exclude_input_prompt=True, exclude_output_prompt=True)
    for name, notebook in files.items():
        lesson = name.replace("exercises", "notebooks")
        later = min((each for each in lessons if each > lesson), default=None)
        earlier = max((each for each in lessons if each <= lesson and each != name), default=None)
        navigation = render("site_navigation.html", earlier=earlier, later=later, titles=titles)
        write_text(out / name, page(exporter, notebook, navigation))
    pages = sorted({Path(name).name for name in files})  # a lesson or a sheet may stand alone
    write_page(out / "index.html", "site_contents.html", pages=pages, titles=titles)
    print(f"Open {out / 'index.html'}, or put the folder on any web server.")

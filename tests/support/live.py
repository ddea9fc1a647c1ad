"""Serve a live site from this machine under a sub-path, and drive it in Chromium."""

import json
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import nbformat
import pytest
from lab import PANEL, command

from gamelib.commands.cli import main

IDLE = f"{PANEL}?.sessionContext?.session?.kernel?.status === 'idle'"


def build(folder, *options, runtime="small"):
    if not shutil.which("npm"):
        pytest.skip("there is no npm on PATH: install Node.js to test the live site")
    assert main(["site", str(folder), "--live", f"--runtime={runtime}", *options]) == 0


class Handler(SimpleHTTPRequestHandler):
    """A plain static host, which lets other sites read its files, as a runtime's host must.

    It lets the browser keep each file for a day, as some hosts do.
    """

    sent = []  # the size of each answer

    def send_header(self, keyword, value):
        if keyword == "Content-Length":
            self.sent.append(int(value))
        super().send_header(keyword, value)

    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        if ".html" not in self.path:
            self.send_header("Cache-Control", "max-age=86400")
        super().end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def served(folder):
    """The address at which `folder` is served. A site inside it is thus under a sub-path."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def visit(page, site, path):
    """Open the notebook at `path` of the site whose address is `site`, with its kernel ready."""
    page.goto(f"{site}/live/lab/index.html?path={path}")
    wait_until_ready(page, path)


def wait_until_ready(page, path):
    is_ready = f"{PANEL}?.context?.path === '{path}' && {IDLE}"
    page.wait_for_function(is_ready, timeout=600_000, polling=200)


def upload(page, path, notebook):
    """Put a notebook in the browser's storage and open it, as a student's upload does."""
    model = {"type": "notebook", "format": "json", "content": json.loads(json.dumps(notebook))}
    page.evaluate("([p, m]) => jupyterapp.serviceManager.contents.save(p, m)", [path, model])
    command(page, "docmanager:open", path=path)
    wait_until_ready(page, path)


def open_copy(page, site, notebook):
    """Open any notebook, such as a worked sheet, with no other beside it."""
    page.goto(f"{site}/live/lab/index.html")
    page.locator("#course-bar").wait_for()
    upload(page, "exercises/copy.ipynb", notebook)


def on_screen(page):
    """The notebook in front, with its outputs."""
    return nbformat.reads(page.evaluate(f"JSON.stringify({PANEL}.model.toJSON())"), 4)


def run_notebook(page, seconds=900):
    """Run every cell of the notebook in front, up to any error, and return it."""
    command(page, "notebook:clear-all-cell-outputs")
    page.evaluate(
        """() => { window.hasRun = false;
        jupyterapp.commands.execute("notebook:run-all-cells").finally(() => hasRun = true) }"""
    )
    page.wait_for_function("hasRun", timeout=seconds * 1000, polling=200)
    return on_screen(page)


def evaluate(page, code):
    """What `code` prints, in the kernel of the notebook in front. An error gives its name."""
    return page.evaluate(
        f"""async code => {{
        let text = "";
        const future = {PANEL}.sessionContext.session.kernel.requestExecute({{code}});
        future.onIOPub = ({{content}}) => {{ text += content.text ?? content.ename ?? "" }};
        await future.done;
        return text.trim() }}""",
        code,
    )


def errors(notebook):
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    return [f"{each.ename}: {each.evalue}" for each in outputs if each.output_type == "error"]

"""Serve a live site from this machine under a sub-path, and drive it in Chromium."""

import json
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import nbformat
from lab import PANEL, command

IDLE = f"{PANEL}?.sessionContext?.session?.kernel?.status === 'idle'"


class Handler(SimpleHTTPRequestHandler):
    """A plain static host, which lets other sites read its files, as a runtime's host must."""

    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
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
    page.wait_for_function(f"{PANEL}?.context?.path === '{path}' && {IDLE}", timeout=300_000)


def upload(page, path, notebook):
    """Put a notebook in the browser's storage and open it, as a student's upload does."""
    model = {"type": "notebook", "format": "json", "content": json.loads(json.dumps(notebook))}
    page.evaluate("([p, m]) => jupyterapp.serviceManager.contents.save(p, m)", [path, model])
    command(page, "docmanager:open", path=path)
    wait_until_ready(page, path)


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

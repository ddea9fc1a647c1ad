"""Start JupyterLab as a student does, and drive it in Chromium."""

import json
import os
import shutil
import socket
import sys
import time
from contextlib import closing, contextmanager, suppress
from urllib.request import ProxyHandler, Request, build_opener

import psutil
import pytest
from websocket import create_connection

TOKEN = "only-for-this-test"
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
CONFIG = """
c.LabApp.expose_app_in_browser = True
c.LabApp.news_url = None
c.LabApp.check_for_updates_class = "jupyterlab.NeverCheckForUpdate"
c.LabApp.extension_manager = "readonly"
"""
SETTINGS = {
    "notebook-extension/tracker": '{"windowingMode": "none"}',  # draw the cells that are off screen
    "apputils-extension/notification": '{"fetchNews": "false"}',
}
PANEL = "window.jupyterapp?.shell.currentWidget"


@contextmanager
def chromium(height=900):
    """An empty page."""
    browser_path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if browser_path is None:
        pytest.skip("there is no Chromium on PATH: install it to run the browser tests")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=browser_path, args=FLAGS)
        page = browser.new_page(viewport={"width": 1366, "height": height})
        page.set_default_timeout(90_000)
        yield page


@contextmanager
def server(folder, python=sys.executable, module=("gamelib", "open")):
    """The address of `gamelib open`, or of another server. Its terminal is `folder`/server.log."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    settings = {
        **os.environ,
        "JUPYTER_TOKEN": TOKEN,
        "JUPYTER_CONFIG_DIR": str(folder / "config"),
        "JUPYTER_DATA_DIR": str(folder / "data"),
    }
    command = [python, "-m", *module, folder / "course", "--no-browser", f"--port={port}"]
    log = folder / "server.log"
    with log.open("w") as output:
        running = psutil.Popen(command, cwd=folder, env=settings, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + 120
        while b"is running at" not in log.read_bytes():
            assert running.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}"
    finally:
        if running.poll() is None:
            # On Windows the server is a child of the command, and would outlive it.
            children = running.children(recursive=True) if os.name == "nt" else []
            for process in *children, running:
                with suppress(psutil.NoSuchProcess):
                    process.terminate()
            running.wait(60)


def ask(address, path, content=None):
    """The server's answer to a request that the page would make."""
    body = None if content is None else json.dumps(content).encode()
    request = Request(f"{address}/{path}", body, {"Authorization": f"token {TOKEN}"})
    with build_opener(ProxyHandler({})).open(request, timeout=120) as answer:
        return json.load(answer)


def start_kernel(address):
    """Start a kernel with no browser, and wait until it is ready."""
    kernel = ask(address, "api/kernels", {"name": "python3"})["id"]
    channels = f"{address.replace('http', 'ws')}/api/kernels/{kernel}/channels?token={TOKEN}"
    with closing(create_connection(channels, timeout=120)) as connection:
        while json.loads(connection.recv())["content"].get("execution_state") != "idle":
            pass


@contextmanager
def jupyterlab(folder, height=900, python=sys.executable):
    """A page that shows the first lesson, in a new copy of the course at `folder`/course."""
    for name, text in SETTINGS.items():
        path = folder / "config/lab/user-settings/@jupyterlab" / f"{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    (folder / "config" / "jupyter_lab_config.py").write_text(CONFIG)
    with server(folder, python) as address, chromium(height) as page:
        page.goto(f"{address}/?token={TOKEN}")
        wait_for_kernel(page)
        yield page


def wait_for_kernel(page):
    page.wait_for_function(f"{PANEL}?.sessionContext?.session?.kernel?.status === 'idle'")


def command(page, name, **arguments):
    page.evaluate("([n, a]) => jupyterapp.commands.execute(n, a).then(() => {})", [name, arguments])


def open_notebook(page, path):
    """Bring a notebook to the front, and return the part of the page that shows it."""
    command(page, "docmanager:open", path=path)
    page.wait_for_function(f"{PANEL}?.context?.path === '{path}'")
    wait_for_kernel(page)
    return page.locator("#" + page.evaluate(f"{PANEL}.id"))


def run_all(page):
    command(page, "notebook:run-all-cells")
    wait_for_kernel(page)

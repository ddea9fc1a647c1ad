"""A progress bar that works in a terminal, in Jupyter and in a browser, and leaves no trace."""

from collections.abc import Collection, Iterable
from typing import Any, TypeVar

from gamelib.core import browser

Item = TypeVar("Item")


def progress_bar(items: Collection[Item]) -> Iterable[Item]:
    """The same items, to loop over while a bar shows how far the loop has got."""
    return with_a_bar(items, len(items), "step")


def with_a_bar(items: Iterable[Item], count: int, unit: str) -> Iterable[Item]:
    from tqdm import auto, notebook

    if browser.IN_BROWSER:
        notebook.tqdm.monitor_interval = 0  # or it warns that it cannot start a thread
    options = {"total": count, "unit": unit, "leave": False}
    # tqdm does not recognise the browser's kernel as a notebook's.
    if not (browser.IN_BROWSER or issubclass(auto.tqdm, notebook.tqdm)):
        return auto.tqdm(items, disable=None, **options)  # type: ignore[no-any-return]
    from IPython.display import display

    # The bar's own text would stay in a saved notebook, stuck at 0%.
    bar: Any = notebook.tqdm(items, display=False, **options)
    view = {"version_major": 2, "version_minor": 0, "model_id": bar.container.model_id}
    display({"application/vnd.jupyter.widget-view+json": view, "text/plain": ""}, raw=True)
    return bar  # type: ignore[no-any-return]

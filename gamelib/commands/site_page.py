"""One notebook as a web page, with its formulas and pictures inside it."""

import re
from typing import Any

from latex2mathml.converter import convert

from gamelib.commands.pages import inline_image, render

_CODE_OR_MATHS = re.compile(r"(?s)(`+).*?\1|\$\$(.+?)\$\$|\$([^$\n]+)\$")
_BRACE_AND_TABLE = re.compile(r"<mo [^>]*>&#x0007B;</mo><mtable")


def title(notebook: Any) -> str:
    return str(notebook.cells[0].source.splitlines()[0].lstrip("# "))


def page(exporter: Any, notebook: Any, navigation: str) -> str:
    formulas: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        """Swap a formula for a placeholder until Markdown is done, which would garble MathML."""
        if found[1]:
            return found[0]
        formulas.append(_mathml(found[2] or found[3], "block" if found[2] else "inline"))
        return f"FORMULA{len(formulas) - 1}ENDS"

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            linked = re.sub(r"(\]\([\w./]+)\.ipynb(?=[)#])", r"\1.html", cell.source)
            cell.source = _CODE_OR_MATHS.sub(set_aside, linked)
        for output in cell.get("outputs", []):
            _describe_picture(output.get("data", {}), output.get("metadata", {}))
    html, _ = exporter.from_notebook_node(notebook, {"metadata": {"name": title(notebook)}})
    html = re.sub(r"(?s)<script.*?</script>", "", html)  # they would fetch from other sites
    html = re.sub(r"FORMULA(\d+)ENDS", lambda found: formulas[int(found[1])], html)
    html = html.replace("</head>", render("site_head.html") + "</head>")
    html = html.replace("<main>", f"{navigation}<main>").replace("</main>", f"</main>{navigation}")
    return str(html)


def _mathml(latex: str, display: str) -> str:
    latex = latex.replace("{aligned}", "{align*}")  # the converter knows only the second
    # A brace stretches only in a font made for mathematics, so the style sheet draws it instead.
    return _BRACE_AND_TABLE.sub('<mtable class="cases"', convert(latex, display=display))


def _describe_picture(data: dict[str, Any], metadata: dict[str, Any]) -> None:
    """Turn a picture into HTML ourselves, since nbconvert would drop its alternative text."""
    for kind in {"image/svg+xml", "image/png"} & set(data):
        width = metadata.get(kind, {}).get("width")
        picture = inline_image(kind, data.pop(kind), data["text/plain"], width)
        data["text/html"] = render("picture.html", picture=picture)

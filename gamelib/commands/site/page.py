"""One notebook as a web page, with its formulas and pictures inside it."""

import re
from typing import Any

from bs4 import BeautifulSoup

from gamelib.commands.maths import font_for, mathml
from gamelib.commands.pages import inline_image, render

_CODE_OR_MATHS = re.compile(r"(?s)(`+).*?\1|\$\$(.+?)\$\$|(?<!\\)\$([^$\n]+)\$")
_LISTING = re.compile(r"(?s)(<pre>(?:<code[^>]*>)?)(.*?)((?:</code>)?</pre>)")
# No line should end between a formula and its full stop, or after the sign of `-inf`.
_UNBROKEN = re.compile(r"FORMULA\d+ENDS[.,;:?)]+|<code>[^<\n]{1,16}</code>")
_NEGATED = re.compile(r'<span class="o">-</span><span class="\w+">\w+</span>')
# What a widget's still picture says. In an SVG, it may wrap from one line of text to the next.
_INVITATION = re.compile(
    "Run this cell to (play|try the drill|step through them all)\\.".replace(
        " ", "(?: |</text><text[^>]*>)"
    )
)
_LETTERS_ON_A_PHONE = 50  # across a table, in its small type


def title(notebook: Any) -> str:
    return str(notebook.cells[0].source.splitlines()[0].lstrip("# "))


def page(exporter: Any, notebook: Any, navigation: str, live: str | None = None) -> str:
    """`live` is the address of the same notebook in the browser's Jupyter, from the site's top."""
    formulas: list[str] = []

    def set_aside(found: re.Match[str]) -> str:
        """Swap a formula for a placeholder until Markdown is done, which would garble MathML."""
        if found[1]:
            return found[0]
        formulas.append(mathml(found[2] or found[3], is_displayed=bool(found[2])))
        return f"FORMULA{len(formulas) - 1}ENDS"

    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            linked = re.sub(r"(\]\([\w./]+)\.ipynb(?=[)#])", r"\1.html", cell.source)
            cell.source = _CODE_OR_MATHS.sub(set_aside, linked)
        for output in cell.get("outputs", []):
            _describe_picture(output.get("data", {}), output.get("metadata", {}), live)
    html, _ = exporter.from_notebook_node(notebook, {"metadata": {"name": title(notebook)}})
    html = re.sub(r"(?s)<script.*?</script>", "", html)  # they would fetch from other sites
    html = re.sub(r"(?s)<table.*?</table>", lambda found: _fitted_table(found[0]), html)
    html = _LISTING.sub(lambda found: found[1] + _in_lines(found[2]) + found[3], html)
    html = _UNBROKEN.sub(r'<span class="unbroken">\g<0></span>', html)
    html = re.sub(r"FORMULA(\d+)ENDS", lambda found: formulas[int(found[1])], html)
    head = render("site_head.html", font=font_for(formulas) if formulas else None)
    html = html.replace("</head>", f"{head}</head>")
    html = html.replace("<main>", f"{navigation}<main>").replace("</main>", f"</main>{navigation}")
    return str(html)


def _in_lines(code: str) -> str:
    """Tell the style sheet each line's indent, so that a line which wraps can keep to its right."""
    lines = _NEGATED.sub(r'<span class="unbroken">\g<0></span>', code).splitlines(keepends=True)
    if any(2 * line.count("</") != line.count("<") for line in lines):
        return code  # a tag runs from one line to the next
    plain = (re.sub("<.*?>", "", line) for line in lines)
    return "".join(
        f'<span class="line" style="--indent:{len(text) - len(text.lstrip(" "))}">{line}</span>'
        for line, text in zip(lines, plain, strict=True)
    )


def _fitted_table(html: str) -> str:
    """Mark a table that is too wide for a phone, where each value then goes beside its heading."""
    soup = BeautifulSoup(html, "html.parser")
    rows = [row.select("th, td") for row in soup.select("tr")]
    if not soup.select("thead") or len({len(row) for row in rows}) != 1:
        return html
    for cell in soup.select("td"):
        if cell.text[:1].isspace():  # an indent means something, and a second line would have none
            cell["class"] = "unbroken"
    longest_words = [
        max((len(word) for cell in column for word in cell.text.split(" ")), default=0)
        for column in zip(*rows, strict=True)
    ]
    if sum(longest_words) + 1.5 * len(longest_words) > _LETTERS_ON_A_PHONE:
        soup.select("table")[0]["data-stacks"] = ""
        for row in rows[1:]:
            for heading, cell in zip(rows[0], row, strict=True):
                cell["data-heading"] = heading.text
    return str(soup)


def _describe_picture(data: dict[str, Any], metadata: dict[str, Any], live: str | None) -> None:
    """Turn a picture into HTML ourselves, since nbconvert would drop its alternative text."""
    for kind in {"image/svg+xml", "image/png"} & set(data):
        width = metadata.get(kind, {}).get("width")
        stored, description = data.pop(kind), data.get("text/plain", "")
        invited = _INVITATION.search(stored)  # but a page has no cell to run
        action = re.sub("</text><text[^>]*>", " ", invited[1]) if invited else None
        stored, description = (_INVITATION.sub("", each) for each in (stored, description))
        picture = inline_image(kind, stored, description, width)
        if drawn := re.match(rb'<svg [^>]*?\bwidth="(\d+)"', picture.content):
            width = int(drawn[1])
        data["text/html"] = render(
            "site_picture.html", picture=picture, width=width, action=action, live=live
        )

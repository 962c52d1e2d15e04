"""Theorems and the like, set as a book sets them: a bold head that runs in to the text."""

import re
from pathlib import Path

from pacgeo.notation.numerals.language import in_any

STYLE = Path(__file__).with_name("statements.css")

_PROVED = "(?i:theorem|lemma|corollary|proposition)|定理|引理|推论|命题"  # these are set in italics
_KINDS = {"theorem", "lemma", "corollary", "proposition", "definition", "exercise", "proof"}
_LABEL = re.compile(rf"{in_any('statements')}(?:\s|&nbsp;)*[A-Z]?[-.]?[0-9０-９][-\w.′']*")
_NAME = re.compile(r"\s*\{:? *#([^\s{}<>\"&]+) *\}")
_BOX = re.compile(
    r'(?s)<(?P<tag>div|details) class="(?P<classes>[^"]*)"(?P<rest>[^<>]*)>\s*'
    r'(?P<head><p class="admonition-title">|<summary>)(?P<title>.*?)(?=</p>|</summary>)'
)
_PARAGRAPH = re.compile(rf'<p>(?=<strong id="[^"]*">(?P<label>{_LABEL.pattern}))')


def set_apart(html: str) -> str:
    return _PARAGRAPH.sub(_paragraph, _BOX.sub(_box, html))


def _paragraph(opening: re.Match[str]) -> str:
    return f'<p class="{_classes(opening["label"])}">'


def _box(box: re.Match[str]) -> str:
    """An aside is a statement by its type, or by a title that is a label with a name."""
    tag, classes, rest, head, title = box.groups()
    label, name = _LABEL.match(title), _NAME.search(title)
    kinds = set(classes.split())
    if not (kinds & _KINDS or (label and (name or "example" in kinds))):
        return box[0]
    if name and " id=" not in rest:
        rest, title = f'{rest} id="{name[1]}"', title.replace(name[0], "", 1)
    if tag == "div":  # a fold keeps its bar, which is how it opens
        classes += " " + _classes(title if label else classes.split()[-1])
        title = _run_in(title, label.end() if label else len(title))
    return f'<{tag} class="{classes}"{rest}>{head}{title}'


def _classes(label: str) -> str:
    return "pg-statement pg-proved" if re.match(_PROVED, label) else "pg-statement"


def _run_in(title: str, bold: int) -> str:
    """Theorem 2 (Hoeffding): its label in bold, and a full stop after its name."""
    stop = "." if re.search(r"[A-Za-z0-9)]\Z", title) and title[:1].isascii() else ""
    label, name = title[:bold], title[bold:]
    return f"<b>{label}</b>{name}{stop}" if name else f"<b>{label}{stop}</b>"

"""Ties as elements of the page, each with its card in its attributes."""

import re
from collections.abc import Mapping
from html import escape

from pacgeo.book.cards import Card
from pacgeo.notation import marks, markup

_TOKEN = markup.tokenizer(svg=markup.elements("svg"), text=markup.RAW_TEXT, mark=f"[{marks.MARKS}]")


def publish(html: str, cards: Mapping[int, Card]) -> str:
    """Turn marks into elements."""
    if marks.unmarked(html) == html and ' tie="' not in html:
        return html
    ids = {index: card.anchor for index, card in cards.items()}
    controls = 0  # the open <a> and <summary> tags; a tie inside one gets no tabindex

    def attributes(index: int, *, focusable: bool = True) -> str:
        if index not in cards:  # a failed tie, which only `serve` shows
            return f' data-mark="{index}"'
        anchor = ids.pop(index, "")  # a table of contents repeats a heading's ties
        return _attributes(cards[index], anchor, focusable=focusable and not controls)

    def replacement(match: re.Match[str]) -> str:
        nonlocal controls
        piece = match[0]
        if piece == marks.CLOSE:
            return "</span>"
        if match["mark"]:
            return f"<span{attributes(marks.index_of(piece))}>"
        if match["tag"] == "mrow" and (row := re.fullmatch(r'<mrow tie="(\d+)">', piece)):
            return f"<mrow{attributes(int(row[1]))}>"
        if match["tag"] in ("a", "summary"):
            controls += -1 if match["closes"] else 1
        if not (held := marks.ties_in(piece)):
            return marks.unmarked(piece)
        if match["svg"]:  # which the author drew, with ties in it
            return "<" + _TOKEN.sub(replacement, piece[1:])
        # A tie in alt text gets an empty element before its image.
        empty = (f"<span{attributes(each.tie, focusable=False)}></span>" for each in held)
        return "".join(empty) + marks.unmarked(piece)

    return _TOKEN.sub(replacement, html)


def _attributes(card: Card, anchor: str, *, focusable: bool) -> str:
    pairs = {
        "id": anchor,
        "tabindex": "0" if focusable else "",
        "data-origin": card.origin,
        "data-value": card.value,
        "data-label": card.label,
        "data-reading": card.reading,
        "data-story": card.story,
        "data-grounds": "\n".join(card.inputs),
        "data-operands": "\n".join(card.operands),
        "data-steps": "\n".join(card.steps),
        "data-sources": "\n".join(card.sources),
    }
    written = [f' {name}="{escape(value)}"' for name, value in pairs.items() if value]
    if card.is_kept:  # even with no name to give
        written.append(f' data-kept="{escape(", ".join(card.experiments))}"')
    return f' data-tie="{escape(card.expression)}"' + "".join(written)

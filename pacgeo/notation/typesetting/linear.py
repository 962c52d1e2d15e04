"""MathML as a line of plain text, for titles, search and cards."""

import re
from html import escape, unescape
from xml.etree import ElementTree

from pacgeo.notation import marks

_RAISED = str.maketrans("0123456789+−-n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻ⁿ")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_ACCENTS = {
    **dict.fromkeys("ˆ^\u0302", "\u0302"),
    **dict.fromkeys("¯\u0332", "\u0304"),
    **dict.fromkeys("˜~\u0303", "\u0303"),
}


def as_text(mathml: str) -> str:
    """MathML on one line, such as √(K/2), with its ties marked."""
    xml = re.sub(r"&[A-Za-z]+;", lambda entity: escape(unescape(entity[0])), mathml)
    try:
        return " ".join(_flatten(ElementTree.fromstring(xml)).split())
    except (ElementTree.ParseError, RecursionError):
        return unescape(re.sub("<[^>]*>", "", mathml))


def _flatten(node: ElementTree.Element) -> str:
    parts = [_flatten(child) for child in node]
    match node.tag, parts:
        case "mfrac", [top, bottom] if node.get("linethickness", "1")[0] == "0":
            return f"{top}, {bottom}"
        case "mfrac", [top, bottom]:
            return f"{_grouped(top)}/{_grouped(bottom)}"
        case "msqrt", _:
            return "√" + _grouped("".join(parts))
        case "mroot", [radicand, index]:
            return _script(index, _RAISED, "^") + "√" + _grouped(radicand)
        case "msup", [base, power]:
            return base + _script(power, _RAISED, "^")
        case "msub" | "munder", [base, index]:
            return base + _script(index, _LOWERED, "_")
        case "msubsup" | "munderover", [base, index, power]:
            return base + _script(index, _LOWERED, "_") + _script(power, _RAISED, "^")
        case "mover", [base, accent]:
            return base + _ACCENTS.get(accent, "")
        case "mtr", _:
            return "".join(parts) + " "
    text = (node.text or "").replace("\u2061", " ").strip("\n") + "".join(parts)
    if node.tag == "mo" and text in ("=", "≈", "≤", "≥", "<", ">"):
        return f" {text} "
    tie = node.get("tie")
    return text if tie is None else marks.mark(int(tie)) + text + marks.CLOSE


def _grouped(text: str) -> str:
    return text if re.fullmatch(r"[\w.,]+", marks.unmarked(text).strip()) else f"({text})"


def _script(text: str, table: dict[int, int], sign: str) -> str:
    small = all(ord(char) in table for char in marks.unmarked(text))
    return text.translate(table) if small else sign + _grouped(text)

"""Of an author's styles, those that cannot cost a word.

A page of a file cannot scroll, so whatever clips, covers or moves text would lose it. Such
properties are many and new ones come, so it is the harmless ones that are listed.
"""

import re
from itertools import chain

from bs4 import Tag

from pacgeo.export.steps import css
from pacgeo.export.steps.xhtml import MATHML, XHTML, element

LINE = 32  # em, about the width of the text
SMALLEST_TYPE = 0.4  # em
WIDEST_GAP = 10  # em
LONGEST_UNBROKEN = 200  # characters in a box that cannot go on to the next page
PALE = 0.8  # the least red, green and blue of an ink that white paper swallows
FAINT = 0.3  # the opacity below which any paper does

# The properties that are kept, unless `_is_harmless` objects to their value.
_HARMLESS = re.compile(
    r"color|background(-color|-image|-position|-repeat|-size)?|box-shadow|box-sizing"
    r"|(border|font|list-style|margin|padding|text-decoration|text-emphasis)(-[a-z-]+)?"
    r"|text-(align|indent|shadow|transform)|(letter|word)-spacing|vertical-align|caption-side"
    r"|(max-)?width|float|clear|(page-)?break-(before|after|inside)|hyphens|object-fit"
    r"|flex(-direction|-grow|-basis)?|grid-template-columns|(row-|column-)?gap|column-count"
    r"|(align|justify)-(content|items|self)"
)
_GAP = re.compile(r"(margin|padding)(-[a-z-]+)?|text-indent|(letter|word)-spacing|vertical-align")
_DISPLAYS = ("block", "inline", "flex", "grid", "list-item", "table", "table-row", "table-cell")
_UNBROKEN = ("inline-block", "inline-flex")
_KEEPS_SPACES = ("pre", "pre-wrap", "break-spaces")
# Roughly, how many ems each unit comes to.
_EMS = {"px": 1 / 16, "pt": 1 / 12, "pc": 1, "in": 6, "cm": 2.4, "mm": 0.24, "vw": 0.3, "vh": 0.4}


def keep_harmless(page: Tag) -> None:
    for tag in page.find_all(style=True):
        style = css.style_of(tag)
        if tag.namespace == XHTML:
            _mark_direction(tag, style)
            css.set_style(tag, _harmless(tag, style))
        elif "direction" in style or "unicode-bidi" in style:
            _mark_foreign_direction(tag, style)


def _mark_direction(tag: Tag, style: css.Style) -> None:
    """Move the direction of writing from a style to the markup, where an EPUB must have it."""
    bidi = css.keyword(style, "unicode-bidi")
    direction = "auto" if bidi == "plaintext" else css.keyword(style, "direction")
    if direction in ("ltr", "rtl", "auto"):
        tag["dir"] = direction
    if bidi.endswith("override") and tag.get("dir") in ("ltr", "rtl"):
        for text in tag.find_all(string=re.compile(r"\S"), recursive=False):
            text.wrap(element("bdo", dir=str(tag["dir"])))


def _mark_foreign_direction(tag: Tag, style: css.Style) -> None:
    """Move the direction in a formula or a drawing. Its other styles are part of what it shows."""
    direction = css.keyword(style, "direction")
    if direction in ("ltr", "rtl") and tag.namespace != MATHML:
        tag["direction"] = direction
    elif direction in ("ltr", "rtl") and tag.name in ("math", "mrow", "mtext"):
        tag["dir"] = direction
    style.pop("direction", None)
    style.pop("unicode-bidi", None)
    css.set_style(tag, style)


def _harmless(tag: Tag, style: css.Style) -> css.Style:
    """The part of a style that is safe on paper, with its widths and its wrapping made to fit."""
    kept = {name: value for name, value in style.items() if _is_harmless(tag, name, value)}
    if tag.name != "img" and any(name.startswith("overflow") for name in style):
        kept.pop("width", None)  # it was that of a window, and not of what shows through it
        kept.pop("max-width", None)
    if any(width > LINE for width in _ems(kept.get("width", []), whole=LINE)):
        kept["width"] = css.parse("100%")
    if "width" in kept:
        kept.setdefault("max-width", css.parse("100%"))
    if css.keyword(kept, "display").endswith("flex"):
        kept["flex-wrap"] = css.parse("wrap")
    if css.keyword(style, "white-space") in _KEEPS_SPACES:
        kept["white-space"] = css.parse("pre-wrap")
    if _is_invisible(tag, kept):
        del kept["color"]
    if "color" in style and "color" not in kept and _has_dark_ground(kept):
        # The text is black again, and would be lost on the ground that went with its colour.
        return {name: value for name, value in kept.items() if not name.startswith("background")}
    return kept


def _is_harmless(tag: Tag, name: str, value: css.Tokens) -> bool:
    if css.has_image(value) or css.calls(value, "var", "{} block"):  # a theme's variables are gone
        return False
    written = css.text(value).lower()
    if name in ("height", "max-height"):  # of a picture, or of a bar that is drawn as an empty box
        return not tag.get_text().strip() and not tag.find(True)
    if name == "display" and written in _UNBROKEN:
        return len(tag.get_text()) <= LONGEST_UNBROKEN
    if name == "display":
        return written in _DISPLAYS
    if name == "white-space":
        return written in ("normal", "pre-line")
    if name in ("font", "font-size"):
        return all(size >= SMALLEST_TYPE for size in _ems(value, whole=1))
    if _GAP.fullmatch(name) and not all(0 <= gap <= WIDEST_GAP for gap in _ems(value, whole=LINE)):
        return False
    return bool(_HARMLESS.fullmatch(name))


def _ems(value: css.Tokens, whole: float) -> list[float]:
    """Roughly, each length in a value. `whole` is what 100% comes to."""
    lengths = []
    for token in css.tokens(value):
        if token.type == "dimension":
            lengths.append(token.value * _EMS.get(token.lower_unit, 1))
        elif token.type == "percentage":
            lengths.append(token.value / 100 * whole)
        elif token.type == "number" and token.value == 0:
            lengths.append(0)
    return lengths


def _is_invisible(tag: Tag, style: css.Style) -> bool:
    """Whether a tag's ink is clear, or pale and without a dark ground to stand on."""
    ink = css.colour(css.keyword(style, "color"))
    if ink is None:
        return False
    if ink.alpha < FAINT:
        return True
    styles = chain([style], map(css.style_of, tag.parents))
    return _is_pale(ink) and not any(map(_has_dark_ground, styles))


def _has_dark_ground(style: css.Style) -> bool:
    """Whether a style sets a dark background. Anything but one plain colour is taken to be dark."""
    grounds = [name for name in style if name in ("background", "background-color")]
    in_force = grounds[-1] if grounds else "background-image"
    written = css.keyword(style, in_force)
    if written in ("", "none", "inherit", "initial", "unset"):
        return False
    colour = css.colour(written)
    return colour is None or not _is_pale(colour)


def _is_pale(colour: css.Colour) -> bool:
    return bool(colour.alpha < FAINT or min(colour.red, colour.green, colour.blue) >= PALE)

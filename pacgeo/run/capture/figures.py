"""A figure that a page shows, as inline SVG."""

import re

from matplotlib.collections import QuadMesh
from matplotlib.colors import same_color
from matplotlib.figure import Figure
from matplotlib.image import AxesImage

from pacgeo import inline_svg

_DARK_GREY = re.compile(r"#([0-5][0-9a-f])\1\1\b")
_WORDS = re.compile(r'(?<=>)[^<]+|(?<= aria-label=")[^"]*')  # between tags, or the alt text


def as_html(figure: Figure) -> str:
    plain = _is_ink_on_paper(figure)
    paint = _in_page_colours if plain else str
    svg = inline_svg.markup(figure, alt(figure), paint, transparent=plain, bbox_inches="tight")
    style = f"max-width:min(100%,{figure.get_figwidth():g}in)"
    if not plain:
        style += ";color:#000"
    svg = svg.replace(' role="img"', f' data-shown style="{style}" role="img"', 1)
    svg = _WORDS.sub(_safe_from_markdown, svg).replace("\n", " ")
    return f"<div>{svg}</div>"


def _is_ink_on_paper(figure: Figure) -> bool:
    """Whether it has a white ground and no image, and so can take the colours of the page.

    Any other figure keeps its own ground, since its labels were coloured to stand on that.
    """
    grounds = [figure.get_facecolor(), *(axes.get_facecolor() for axes in figure.axes)]
    blank = all(same_color(ground, "white") or same_color(ground, "none") for ground in grounds)
    return blank and not figure.findobj(lambda artist: isinstance(artist, AxesImage | QuadMesh))


def _in_page_colours(tag: str) -> str:
    return inline_svg.themed(_DARK_GREY.sub(inline_svg.Color.INK, tag))


def alt(figure: Figure) -> str:
    labels = [figure.get_suptitle()]
    for axes in figure.axes:
        labels += [axes.get_title(), axes.get_ylabel(), axes.get_xlabel()]
    return ", ".join(dict.fromkeys(filter(None, labels))) or "Figure"


def _safe_from_markdown(words: re.Match[str]) -> str:
    """Inside a tab, Markdown reads even the text of an element."""
    return re.sub(r"[\\`*_\[\]{}$~^=+:|]", lambda char: f"&#{ord(char[0])};", words[0])

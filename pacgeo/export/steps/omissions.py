"""What a file cannot carry, and the author must be told of."""

import re
from collections.abc import Iterator

from bs4 import Tag

from pacgeo.export.steps import css
from pacgeo.export.steps.still import REMOTE_IMAGE
from pacgeo.export.steps.xhtml import XHTML

SCRIPTS_LOST = "what a script draws or writes, such as a chart, is left out"

# The `type` of a script that runs, which may be empty. Any other is data, such as an explorer's.
_PROGRAM = re.compile(r"(?i)|module|.*(?:java|ecma)script.*|.*widget-view.*")
_LOSSES = {
    "canvas": "what is drawn on a canvas is left out",
    ".mermaid": "a Mermaid diagram is shown as its code",
    "video": "a video is left out, or only linked",
    "audio": "a recording is left out, or only linked",
    "iframe, embed, object": "what a frame shows is left out, or only linked",
    REMOTE_IMAGE: "an image on another host is only linked",
}


def drop_hidden(page: Tag) -> list[str]:
    """Leave out what the author hid. Returns a warning if there was anything in it to read."""
    hidden = [tag for tag in page.find_all(_is_hidden) if not tag.find_parent(["math", "svg"])]
    for tag in hidden:
        # Scripts and styles take effect though they are hidden, so later steps must see them.
        for active in tag.select("script, style:not(svg style)"):
            tag.insert_before(active)
        tag.extract()
    for tag in hidden:
        if words := _opening_words(tag):
            return [f"what is hidden is left out, such as “{words}”"]
    return []


def _is_hidden(tag: Tag) -> bool:
    if tag.name in ("script", "style", "dialog"):  # none of which is meant to show at first
        return False
    if tag.get("hidden") not in (None, "until-found"):
        return True
    style = css.style_of(tag) if tag.has_attr("style") else {}
    return css.keyword(style, "display") == "none" or css.keyword(style, "visibility") == "hidden"


def _opening_words(tag: Tag) -> str:
    texts = [text for text in tag.strings if not text.find_parent(["style", "symbol"])]
    images = [tag] if tag.name == "img" else tag.select("img")
    names = [str(image.get("alt") or image.get("src", "")) for image in images]
    words = " ".join([*texts, *names]).split()
    return " ".join(words)[:40]


def drop_programs(page: Tag) -> list[str]:
    """Leave out the scripts, and the room kept for them. Returns a warning if any would run."""
    scripts = page.select("script")
    programs = [each for each in scripts if _PROGRAM.fullmatch(str(each.get("type", "")).strip())]
    for script in scripts:
        script.extract()
    code = "".join(each.string or "" for each in programs)
    for box in page.select("div[id]:empty"):
        if str(box["id"]) in code:
            del box["style"]  # its size would leave a blank
    return [SCRIPTS_LOST] if programs else []


def later_losses(page: Tag) -> Iterator[str]:
    """A warning for each kind of thing that the later steps will lose."""
    for selector, warning in _LOSSES.items():
        if page.select_one(selector):
            yield warning
    styles = (css.style_of(tag) for tag in page.find_all(style=True) if tag.namespace == XHTML)
    if any(css.has_image(value) for style in styles for value in style.values()):
        yield "an image that a style names is left out"

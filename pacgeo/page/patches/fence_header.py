"""pymdownx.superfences keeps its grammar of a fence's header in two undocumented patterns."""

from markdown.extensions.attr_list import get_attrs_and_remainder
from pymdownx.superfences import RE_NESTED_FENCE_START, RE_OPTIONS


def read(header: str) -> tuple[str | None, dict[str, str]] | None:
    """The language and the options, or None if superfences would not see a fence."""
    match = RE_NESTED_FENCE_START.match(header) if len(header) < 1000 else None
    if match is None or match["unrecognized"]:
        return None
    if match["attrs"]:
        pairs = get_attrs_and_remainder(match["attrs"])[0]
        language = match["lang"] or next((value for key, value in pairs if key == "."), None)
        return language, {key: value or "" for key, value in pairs if key != "."}
    options = {}
    for option in RE_OPTIONS.finditer(match["options"] or ""):
        # A bare key has itself for its value.
        options[option["key"]] = option["value"] if option["quot"] else option["key"]
    return match["lang"], options

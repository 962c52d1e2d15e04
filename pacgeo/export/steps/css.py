"""Reading and writing CSS."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeAlias

import tinycss2  # type: ignore[import-untyped]
from bs4 import Tag
from tinycss2 import color3

Tokens = Sequence[Any]  # tinycss2's tokens
Style = dict[str, Tokens]  # by property, in the order in which they take effect
Colour: TypeAlias = color3.RGBA  # with each part from 0 to 1


def style_of(tag: Tag) -> Style:
    """The declarations that are well formed. A browser skips the others too."""
    parsed = tinycss2.parse_blocks_contents(str(tag.get("style", "")), skip_comments=True)
    declarations = (each for each in parsed if each.type == "declaration")
    return {each.lower_name: each.value for each in declarations if _is_sound(each.value)}


def _is_sound(value: Tokens) -> bool:
    return bool(text(value)) and all(each.type != "error" for each in tokens(value))


def set_style(tag: Tag, style: Style) -> None:
    del tag["style"]
    if style:
        tag["style"] = "; ".join(f"{name}: {text(value)}" for name, value in style.items())


def parse(written: str) -> Tokens:
    return list(tinycss2.parse_component_value_list(written))


def text(value: Tokens) -> str:
    return str(tinycss2.serialize(value)).strip()


def keyword(style: Style, name: str) -> str:
    """A property's value in lower case, or nothing if it is not set."""
    return text(style.get(name, [])).lower()


def colour(written: str) -> Colour | None:
    parsed = color3.parse_color(written)
    return parsed if isinstance(parsed, tuple) else None  # "currentColor" is a string


def tokens(value: Tokens) -> Iterator[Any]:
    """Every token of a value, also those inside a function or brackets."""
    for token in value:
        yield token
        if token.type == "function":
            yield from tokens(token.arguments)
        else:
            yield from tokens(getattr(token, "content", []))


def calls(value: Tokens, *functions: str) -> bool:
    """Whether a value uses one of `functions`, or has a token whose type is one of them.

    So `url` also finds an address without quotes, which tinycss2 does not take for a function.
    """
    names = (each.lower_name if each.type == "function" else each.type for each in tokens(value))
    return any(name in functions for name in names)


def has_image(value: Tokens) -> bool:
    return calls(value, "url", "image-set", "-webkit-image-set")

"""Patterns for passes over HTML, which must step over tags and over what is verbatim."""

COMMENT = r"<!--(?:[^<-]++|<(?!!--)|-(?!->))*+-->"
ATTRIBUTES = r"""(?:"[^"]*"|'[^']*'|[^'"<>])*+"""  # between a tag's name and its >

CODE = ("pre", "code")
FOREIGN = ("script", "style", "svg", "math", "textarea")  # whose content is not HTML's text


def elements(*names: str, even_unclosed: bool = False) -> str:
    """A pattern for any of these elements, with all that it holds."""
    return "|".join(
        rf"<{name}\b(?:[^<]++|<(?!/{name}\s*>))*+(?:</{name}\s*>){'?' if even_unclosed else ''}"
        for name in names
    )

"""The languages in which numerals are read. Pages mix them, so all are read at once."""

from pacgeo.notation.numerals import chinese, english

LANGUAGES = (chinese.LANGUAGE, english.LANGUAGE)


def in_any(field: str) -> str:
    """A pattern for what a field of `Language`, such as `labels`, matches in any language."""
    return f"(?:{'|'.join(getattr(each, field) for each in LANGUAGES)})"

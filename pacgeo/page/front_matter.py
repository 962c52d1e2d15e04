"""A page's front matter, as MkDocs will read it."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import yaml

from pacgeo.page.source.spans import Source, Span

# Those that MkDocs, Material or pacgeo reads, and then others that front matter often has.
_READ_KEYS = (
    "title|subtitle|description|abstract|authors?|date|lang|translates|export|tags|categories"
    "|template|hide|search|icon|status|draft|slug|equation_prefix|reveal"
)
USUAL_KEYS = f"{_READ_KEYS}|summary|keywords|layout"

_TEXT_WITH_A_COLON = re.compile(rf" {{0,3}}(?!(?i:{_READ_KEYS}):)[A-Za-z0-9_-]+:")
_DELIMITED = re.compile(r"(?s)-{3}[ \t]*\n(.*?\n)(?:\.{3}|-{3})[ \t]*\n")


class FrontMatter(NamedTuple):
    """Only a YAML mapping counts. Anything else between the dashes is text, and `span` is empty."""

    span: Span
    meta: dict[Any, Any]
    error: tuple[Span, str] | None = None  # why what stands between the dashes is no YAML

    @property
    def equation_prefix(self) -> str:
        written = self.meta.get("equation_prefix")
        return written if isinstance(written, str) else ""

    @property
    def names(self) -> dict[str, str]:
        """Labels for readers, by the code of their values."""
        written = self.meta.get("names")
        pairs = written.items() if isinstance(written, dict) else ()
        return {str(code): label for code, label in pairs if isinstance(label, str)}


def language_of(meta: Mapping[Any, Any], otherwise: str) -> str:
    own = meta.get("lang")
    if own is False:  # as YAML reads Norwegian's `lang: no`
        return "no"
    return str(own or otherwise)


def is_mistakable(text: str) -> bool:
    """Whether a page opens with prose such as "Note: …", which MkDocs would drop as metadata."""
    return bool(_TEXT_WITH_A_COLON.match(text))


def read(source: Source) -> FrontMatter:
    none = FrontMatter(source.span(0), {})
    if not (match := _DELIMITED.match(source.text)):
        return none
    try:
        meta = yaml.safe_load(match[1])
    except yaml.MarkedYAMLError as error:
        offset = error.problem_mark.index if error.problem_mark else 0
        return none._replace(error=(source.span(match.start(1) + offset), str(error.problem)))
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        return none._replace(error=(source.span(match.start(1)), str(error).partition("\n")[0]))
    return FrontMatter(source.span(0, match.end()), meta) if isinstance(meta, dict) else none

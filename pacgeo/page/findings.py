"""What the checker has to say about a page."""

from dataclasses import dataclass
from typing import Literal

from pacgeo.page.source.spans import Span

Kind = Literal["stale", "untied", "arithmetic", "broken"]


@dataclass(frozen=True)
class Fix:
    span: Span
    replacement: str
    more: tuple["Fix", ...] = ()  # on other lines, to be written with it or not at all
    is_suggested: bool = False  # and so written only under --suggest

    @property
    def parts(self) -> tuple["Fix", ...]:
        return self, *self.more


@dataclass(frozen=True)
class Finding:
    span: Span
    message: str
    kind: Kind = "broken"
    quote: str | None = None  # what the finding is about, if not all of its span
    fix: Fix | None = None
    detail: str = ""  # a traceback
    rule: str = ""  # set by the table that ran the rule

    @property
    def text(self) -> str:
        return self.span.text if self.quote is None else self.quote

    @property
    def line(self) -> int:
        return self.span.place.line

    @property
    def column(self) -> int:
        return self.span.place.column

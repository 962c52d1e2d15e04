"""The rules that judge one page. Each is a module with `check(page, outcome)`, listed here."""

from collections.abc import Callable, Iterable

from pacgeo.check.rules import (
    arithmetic,
    caption,
    code,
    comment,
    comparison,
    conflict,
    fence,
    footnote,
    foreign,
    formula,
    front_matter,
    guard,
    indent,
    label,
    names,
    stale,
    table,
    tag,
    tex,
    tie,
    untied,
)
from pacgeo.page.findings import Finding
from pacgeo.page.scan import Page
from pacgeo.run.outcome import Outcome

# Findings at one place are reported in this order.
RULES: dict[str, Callable[[Page, Outcome], Iterable[Finding]]] = {
    "front-matter": front_matter.check,
    "conflict": conflict.check,
    "names": names.check,
    "fence": fence.check,
    "foreign": foreign.check,
    "tie": tie.check,
    "indent": indent.check,
    "table": table.check,
    "tag": tag.check,
    "comment": comment.check,
    "footnote": footnote.check,
    "tex": tex.check,
    "code": code.check,
    "caption": caption.check,
    "stale": stale.check,
    "comparison": comparison.check,
    "guard": guard.check,
    "formula": formula.check,
    "label": label.check,
    "arithmetic": arithmetic.check,
    "untied": untied.check,
}

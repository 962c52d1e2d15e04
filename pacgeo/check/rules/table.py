"""A table would lose text or show raw, most often for a bar in a formula: `$|H|$`."""

import re
from collections.abc import Iterator

from pacgeo.page.findings import Finding
from pacgeo.page.scan import Page
from pacgeo.run.outcome import Outcome

_RULE = re.compile(r"(?m)^(?=.*\|)(?=.*---) *+(?P<rule>[|: -]*[|:-]) *$")
_BAR_IN_FORMULA = re.compile(r"\$(?![\s)）]|[0-9.,]+ *\| )[^$]*(?<!\\)\|[^$]*(?<!\s)\$(?![0-9])")
_BARS = r"write a bar inside a cell as \| or, in TeX, as \lvert and \rvert"


def check(page: Page, outcome: Outcome) -> Iterator[Finding]:
    for row, (_, cells, columns) in page.dry_render.rows:
        overflows = "".join(cells[columns:]).strip()
        cuts_a_formula = any(map(_has_an_odd_dollar, cells)) and _BAR_IN_FORMULA.search(row.text)
        if overflows or cuts_a_formula:
            message = f"a bar splits this row in the wrong place, and text would be lost; {_BARS}"
            yield Finding(page.locate(row), message, quote="|")
    for passage in page.prose:
        if "---" in passage.text and (rule := _RULE.search(passage.text)):
            yield Finding(
                page.locate(passage, *rule.span("rule")),
                "this table would show as plain text; put a blank line above it, give its header "
                f"as many cells as this rule, and {_BARS}",
            )


def _has_an_odd_dollar(cell: str) -> bool:
    """Those in code, or after a backslash, do not count."""
    return re.sub(r"`.*?`|\\.", "", cell).count("$") % 2 == 1

"""A `<` in prose opens an HTML tag, as in `n<m and m>k` or `List<int>`, and would vanish."""

from collections.abc import Iterator

from pacgeo.page.findings import Finding
from pacgeo.page.scan import Page
from pacgeo.run.outcome import Outcome


def check(page: Page, outcome: Outcome) -> Iterator[Finding]:
    for tag in page.dry_render.false_tags:
        message = "this < would vanish into an HTML tag; write &lt;, or use $…$ or `…`"
        yield Finding(page.locate(tag), message, quote="<")
    for tag in page.dry_render.unclosed_tags:
        message = f"{tag.text} is never closed, so the rest of the page cannot be checked; close it"
        yield Finding(page.locate(tag), message, quote=tag.text)

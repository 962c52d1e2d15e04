"""A page's `<style>` rules, moved into the elements that they match.

Left as a sheet they would reach other chapters, and name ids and elements that later steps change.
"""

import re

import css_inline
from bs4 import Tag

from pacgeo.export.steps import xhtml

_INDEX = "data-pg-index"
_ADDS_TEXT = re.compile(r""":(?:before|after)\b[^{}]*\{[^{}]*\bcontent *: *(?:["'][^"']|attr)""")


def apply_sheets(page: Tag) -> list[str]:
    """Returns a warning if a rule would have added text."""
    sheets = [sheet.extract() for sheet in page.select("style:not(svg style)")]
    rules = "\n".join(sheet.string or "" for sheet in sheets)
    if not rules:
        return []
    # Only the styles are taken from the inliner's copy, so it can alter no drawing or formula.
    tags = page.find_all(True)
    for index, tag in enumerate(tags):
        tag[_INDEX] = str(index)
    copy = css_inline.inline_fragment(
        str(page),
        rules,
        style_tags="inline",
        link_tags="remove",  # so that no sheet is fetched
        keep_uninlined_css="none",
    )
    for tag in tags:
        del tag[_INDEX]
    for twin in xhtml.parse(copy).select(f"[{_INDEX}][style]:not(math, math *)"):
        tags[int(str(twin[_INDEX]))]["style"] = twin["style"]
    loss = "text that a style adds with ::before or ::after is left out"
    return [loss] if _ADDS_TEXT.search(rules) else []

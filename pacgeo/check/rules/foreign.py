"""Another generator's syntax would be published as it is typed, as in {eq}`motion`.

Its fences, such as ```{python}, are found with the other faulty ones.
"""

import re
from collections.abc import Iterator

from pacgeo.check.suggest import myst
from pacgeo.notation.marks import FORMULA, OPAQUE
from pacgeo.page import foreign
from pacgeo.page.findings import Finding
from pacgeo.page.scan import Page
from pacgeo.run.outcome import Outcome

# Each with a group for the name by which `foreign` knows our way of writing it.
_IN_PROSE = {
    "a role of MyST's": rf"(?<![\w\\])\{{([a-z][a-z:-]+)\}}(?={OPAQUE})",
    "a role of Sphinx's": r"(?<![A-Za-z:]):(math|eq|(?:eq|num)?ref|(?:eq)?label|doc|cite\w*):"
    rf"(?={OPAQUE})",
    "a fence of colons": r"^:{3,} *\{[.#]?([A-Za-z][\w:-]*)[^{}\n]*\}",
    "a target of MyST's": r"^\([A-Za-z][\w:-]*\)=()$",
    "a shortcode of Quarto's": r"\{\{< *(\w+)[^{}\n]*>\}\}",
    "an equation's label in Quarto": rf"(?<={FORMULA}) *\{{#eq-[\w-]+\}}()",
}
_ANY = re.compile("|".join(_IN_PROSE.values()), re.MULTILINE)
_INLINE_CODE = re.compile(r"\{(?:python|r|julia)\}(?= +\S)")


def check(page: Page, outcome: Outcome) -> Iterator[Finding]:
    for passage in page.prose:
        for match in _ANY.finditer(passage.text):
            written = match[0].strip()
            span = page.locate(passage, match.end() - len(written), match.end())
            if span.is_written_as(written[0]):
                name = match[match.lastindex or 0] or "label"  # of the one form that matched
                fix = myst.in_prose(span)
                message = foreign.complaint(written, name) + (myst.DOES if fix else "")
                yield Finding(span, message, fix=fix)
    for code in page.dry_render.braced_code:
        if engine := _INLINE_CODE.match(code.text):
            span = page.locate(code)
            if page.source.text.endswith("`", 0, span.start):  # and not in a <code> of its own
                yield Finding(span, foreign.complaint(f"`{engine[0]} …`", "eval"))

"""A numeral reaches the reader with no tie, as in `336 samples`, so nothing would see it drift."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import zip_longest

from pacgeo.check.rules import _unvouched
from pacgeo.check.suggest.choice import Choice, Chooser, Numeral
from pacgeo.check.suggest.errata import contradiction
from pacgeo.check.suggest.naming import in_one_sentence
from pacgeo.notation import marks
from pacgeo.notation.maths import constants
from pacgeo.notation.numerals import claims, numerals
from pacgeo.page import label_links, labels
from pacgeo.page.findings import Finding, Fix
from pacgeo.page.passages import Passage
from pacgeo.page.scan import Page
from pacgeo.page.source.spans import Edit, Span, apply_edits
from pacgeo.run.outcome import Outcome

MAX_HINTED = 200  # past this many untied numerals, nobody is reading hints
MAX_LISTED = 5

_DIGIT = re.compile("[0-9]")


def check(page: Page, outcome: Outcome) -> Iterator[Finding]:
    candidates = outcome.candidates
    chooser = Chooser(page, candidates, outcome.evaluations.values())
    # A formula is listed before its paragraph, so this puts each sentence together again.
    found = sorted(_found(page, outcome), key=lambda each: each[1].span.start)
    hinted = [numeral for _, numeral in (found if candidates.thorough else found[:MAX_HINTED])]
    choices = (each for sentence in _sentences(hinted) for each in chooser.choose(sentence))
    for (text, numeral), chosen in zip_longest(found, choices):
        advice = _advice(text, chosen or Choice(), suggesting=candidates.thorough)
        if chosen == Choice() and (shows := contradiction(numeral, page, outcome.outputs)):
            advice = f"{shows}, so this is probably an erratum; {advice}"
        sure = chosen.sure if chosen else None
        fix = Fix(sure.reading.span, sure.tie, is_suggested=True) if sure else None
        yield Finding(numeral.span, f"{text} is tied to nothing; {advice}", "untied", text, fix)


def _found(page: Page, outcome: Outcome) -> Iterator[tuple[str, Numeral]]:
    """Each untied numeral, as the reader sees it and where it was written."""
    unclaimed = cache(lambda: _unclaimed(page))
    names = _exempt_names(page)
    for passage, text in _unvouched.passages(page, outcome):
        covered = _covered(text)
        if names and not passage.tex:
            covered = names.sub(lambda name: "\0" * len(name[0]), covered)
        for start, end in _claims(passage, covered):
            span = page.locate(passage, start, end)
            if not any(each.start <= span.start < each.end for each in unclaimed()):
                yield passage.text[start:end], Numeral(span, passage.tex)


def _exempt_names(page: Page) -> re.Pattern[str] | None:
    """A pattern for the page's exemptions that have words in them, such as Route 66."""
    exempt = {index for index, tie in page.ties.items() if tie.exempt}
    names = set()
    for passage in page.prose if exempt else ():
        for tie, start, end, _ in marks.ties_in(passage.text):
            name = numerals.narrow(marks.unmarked(passage.text[start:end])).strip()
            if tie in exempt and re.search(r"[^\W\d_]", name) and not numerals.parse(name):
                names.add(r"\s+".join(map(re.escape, name.split())))
    longest_first = "|".join(sorted(names, key=len, reverse=True))
    whole = rf"(?<![0-9A-Za-z])(?<![0-9][.,])(?:{longest_first})(?![0-9A-Za-z%]|[.,][0-9])"
    return re.compile(whole) if names else None


def _sentences(found: list[Numeral]) -> list[list[Numeral]]:
    sentences: list[list[Numeral]] = []
    for numeral in found:
        if not (sentences and in_one_sentence(sentences[-1][-1].span, numeral.span)):
            sentences.append([])
        sentences[-1].append(numeral)
    return sentences


def _unclaimed(page: Page) -> list[Span]:
    """Where digits look like claims and are none: in a statement's name, or a link's `(3)`."""
    return [*labels.statement_names(page), *(link.number for link in label_links.find(page))]


def _advice(text: str, chosen: Choice, *, suggesting: bool) -> str:
    if missed := chosen.missed:
        name, value = missed.candidate.code, missed.candidate.value.shown
        return f"`{name}` is {value}, so this is probably an erratum; tie it with {missed.tie}"
    if chosen.sure and suggesting:
        return f"write {chosen.sure.tie} (--fix does)"
    ties = [each.tie for each in ([chosen.sure] if chosen.sure else chosen.possible)]
    if ties:
        more = f", or one of {len(ties) - MAX_LISTED} more" if len(ties) > MAX_LISTED else ""
        return f"did you mean {' or '.join(ties[:MAX_LISTED])}{more}?"
    advice = f"tie it with [{text}](=name), or write [{text}](=) if it is not a claim"
    return advice if suggesting else f"{advice} (--suggest looks for the name)"


def _claims(passage: Passage, text: str) -> Iterator[marks.Extent]:
    if not _DIGIT.search(text):
        return iter(())
    return constants.in_tex(text) if passage.tex else claims.in_prose(text, heading=passage.heading)


def _covered(text: str) -> str:
    """The text with its ties blanked by NULs. Their brackets stay, so a formula still parses."""
    edits, covered_to = [], 0
    for _, start, end, _ in marks.ties_in(text):
        if start >= covered_to:  # and so not within the last
            edits.append(Edit(start, end, re.sub(r"[^{}()]", "\0", text[start:end])))
            covered_to = end
    return numerals.narrow(apply_edits(text, edits).replace(marks.CLOSE, "\0"))

"""A translation differs from its original: one has a tie or a value that the other lacks."""

from collections.abc import Iterator
from pathlib import Path

from pacgeo.book import contents
from pacgeo.book.book import Book
from pacgeo.book.chapter import Chapter
from pacgeo.check import claims
from pacgeo.check.report import where
from pacgeo.page.findings import Finding
from pacgeo.page.source import yaml_places
from pacgeo.page.source.spans import Span
from pacgeo.provenance.evaluation import Evaluation
from pacgeo.provenance.values import Text, Tried, Value


def consulted(chapter: Chapter, book: Book) -> Iterator[Path]:
    return filter(None, [chapter.translates])


def check(chapter: Chapter, book: Book) -> Iterator[Finding]:
    for title in sorted(chapter.nav_translations.keys() - contents.titles(book.contents)):
        message = f"nav has no section called {title}; spell it as mkdocs.yml does"
        yield Finding(_declaration(chapter, "nav_translations"), message, quote=title)
    if not chapter.translates:
        return
    declared, original = _declaration(chapter, "translates"), book.by_path.get(chapter.translates)
    if not original or original is chapter:
        message = "`translates:` names no other page of the book; give its path from this file"
        yield Finding(declared, message)
    elif original.language == chapter.language:
        message = f"this page and its original are both in `{chapter.language}`; set its `lang:`"
        yield Finding(declared, message)
    elif not original.verdict.broken:
        yield from _differences(_claims(chapter), _claims(original), declared)


def _differences(
    ours: dict[str, list[Evaluation]], theirs: dict[str, list[Evaluation]], declared: Span
) -> Iterator[Finding]:
    """What either page ties and the other does not. Two values of one tie make one finding."""
    for key, originals in theirs.items():
        translated = ours.get(key, [])
        if _unmatched(translated, originals):
            continue  # which is reported below, at the translation's own tie
        for tie in (each.tie for each in _unmatched(originals, translated)):
            message = (
                f"the original ties [{_short(tie.text)}](={tie.expression}) at "
                f"{where(tie.span.place)}, and this translation does not; tie it here too"
            )
            yield Finding(declared, message, "stale", tie.text)
    for key, translated in ours.items():
        originals = theirs.get(key, [])
        spare = iter(_unmatched(originals, translated))
        for each in _unmatched(translated, originals):
            yield each.tie.finding(_unmatched_message(each, next(spare, None)), "stale")


def _unmatched_message(ours: Evaluation, theirs: Evaluation | None) -> str:
    name = f"`{ours.tie.expression.strip()}`"
    if theirs is None:
        return f"{name} is tied here but not in the original; tie it in both, or in neither"
    return (
        f"{name} is {ours.value.shown} here, but {theirs.value.shown} at "
        f"{where(theirs.tie.span.place)}; compute it once, in a module that both import"
    )


def _unmatched(ties: list[Evaluation], others: list[Evaluation]) -> list[Evaluation]:
    return claims.unmatched(ties, others, _same_in_translation)


def _same_in_translation(ours: Value, theirs: Value) -> bool:
    are_words = isinstance(ours, Text) and isinstance(theirs, Text) and not ours.meaning
    return are_words or claims.same(ours, theirs)


def _claims(chapter: Chapter) -> dict[str, list[Evaluation]]:
    """A page's ties by their code and, since several may share one `ForAll`, by their formulas."""

    def key(each: Evaluation) -> str:
        formula = each.value.meaning if isinstance(each.value, Tried) else ""
        return each.tie.canonical_code + formula

    return claims.grouped(chapter.verdict, key)


def _short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= 40 else text[:40] + "…"


def _declaration(chapter: Chapter, key: str) -> Span:
    page = chapter.verdict.page
    written = yaml_places.entry(page.front_matter.span, key) if page else None
    return written or chapter.verdict.source.span(0)

"""The ledger in small type: each value once a chapter, and each source once."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from pacgeo.book import formula_cards, ledger
from pacgeo.book.book import Book
from pacgeo.book.cards import Card
from pacgeo.book.chapter import Chapter
from pacgeo.book.words import words_in
from pacgeo.export import templates


def page_of(book: Book, tag: str) -> Chapter | None:
    """An edition's own ledger or, failing that, a blank one at the address of the book's."""
    pages = ledger.pages(book)
    if tag in pages:
        return pages[tag]
    if book.language not in pages:
        return None
    title = words_in(tag)["ledger"]
    return replace(pages[book.language], title=title, language=tag, html="")


def is_wanted(book: Book, page: Chapter) -> bool:
    """`export: false` on `ledger.md` holds for every edition, and on a translation for its own."""
    return page.exported and ledger.pages(book).get(book.language, page).exported


def filled(page: Chapter, chapters: Sequence[Chapter]) -> Chapter:
    """`page` with the ties of `chapters` after whatever the author wrote there."""
    listed = {chapter: entries for chapter in chapters if (entries := _distinct(chapter))}
    ties = chain.from_iterable(listed.values())
    sources = dict.fromkeys(source for tie in ties for source in tie.sources)
    tied, displays = ledger.tied_displays(chapters)
    listing = templates.render(
        "ledger.html",
        page.language,
        tied=tied,
        displays=displays,
        typeset=formula_cards.typeset,
        here=page.address,
        listed=listed,
        sources={source: count for count, source in enumerate(sources, 1)},
    )
    return replace(page, html=page.html + listing)


def filled_among(chapters: Sequence[Chapter], book: Book) -> list[Chapter]:
    """`chapters`, with their ties listed in the ledger if it is one of them."""
    ledgers = ledger.pages(book).values()
    others = [each for each in chapters if each not in ledgers]
    return [filled(each, others) if each in ledgers else each for each in chapters]


def _distinct(chapter: Chapter) -> list[Card]:
    """A chapter's ties, without those that repeat an earlier one's text and label."""
    first: dict[object, Card] = {}
    for line in ledger.lines(chapter):
        for entry in line.entries:
            first.setdefault((entry.text, entry.label, entry.inputs), entry)
    return list(first.values())

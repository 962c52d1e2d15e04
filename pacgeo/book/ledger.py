"""The ledger: every tie in the book, under its sentence. The site and the exports lay it out."""

from collections.abc import Iterable
from dataclasses import replace
from html import escape
from typing import NamedTuple

from pacgeo.book import sentences
from pacgeo.book.book import Book
from pacgeo.book.cards import Card
from pacgeo.book.chapter import Chapter

NAME = "ledger.md"


class Line(NamedTuple):
    sentence: str  # as inline HTML; see `sentences.Sentence`
    entries: list[Card]


def pages(book: Book) -> dict[str, Chapter]:
    """By edition: `ledger.md`, and the pages that translate it."""
    first = next((each for each in book.chapters if each.address.name == NAME), None)
    family = [*book.counterparts(first), first] if first else []
    return {book.edition_of(each): each for each in family}


def lines(chapter: Chapter) -> list[Line]:
    """Each of a chapter's ties once, in the order in which a reader meets them."""
    left = {card.anchor: _entry(card) for card in chapter.cards.values()}
    if not left:
        return []
    found = []
    for sentence in sentences.with_ties(chapter.html):
        entries = [left.pop(anchor) for anchor in sentence.anchors if anchor in left]
        found.append(Line(sentence.html, entries))
    # A tie that stands in no sentence, as one in a drawing does, gets a line of its own.
    return found + [Line(escape(entry.text), [entry]) for entry in left.values()]


def tied_displays(chapters: Iterable[Chapter]) -> tuple[int, int]:
    """How many displayed formulas are tied, and how many there are."""
    displayed = [tied for chapter in chapters for tied in chapter.verdict.displayed]
    return sum(displayed), len(displayed)


def _entry(card: Card) -> Card:
    """A formula's entry has no text, as its sentence shows it."""
    return replace(card, text="") if card.origin == "formula" else card

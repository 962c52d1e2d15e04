"""An edition's search index. The browser matches substrings, so Chinese needs no word list."""

import json
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import Any

from pacgeo.book.book import Book
from pacgeo.book.chapter import Chapter, is_exported
from pacgeo.notation import marks
from pacgeo.notation.numerals import quantities
from pacgeo.site.backmatter import parts, stems

PART = 100  # pages
ASIDE = 0.01  # the boost of a page that is no part of the book proper, such as a manual

_IN_DIGITS = re.compile(r"[-−+]?[0-9.,]+%?")  # which the browser reads for itself
_OF_NUMBERS = ("computed", "input", "cited")  # the origins


def stem(book: Book, edition: str) -> str:
    """Where an edition's index lies, without a suffix. The book's own is where MkDocs keeps it."""
    number = book.editions.index(edition) + 1
    return "search/search_index" if number == 1 else f"search/search_index-{number}"


def is_aside(meta: Mapping[str, Any]) -> bool:
    """Whether a page comes last in a search, unless the search starts from another such page."""
    return not is_exported(meta) and _boost(meta) < 1


def _options(meta: Mapping[str, Any]) -> Mapping[str, Any]:
    options = meta.get("search")
    return options if isinstance(options, dict) else {}


def _boost(meta: Mapping[str, Any]) -> float:
    boost = _options(meta).get("boost", 1 if is_exported(meta) else ASIDE)
    return boost if isinstance(boost, int | float) else 1


class Index:
    def __init__(self, book: Book, edition: str) -> None:
        names = [chapter.address.name for chapter in book.edition(edition).chapters]
        first = stem(book, edition)
        self._parts = {first: names[:PART]}  # the chapters' names, by the stem of their file
        for count, later in enumerate(parts.cut(names[PART:], PART), 2):
            self._parts[f"{first}.{count}"] = list(later)
        self._made = parts.Made()
        self._asides: list[int] = []  # the parts that a search from a manual fetches first

    def changed_parts(self, chapters: Mapping[str, Chapter]) -> Iterator[tuple[str, str]]:
        """The stem and the JSON of each file that has to be written again. It has MkDocs's form."""
        parted = {file: [chapters[name] for name in names] for file, names in self._parts.items()}
        asides = [
            count
            for count, listed in enumerate(parted.values(), 1)
            if any(is_aside(chapter.meta) for chapter in listed)
        ]
        if asides != self._asides:  # every part lists them, so all are out of date
            self._asides = asides
            self._made = parts.Made()
        config = {
            "lang": ["en"],
            "separator": r"\s+",
            "pipeline": [],
            "parts": len(parted),
            "asides": asides,
        }
        for file, listed in parted.items():
            if self._made.renew(file, listed):
                part = {"config": config, **_contents(listed)}
                yield file, json.dumps(part, ensure_ascii=False, separators=(",", ":"))


def _contents(chapters: Sequence[Chapter]) -> dict[str, Any]:
    entries = [(chapter.language, entry) for chapter in chapters for entry in _entries(chapter)]
    texts = ((language, f"{entry['title']} {entry['text']}") for language, entry in entries)
    return {"docs": [entry for _, entry in entries], "stems": stems.table(texts)}


def _entries(chapter: Chapter) -> Iterator[dict[str, Any]]:
    if _options(chapter.meta).get("exclude"):
        return
    for section in chapter.outline.sections:
        names_the_page = section is chapter.outline.sections[0]
        if not (section.searchable or names_the_page):
            continue
        title = section.marked_title if section.title else chapter.title
        text = "\n".join(section.marked_paragraphs) if section.searchable else ""
        anchor = f"#{section.anchor}" if section.anchor else ""
        entry: dict[str, Any] = {
            "location": chapter.address.from_root + anchor,
            "title": escape(marks.unmarked(title), quote=False),
            "text": escape(marks.unmarked(text), quote=False),
        }
        if (boost := _boost(chapter.meta)) != 1:
            entry["boost"] = boost
        if is_aside(chapter.meta):
            entry["aside"] = True
        if numbers := list(_numbers(f"{title}\n{text}", chapter)):
            entry["numbers"] = numbers
        yield entry


def _numbers(marked: str, chapter: Chapter) -> Iterator[tuple[int, int, float]]:
    """The start, end and value of each tied number that is not in digits, such as 十九."""
    for each in marks.ties_in(marked):
        card = chapter.cards.get(each.tie)
        if card is None or card.origin not in _OF_NUMBERS:
            continue
        written = marks.unmarked(marked[each.start : each.end])
        if _IN_DIGITS.fullmatch(written):
            continue
        # A reader looks for the number that is printed, which may be rounded or only a bound.
        quantity = quantities.parse(written)
        if quantity and abs(quantity.value) <= sys.float_info.max:  # JSON has no larger number
            start = _browser_length(marks.unmarked(marked[: each.start]))
            yield start, start + _browser_length(written), float(quantity.value)


def _browser_length(text: str) -> int:
    """JavaScript counts a character such as 𝑥 as two."""
    return len(text.encode("utf-16-le")) // 2

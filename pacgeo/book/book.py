"""The one thing that the site, the exports, the ledger, search and the rules across pages read."""

import os
import posixpath
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from pacgeo.book import contents
from pacgeo.book.chapter import Address, Chapter
from pacgeo.book.contents import Entry


class Target(NamedTuple):
    file: str  # which the book may lack
    anchor: str


@dataclass
class Book:
    title: str
    language: str  # a tag such as zh-Hant
    chapters: Sequence[Chapter]  # in reading order, then those that the contents leave out
    contents: Sequence[Entry]
    files: Mapping[str, Path]  # all that is published, chapters too, and where each comes from
    drafts: Mapping[str, str] = field(default_factory=dict)  # their names, by their files
    base: str = "/"  # the path under which it is served
    description: str = ""
    author: str = ""
    site_url: str = ""  # where it is published, if that is known
    _made_editions: dict[str, "Book"] = field(default_factory=dict, init=False, compare=False)

    @cached_property
    def by_file(self) -> dict[str, Chapter]:
        return {chapter.address.file: chapter for chapter in self.chapters}

    @cached_property
    def by_path(self) -> dict[Path, Chapter]:
        return {chapter.verdict.path: chapter for chapter in self.chapters}

    def follow(self, link: str, chapter: Chapter) -> Target | None:
        """Where a link in a chapter's HTML leads, unless that is outside the book.

        Raises ValueError if it is no address at all.
        """
        scheme, host, path, _, fragment = urlsplit(link)
        path = unquote(path)
        is_absolute = path.startswith("/")
        if scheme or host or (is_absolute and not path.startswith(self.base)):
            return None
        file = chapter.address.file
        if path:
            folder = "" if is_absolute else posixpath.dirname(file)
            file = posixpath.normpath(posixpath.join(folder, path.removeprefix(self.base)))
        if file not in self.files and file not in self.drafts:
            file = posixpath.normpath(posixpath.join(file, "index.html"))
        anchor = fragment.partition(":~:")[0]  # the rest is text to highlight
        return Target(file, unquote(anchor))

    def linked(self, path: str, chapter: Chapter) -> Chapter | None:
        """The page that a link's path names, as a file of the author's or as an address."""
        try:
            target = self.follow(path, chapter)
        except ValueError:  # the rule for links reports it
            return None
        file = Path(os.path.normpath(chapter.verdict.path.parent / unquote(path)))
        if file in self.by_path:
            return self.by_path[file]
        return self.by_file.get(target.file) if target else None

    @cached_property
    def editions(self) -> list[str]:
        """The book's own language, then each into which some page is translated."""
        translated = (chapter.language for chapter in self.chapters if chapter.translates)
        return list(dict.fromkeys([self.language, *translated]))

    def edition_of(self, chapter: Chapter) -> str:
        return self.edition_for(chapter.language)

    def edition_for(self, language: str) -> str:
        """The edition of a page in `language`: the book's own, unless that language has one."""
        return language if language in self.editions else self.language

    def counterparts(self, chapter: Chapter) -> list[Chapter]:
        """The same page in the other editions."""
        family = self._families[self._original(chapter)]
        return [each for each in family if each is not chapter]

    def edition(self, tag: str) -> "Book":
        """One of `editions` as a book of its own. It is made once, and its callers share it."""
        if self.editions == [tag]:
            return self
        if tag not in self._made_editions:
            self._made_editions[tag] = self._make_edition(tag)
        return self._made_editions[tag]

    def home_of(self, tag: str) -> Chapter | None:
        home = self.by_file.get("index.html")
        family = [home, *self.counterparts(home)] if home else []
        return next((each for each in family if self.edition_of(each) == tag), None)

    def _make_edition(self, tag: str) -> "Book":
        own = {each.address: each for each in self.chapters if self.edition_of(each) == tag}
        entries = self._contents_of(tag, own)
        listed = {each.address: each for each in contents.chapters(entries)}
        listed_first = list((listed | own).values())
        book = replace(self, language=tag, chapters=listed_first, contents=entries)
        # A translated home page gives its edition a title and a description.
        if tag != self.language and (home := self.home_of(tag)):
            heading = home.outline.sections[0].title
            book.title = heading or home.title  # which may be only its label in the contents
            book.description = str(home.meta.get("description") or "")
        return book

    def _contents_of(self, tag: str, own: Mapping[Address, Chapter]) -> list[Entry]:
        """The contents of the edition whose chapters are `own`, under its own titles."""
        entries = contents.narrowed(self.contents, lambda each: own.get(each.address))
        lists_translations = any(each.translates for each in contents.chapters(entries))
        if tag != self.language and not lists_translations:
            # Each translation then takes the place that its original has in the navigation.
            stand_ins = dict(own)
            for chapter in own.values():
                stand_ins |= {other.address: chapter for other in self.counterparts(chapter)}
            entries = contents.narrowed(self.contents, lambda each: stand_ins.get(each.address))
        titles: dict[str, str] = {}
        for chapter in own.values():
            titles |= chapter.nav_translations
        return contents.retitled(entries, titles)

    @cached_property
    def _families(self) -> dict[Path, list[Chapter]]:
        """Each original page with all its translations, by the original's path."""
        families: dict[Path, list[Chapter]] = {}
        for chapter in self.chapters:
            families.setdefault(self._original(chapter), []).append(chapter)
        return families

    def _original(self, chapter: Chapter) -> Path:
        """The path of the page from which `chapter` descends by translation, or else its own."""
        seen = [chapter.verdict.path]  # pages may name each other in a circle
        while (path := chapter.translates) in self.by_path and path not in seen:
            seen.append(path)
            chapter = self.by_path[path]
        return seen[-1]

"""One page of a book, checked and rendered."""

import os
import posixpath
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from pacgeo.book import cards, maths, statements, tie_elements, weave
from pacgeo.book.cards import Card
from pacgeo.book.outline import Outline
from pacgeo.book.words import words_in
from pacgeo.check.verdict import Verdict
from pacgeo.notation import markup
from pacgeo.notation.typesetting import equations
from pacgeo.notation.typesetting.equations import NO_OTHERS, Equation

STORY = "story"  # the folder whose pages are set as fiction

# What is done to a page's HTML, in this order, before its formulas and ties are set.
_PASSES = (markup.without_comments, weave.join_lines, statements.set_apart, weave.number_folds)


def in_story(name: str) -> bool:
    return STORY in name.split("/")[:-1]


def is_exported(meta: Mapping[str, Any]) -> bool:
    """Whether a page with this front matter is part of the book proper, unlike a manual."""
    return meta.get("export") is not False


@dataclass(frozen=True)
class Address:
    name: str  # essays/pac.md
    url: str  # essays/pac/
    file: str  # essays/pac/index.html

    @property
    def from_root(self) -> str:
        """What to add to the site's own address. For the home page, whose `url` is ./, nothing."""
        return self.url.removeprefix("./")

    def link_to(self, other: "Address") -> str:
        path = posixpath.relpath(f"/{other.url}", posixpath.dirname(f"/{self.url}"))
        return f"{path}/" if other.url.endswith("/") else path


@dataclass(eq=False)
class Chapter:
    address: Address
    title: str  # as plain text
    language: str  # a tag such as zh-Hant
    meta: Mapping[str, Any]  # its front matter, over the book's own `reveal`
    verdict: Verdict
    html: str
    lean: str  # the HTML without the MathML of untied formulas, for the rules to read
    outline: Outline
    cards: Mapping[int, Card]  # by tie
    unset: list[maths.Unset]  # the formulas that could not be typeset
    equations: Mapping[str, Equation]  # by label, each with its address on this page
    elsewhere: Mapping[str, Sequence[Equation]]  # other pages' equations that it refers to
    rendered: str  # the HTML before weaving, kept only if `elsewhere` may call for weaving again

    @cached_property
    def translates(self) -> Path | None:
        """The file of its original, if it is a translation."""
        if (written := self.meta.get("translates")) is None:
            return None
        return Path(os.path.normpath(self.verdict.path.parent / str(written)))

    @property
    def nav_translations(self) -> dict[str, str]:
        """The titles of the navigation's sections, as this page's edition is to show them."""
        written = self.meta.get("nav_translations")
        pairs = written.items() if isinstance(written, dict) else ()
        return {str(old): str(new) for old, new in pairs if new is not None}

    @property
    def exported(self) -> bool:
        return is_exported(self.meta)

    @classmethod
    def of(
        cls,
        address: Address,
        title: str,
        language: str,
        meta: Mapping[str, Any],
        verdict: Verdict,
        rendered: str,
        elsewhere: Mapping[str, Sequence[Equation]] = NO_OTHERS,
    ) -> "Chapter":
        """`rendered` is what Markdown made of `weave.to_markdown(verdict)`."""
        text = rendered
        for rewrite in _PASSES:
            text = rewrite(text)
        woven = maths.typeset(text, verdict.page, elsewhere)
        outline = Outline(woven.plain)
        reveal = meta.get("reveal") is True
        own = cards.of_page(verdict.evaluations, outline.ties, words_in(language), reveal=reveal)
        outline.ids.update(card.anchor for card in own.values())
        lean = tie_elements.publish(woven.html, own)
        html = woven.filled(lean)
        labelled = {}
        for label, number in woven.numbering.numbers.items():
            html, anchor = _anchored(label, html, outline.ids)
            outline.ids |= {anchor, equations.anchor(label)}
            labelled[label] = Equation(number, f"#{anchor}", address.name)
        wanted = {label: elsewhere.get(label, []) for label in woven.numbering.wanted}
        return cls(
            address=address,
            title=title,
            language=language,
            meta=meta,
            verdict=verdict,
            html=html,
            lean=lean,
            outline=outline,
            cards=own,
            unset=woven.unset,
            equations=labelled,
            elsewhere=wanted,
            rendered=rendered if wanted else "",
        )

    def woven_again(self, rendered: str, elsewhere: Mapping[str, Sequence[Equation]]) -> "Chapter":
        """This chapter, or an excerpt of it, now that the other pages' equations are known."""
        head = self.address, self.title, self.language, self.meta
        return self.of(*head, self.verdict, rendered, elsewhere)


def _anchored(label: str, html: str, taken: set[str]) -> tuple[str, str]:
    """Give an equation its plain label as a second id, unless that id is taken.

    Returns the HTML, and the id that links to the equation should use.
    """
    own, plain = equations.anchor(label), equations.plain_anchor(label)
    if plain in taken:
        return html, own
    cell = f' id="{own}" class="pg-number"><mtext'
    return html.replace(cell, f'{cell} id="{plain}"', 1), plain

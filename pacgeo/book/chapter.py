"""One page of a book, checked and rendered."""

import os
import posixpath
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from pacgeo.book import cards, maths, weave
from pacgeo.book.outline import Outline
from pacgeo.prose.verdict import Verdict

STORY = "story"  # the folder whose pages are set as fiction


def in_story(name: str) -> bool:
    return STORY in name.split("/")[:-1]


@dataclass(frozen=True)
class Address:
    name: str  # essays/pac.md
    url: str  # essays/pac/
    file: str  # essays/pac/index.html

    def link_to(self, other: "Address") -> str:
        path = posixpath.relpath(f"/{other.url}", posixpath.dirname(f"/{self.url}"))
        return path + "/" * other.url.endswith("/")


@dataclass(eq=False)
class Chapter:
    address: Address
    title: str  # as plain text
    language: str  # a tag such as zh-Hant
    meta: Mapping[str, Any]  # its front matter
    verdict: Verdict
    html: str
    lean: str  # the same without the MathML of untied formulas, for the rules to read
    outline: Outline
    unset: list[maths.Unset]

    @cached_property
    def translates(self) -> Path | None:
        """The file of its original, if it is a translation."""
        if (written := self.meta.get("translates")) is None:
            return None
        return Path(os.path.normpath(self.verdict.path.parent / str(written)))

    @property
    def exported(self) -> bool:
        return self.meta.get("export") is not False

    @classmethod
    def of(
        cls,
        address: Address,
        title: str,
        language: str,
        meta: Mapping[str, Any],
        verdict: Verdict,
        rendered: str,
    ) -> "Chapter":
        """`rendered` is what Markdown made of `weave.to_markdown(verdict)`."""
        woven = maths.typeset(weave.number_folds(weave.join_lines(rendered)), verdict.page)
        outline = Outline(woven.plain)
        outline.ids.update(cards.anchors(verdict.evaluations).values())
        lean = cards.publish(woven.html, verdict.evaluations)
        html = woven.filled(lean)
        return cls(address, title, language, meta, verdict, html, lean, outline, woven.unset)

"""Front matter would be published as text or ignored, and with it the checks that it asks for.

`title: PAC: a first look` is no YAML, and `translate:` holds a page to no original.
"""

import difflib
import re
from collections.abc import Iterator

from pacgeo.page.findings import Finding
from pacgeo.page.front_matter import USUAL_KEYS
from pacgeo.page.scan import Page
from pacgeo.page.source import yaml_places
from pacgeo.run.outcome import Outcome

# Rules of dashes or of pluses, and soon a line that sets a key.
_ALMOST = re.compile(
    r"\s*(?P<rule>[-—–－]{2,}|\+{3})[ \t]*\n\s*(?:#[^\n]*\n)*"
    r"(?:[ \t]*[\w-]+[ \t]*[:：=][^\n]*\n(?:(?>[ \t-]|[\w-]+[ \t]*[:：=])[^\n]*\n)*?)??"
    rf"[ \t]*(?:{USUAL_KEYS})[ \t]*[:：=]"
)
_OPENS_WITH_A_KEY = re.compile(r"---[ \t]*\n\s*(?:#[^\n]*\n)*[a-z][\w-]*:")
_HOW = {
    "translates": "`translates:` and the original's path",
    "lang": "`lang:` for the page's language",
    "export": "`export: false`, with no quotes",
    "draft": "`draft: true` or `draft: false`, with no quotes",
    "reveal": "`reveal: true` or `reveal: false`, with no quotes",
    "equation_prefix": '`equation_prefix: "2."`, with quotes',
    "nav_translations": "`nav_translations:`, and under it each title with its translation",
}
_A_PAGE = re.compile(r"\S.*\.(?:md|markdown|ipynb|py)")
_A_LANGUAGE = re.compile(r"[a-z]{2}(?:[-_]\w+)*")


def check(page: Page, outcome: Outcome) -> Iterator[Finding]:
    if page.front_matter.span.text:
        yield from _misspelt(page)
    elif finding := _unread(page):
        yield finding


def _unread(page: Page) -> Finding | None:
    source, almost = page.source, _ALMOST.match(page.source.text)
    if page.front_matter.error and (almost or _OPENS_WITH_A_KEY.match(source.text)):
        span, problem = page.front_matter.error
        return Finding(
            span,
            f"the front matter is not YAML ({problem}), and would be published as text; "
            "mend it, and put quotes around a value that has a colon in it",
        )
    if almost and source.place(almost.start("rule")).file.path == source.path:
        return Finding(
            source.span(almost.start("rule"), len(almost["rule"])),
            "this is almost front matter, and would be published as text; begin the file with "
            "a line of ---, write each entry as `key: value`, and end with another such line",
        )
    return None


def _misspelt(page: Page) -> Iterator[Finding]:
    meta = page.front_matter.meta
    for key, value in meta.items():
        meant = _meant(str(key), value, page.language)
        has_it_too = meant != key and meant in meta  # then this key is somebody else's
        if meant and not has_it_too:
            span = yaml_places.entry(page.front_matter.span, str(key)) or page.front_matter.span
            yield Finding(span, f"pacgeo would ignore this entry; write {_HOW[meant]}")


def _meant(key: str, value: object, language: str) -> str | None:
    """The key of ours that an entry was meant as, if its spelling or its value is wrong.

    Plugins have keys too, so a misspelt key counts only if its value would suit ours.
    """
    lower, text = key.lower(), value if isinstance(value, str) else ""
    if key == "translates":
        return key if value is None else None
    if key == "export":
        return key if text.lower() in ("false", "no") else None
    for switch in ("draft", "reveal"):
        if key == switch:
            return None if isinstance(value, bool) else switch
        if _is_close(lower, switch) and isinstance(value, bool):
            return switch
    if _is_close(lower, "equation_prefix"):
        return None if key == "equation_prefix" and isinstance(value, str) else "equation_prefix"
    if key == "nav_translations":
        return None if isinstance(value, dict) else key
    if (lower.startswith("translat") or _is_close(lower, "translates")) and _A_PAGE.fullmatch(text):
        return "translates"
    if key != "lang" and (lower in ("language", "locale") or _is_close(lower, "lang")):
        is_another = _A_LANGUAGE.fullmatch(text) and text[:2] != language[:2]
        return "lang" if is_another else None
    return "export" if _is_close(lower, "export") and value is False else None


def _is_close(key: str, ours: str) -> bool:
    return difflib.SequenceMatcher(None, key, ours).ratio() >= 0.75

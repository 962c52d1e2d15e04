"""Formulas in a rendered page: as MathML for readers, and as plain text for titles and search."""

import re
from collections.abc import Mapping, Sequence
from html import escape, unescape
from pathlib import Path
from typing import NamedTuple

from pacgeo.notation import marks
from pacgeo.notation.numerals import numerals
from pacgeo.notation.numerals.chinese import HAN
from pacgeo.notation.typesetting import dialect, equations, mathml
from pacgeo.notation.typesetting.equations import NO_OTHERS, Equation, Numbering
from pacgeo.notation.typesetting.macros import Expansion, InvalidTex, Macros
from pacgeo.notation.typesetting.mathml import Typeset
from pacgeo.page.scan import Page

STYLE = Path(__file__).with_name("maths.css")
LONG_FORMULA = 16  # characters of plain text, past which an inline formula may not fit a phone

_FORMULA = re.compile(
    r'<(span|div) class="arithmatex"([^>]*)>\s*\\([(\[])(.*?)\\[)\]]\s*</\1>', re.DOTALL
)
_PUNCTUATED = re.compile(r'(?s)([（“(]?)<span class="pg-math.*?</span>([，。、；：？！）”,.;:?)]*)')
_INLINE = re.compile(r"\\\((.*?)\\\)", re.DOTALL)
_ALT = re.compile(r'(<img [^<>]*?\balt=")([^"]*)')
_HAN = re.compile(f"[{HAN}]")
_PLACEHOLDER = re.compile(r'<math pacgeo="([0-9]+)"></math>')
_LONE_REFERENCE = re.compile(r"<math><mtext>(<a [^<]*</a>)</mtext></math>")


class Unset(NamedTuple):
    """A formula that could not be set."""

    tex: str
    error: InvalidTex


class Woven(NamedTuple):
    """A page with its formulas set. Their MathML is most of its bulk, so that is held aside."""

    html: str  # with a placeholder for each formula, unless it has ties that cards must find
    plain: str  # the same with each formula as text
    aside: list[str]
    unset: list[Unset]
    numbering: Numbering

    def filled(self, html: str) -> str:
        """What has been made of `self.html`, with its MathML put in."""
        return _PLACEHOLDER.sub(lambda each: self.aside[int(each[1])], html) if self.aside else html


def typeset(
    html: str, page: Page | None, elsewhere: Mapping[str, Sequence[Equation]] = NO_OTHERS
) -> Woven:
    """Set all formulas. The worker has done the page's own, so only printed ones take time."""
    html = _ALT.sub(lambda alt: alt[1] + _flattened(alt[2], page), html)
    matches, macros = list(_FORMULA.finditer(html)), Macros(page.macros if page else {})
    numbering = Numbering(page.front_matter.equation_prefix if page else "", elsewhere)
    if not matches:
        return Woven(html, html, [], [], numbering)
    formulas = [(macros.expand(unescape(match[4])), match[3] == "[") for match in matches]
    results = equations.typeset(formulas, page.typeset if page else {}, numbering)
    rich, plain, aside, unset = [], [], [], []
    position = 0
    for match, (formula, _), result in zip(matches, formulas, results, strict=True):
        tag, attributes, _, source = match.groups()
        if isinstance(result, InvalidTex):
            unset.append(Unset(unescape(source).strip(), result))
        if isinstance(result, Typeset) and isinstance(formula, Expansion):
            math, text = result.mathml, result.text
            if ' tie="' not in math and not _LONE_REFERENCE.fullmatch(math):
                aside.append(math)
                math = f'<math pacgeo="{len(aside) - 1}"></math>'
            element = _element(match, math, text, formula.tex)
        else:
            text, element = unescape(source), f"<{tag}{attributes}><code>{source}</code></{tag}>"
        between = html[position : match.start()]
        rich += [between, element]
        plain += [between, _plain_element(tag, attributes, text)]
        position = match.end()
    glued = _PUNCTUATED.sub(_glue, "".join([*rich, html[position:]]))
    return Woven(glued, "".join([*plain, html[position:]]), aside, unset, numbering)


def _plain_element(tag: str, attributes: str, text: str) -> str:
    if tag == "span" and not attributes:  # which would only slow the parsing of the page
        return escape(text)
    return f"<{tag}{attributes}>{escape(text)}</{tag}>"


def _element(match: re.Match[str], math: str, text: str, tex: str) -> str:
    tag, attributes, opener, _ = match.groups()
    if not tex.strip():  # it only defined macros
        return ""
    if reference := _LONE_REFERENCE.fullmatch(math):
        return reference[1]
    classes = ["pg-math"]
    if opener == "(":
        html, (start, end) = match.string, match.span()
        touching = {"pg-after-han": html[start - 1 : start], "pg-before-han": html[end : end + 1]}
        classes += [name for name, char in touching.items() if _HAN.match(char)]
        if len(marks.unmarked(text)) > LONG_FORMULA:
            classes.append("pg-long")
    elif tag == "span":
        classes.append("pg-display")
    attributes += f' data-tex="{escape(_clean(tex))}"'
    return f'<{tag} class="{" ".join(classes)}"{attributes}>{math}</{tag}>'


def _clean(tex: str) -> str:
    """TeX that any renderer takes, for a reader to copy."""
    if not marks.ties_in(tex):
        return marks.unmarked(tex).strip()

    def spelt(text: re.Match[str]) -> str:
        return dialect.numeral_as_tex(text[0]) if numerals.parse(text[0].strip()) else text[0]

    tex = re.sub(f"(?<=[{marks.OPEN}])[^{marks.MARKS}]*(?={marks.CLOSE})", spelt, tex)
    # With the mark gone, a command would run into the letter after it.
    tex = re.sub(rf"(\\[A-Za-z]+)[{marks.MARKS}]+(?=[A-Za-z])", r"\1 ", tex)
    return marks.unmarked(tex).strip()


def _glue(match: re.Match[str]) -> str:
    """Chromium breaks lines at MathML's edges, which would strand a comma at a line's start."""
    return f'<span class="pg-glued">{match[0]}</span>' if match[1] or match[2] else match[0]


def plain_title(title: str, page: Page | None) -> str:
    """A heading as MkDocs reports it, without TeX or tie marks."""
    return marks.unmarked(_flattened(title, page))


def _flattened(html: str, page: Page | None) -> str:
    """The HTML with each inline formula as plain text."""

    def text(match: re.Match[str]) -> str:
        tex = unescape(match[1])
        known = (each for passage, each in (page.formulas if page else ()) if passage.text == tex)
        formula = next(known, None)
        return escape(mathml.as_text(formula.tex if isinstance(formula, Expansion) else tex))

    return _INLINE.sub(text, html)

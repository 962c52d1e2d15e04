"""Whether the sentence around a numeral names a variable, by its symbol or in words."""

import re
from enum import IntEnum
from functools import cache

from pacgeo.notation import symbols
from pacgeo.notation.numerals import bounds
from pacgeo.page.source.spans import Span
from pacgeo.provenance.candidates import SHOWN, Candidate

REACH = 300  # characters on either side

_SENTENCE_END = re.compile(
    r"(?<!i\.e)(?<!e\.g)[.!?][)*_\"”]*\s|[。！？]"
    r"|\n\s*\n|\n[ >]*(?:[-*+#|]|[0-9]+\. )"  # or that of a paragraph, an item or a row
)
_TIE_TAIL = re.compile(r"\]\(=[^()\n]*\)")
_ACCENT = re.compile(
    r"\\(?P<accent>bar|hat|tilde)(?:\{(?P<braced>[^{}]+)\}| ?(?P<bare>\\?[^\W_]+))"
    r"(?P<subscript>_(?:\{[^{}]*\}|\w))?"
)
_FONT = re.compile(r"\\(?:text[a-z]*|math[a-z]+|mbox|operatorname)\{([^{}]*)\}")
_SPACE = re.compile(r"(?:\s|~|\\[,;: ])+")

_LETTER = "A-Za-zΑ-Ωα-ωϵ"
_SYMBOL = rf"\\?[{_LETTER}](?:[{_LETTER}0-9₀-₉]|_\{{[^{{}}]*\}}|_\\?)*+"
_EQUALS = r"&? ?=|:=|≈|\\approx|\\equiv"
_IS = r" (?:is|are|was|were|(?:would|will) be|of|to|at|equals?)\b|[为是取]"
_HEDGE = r"about|roughly|approximately|around|only|set to|equal to|大?约"
_MARKUP = r"[`$* ]*?"
_GIVEN = re.compile(
    rf"(?P<lead>.*?)(?P<name>{_SYMBOL}){_MARKUP}(?:(?P<sign>{_EQUALS})|{_IS})"
    rf"(?: ?(?:{_HEDGE}))?{_MARKUP}\Z"
)
_BOUNDED_BEFORE = re.compile(rf"({_SYMBOL})(?:[- ]value| ?值)?[`$* ]*(?:{bounds.SIGN})[$* ]*\Z")
_BOUNDED_AFTER = re.compile(rf"[$* ]*(?:{bounds.SIGN})[`$* ]*({_SYMBOL})")
_OPERATOR_BEFORE = re.compile(r"(?:[-+/^]|\\(?:cdot|times|ln|log|exp)) ?\Z|[0-9)}]\Z")
_OPERATOR_AFTER = re.compile(r" ?(?:[-+/^(]|\\(?:cdot|times))|[A-Za-z]|\\[a-z]+")
_COUNTED = re.compile(r"[%\\$* ]*([A-Za-z]{3,})")
_FILLER = {"n", "num", "no", "of", "the", "per"}  # n_samples is named by "samples"


class Cue(IntEnum):
    """How closely the sentence joins a name to the numeral."""

    NONE = 0
    IN_SENTENCE = 1
    BESIDE = 2  # α = 0.3, "a rate of 0.3", or "300 samples"


def in_one_sentence(first: Span, second: Span) -> bool:
    between = first.source.text[first.end : second.start]
    return first.start < second.start and len(between) < REACH and not _SENTENCE_END.search(between)


class Clause:
    """The sentence that a numeral stands in, as it was typed."""

    def __init__(self, numeral: Span) -> None:
        text = numeral.source.text
        before = _SENTENCE_END.split(text[max(0, numeral.start - REACH) : numeral.start])[-1]
        after = _SENTENCE_END.split(text[numeral.end : numeral.end + REACH])[0]
        before, after = _spelt_out(before), _spelt_out(after)
        whole = f"{before} {after}"
        self._symbols = set(map(_key, re.findall(_SYMBOL, whole)))
        if not re.search(r"[$`][aA][$`]", whole):
            self._symbols -= {"a", "A"}  # the article
        self._words = set(map(_singular, re.findall("[A-Za-z]+", whole)))
        self._cues = {"": Cue.NONE}  # by name
        self._neighbours: set[str] = set()
        self.equated = ""  # the symbol of `symbol = numeral`, where neither is part of more
        given = _GIVEN.match(before[-80:])
        if given and not _OPERATOR_BEFORE.search(given["lead"]):
            self._neighbours.add(_key(given["name"]))
            if given["sign"] and not _OPERATOR_AFTER.match(after):
                self.equated = _key(given["name"])
        if counted := _COUNTED.match(after):
            self._neighbours.add(_key(counted[1]))
        bounded = _BOUNDED_BEFORE.search(before[-80:]), _BOUNDED_AFTER.match(after)
        self._bounded = {_key(match[1]) for match in bounded if match}

    def bounds(self, candidate: Candidate) -> bool:
        """Whether the numeral is a bound on this variable, as in `p < 0.001`, and not its value."""
        return _key(_own_name(candidate)) in self._bounded

    def cue(self, candidate: Candidate) -> Cue:
        if (name := _own_name(candidate)) not in self._cues:
            self._cues[name] = self._cue(name)
        return self._cues[name]

    def _cue(self, name: str) -> Cue:
        words = _words_of(name)
        is_spelt_out = len(name) > 2 and self._spells_out(words)
        if _key(name) in self._neighbours:
            return Cue.BESIDE
        if is_spelt_out and not words.isdisjoint(map(_singular, self._neighbours)):
            return Cue.BESIDE
        return Cue.IN_SENTENCE if is_spelt_out or _key(name) in self._symbols else Cue.NONE

    def _spells_out(self, words: frozenset[str]) -> bool:
        """Whether the sentence has a name's words. A name of several may cut them short."""
        if len(words) <= 1:
            return bool(words & self._words)
        absent = [word for word in words if not self._has(word)]
        may_lack = 1 if len(words) > 3 else 0
        return len(absent) <= may_lack

    def _has(self, part: str) -> bool:
        """Whether the sentence has this part of a name: "posterior" will do for `post`."""
        if len(part) <= 2:
            return part in self._words
        return any(word.startswith(part) for word in self._words)

    def equates(self, candidate: Candidate) -> bool:
        return bool(self.equated) and self.equated == _key(_own_name(candidate))


def _own_name(candidate: Candidate) -> str:
    """`slope` of `fit.slope` and of `fit['slope']`. An item by its number has none."""
    if candidate.part:
        return "" if candidate.is_numbered else candidate.part.strip(".[]'")
    return "" if candidate.name == SHOWN else candidate.name


def _spelt_out(text: str) -> str:
    r"""With `\bar{x}_i` as `x_i_bar`, and without the ties' expressions, which no reader sees."""
    text = _FONT.sub(r"\1", _TIE_TAIL.sub("", text))
    return _SPACE.sub(" ", _ACCENT.sub(r"\g<braced>\g<bare>\g<subscript>_\g<accent>", text))


@cache
def _words_of(name: str) -> frozenset[str]:
    return frozenset(map(_singular, re.findall("[A-Z]?[a-z]+", name))) - _FILLER


@cache
def _key(name: str) -> str:
    """N and n are two symbols, but Rate and rate are one word."""
    plain = symbols.plain(name.replace(",", ""))
    return plain.lower() if len(plain) > 2 else plain


def _singular(word: str) -> str:
    return word.lower().removesuffix("s") if len(word) > 3 else word.lower()

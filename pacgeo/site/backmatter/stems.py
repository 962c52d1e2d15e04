"""The stems of an index's words, by Snowball, so that the browser needs no stemmer of its own."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from babel import Locale

from pacgeo.notation.numerals.chinese import HAN

LONGEST = 30  # letters; what is longer is data, and no word

# A reader may type a form that the book never uses. The browser then takes off an ending that it
# has seen the stemmer take off, and these show it the common ones, however short the book is.
SPECIMENS = """
    walks walked walking boxes hope hopes study studies studied studying tying quickly happily
    rubbed rubbing nodded nodding begged begging labelled labelling summed summing planned planning
    stopped stopping referred referring fitted fitting normalize normalizes normalized normalizing
    normalization normalizations normalizer estimate estimates estimated estimating estimation
    estimations estimator estimators predictions prediction predictive predictable computer
    computers computational optimal optimally optimality complexity complexities probability
    probabilities probably converge convergence convergent consistency consistently measurement
    measurements sharpness powerful continuous continuously geometric geometrical variance
"""

_WORD = re.compile(rf"[^\W\d_{HAN}]+")  # letters other than Chinese ones
# A Greek letter is the stem of its name. Unicode alone writes "lamda".
_LETTERS = {
    unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda"): letter
    for letter in map(chr, range(ord("α"), ord("ω") + 1))  # σ comes after ς, and replaces it
}


def table(texts: Iterable[tuple[str, str]]) -> dict[str, str]:
    """For texts with their language tags, the endings that make each stem into their words.

    A `-` takes a letter off the stem first: `{"studi": "-y es"}`. A bare stem is not listed.
    """
    words: defaultdict[str, set[str]] = defaultdict(set)
    for tag, text in texts:
        words[_algorithm(tag)].update(_WORD.findall(text.lower()))
    words["english"].update(SPECIMENS.split(), _LETTERS, (f"{name}s" for name in _LETTERS))
    endings: defaultdict[str, set[str]] = defaultdict(set)
    for algorithm, listed in words.items():
        for word in listed:
            if len(word) <= LONGEST and (stem := _stem(algorithm, word)) != word:
                endings[stem].add(_ending(stem, word))
    return {stem: " ".join(sorted(endings[stem])) for stem in sorted(endings)}


def _ending(stem: str, word: str) -> str:
    """What makes a stem into a word: a `-` for each letter to take off, then the letters to add."""
    shared = len(stem)
    while not word.startswith(stem[:shared]):
        shared -= 1
    return "-" * (len(stem) - shared) + word[shared:]


@cache
def _algorithm(tag: str) -> str:
    """Snowball's name for a language. If it has none, English: most borrowed words are English."""
    import snowballstemmer  # slow to import, and a check makes no index

    language = re.split("[-_]", tag.lower())[0]
    in_english = Locale("en").languages.get(language, "")  # such as Norwegian Bokmål
    name = in_english.lower().partition(" ")[0]
    return str(name) if name in snowballstemmer.algorithms() else "english"


@cache
def _stemmer(algorithm: str) -> Any:
    import snowballstemmer

    return snowballstemmer.stemmer(algorithm)


@lru_cache(maxsize=100_000)  # under `serve`, each edit makes a part of the index again
def _stem(algorithm: str, word: str) -> str:
    stem = str(_stemmer(algorithm).stemWord(word))
    return _LETTERS.get(stem, stem)

"""What a formula's card says, in words: what was compared with what, and at which values."""

import re

from pacgeo.book import readings
from pacgeo.book.words import Words
from pacgeo.provenance.values import Method, Sampled

_SCRIPT = re.compile(r"([_^])(?:\(([^()]*)\)|([^\W_]+))")


def story(method: Method, words: Words) -> str:
    sentences = [words["statement card" if method.is_a_statement else "formula card"]]
    if method.tolerance:
        sentences.append(words["tolerance"].format(_legible(f"{100 * method.tolerance:g}") + "%"))
    if method.has_chance:
        sentences.append(words["chance"])
    if method.has_a_printed_law:
        sentences.append(words["printed law"])
    if method.supplied:
        sentences.append(words["supplied"].format(words["list joint"].join(method.supplied)))
    if method.is_one_side:
        sentences.append(words["one side"])
    return "".join([*sentences, words["no proof"]])


def ranges(method: Method, words: Words) -> list[str]:
    return [_range(each, words) for each in method.sampled]


def typeset(html: str) -> str:
    """Turn `_` and `^` into <sub> and <sup>, as `cards.js` does."""

    def script(match: re.Match[str]) -> str:
        tag = "sub" if match[1] == "_" else "sup"
        return f"<{tag}>{match[2] or match[3] or ''}</{tag}>"

    return _SCRIPT.sub(script, html)


def _range(sampled: Sampled, words: Words) -> str:
    values = [_legible(each) for each in sampled.values]
    kind, joint = sampled.kind, words["list joint"]
    if kind in ("members", "fair draw", "weighted draw"):
        values = [joint.join(values)]
    elif kind == "law":
        family, *parameters = values
        kind = "law with parameters" if parameters else kind
        values = [words.get(f"{family} law", family), joint.join(parameters)]
    return words[kind].format(sampled.symbol, *values)


def _legible(number: str) -> str:
    grouped = f"{int(number):,}" if number.removeprefix("-").isdecimal() else number
    return readings.with_powers(grouped).replace("-", "−")

"""What a formula's card says, in words: what was compared with what, and at which values."""

from pacgeo.book import readings
from pacgeo.book.words import Words
from pacgeo.provenance.values import Method, Sampled


def story(method: Method, words: Words) -> str:
    sentences = [words["statement card" if method.is_a_statement else "formula card"]]
    if method.supplied:
        sentences.append(words["supplied"].format(words["list joint"].join(method.supplied)))
    if method.is_one_side:
        sentences.append(words["one side"])
    return "".join([*sentences, words["no proof"]])


def ranges(method: Method, words: Words) -> list[str]:
    return [_range(each, words) for each in method.sampled]


def _range(sampled: Sampled, words: Words) -> str:
    values = [_legible(each) for each in sampled.values]
    if sampled.kind == "members":
        values = [words["list joint"].join(values)]
    return words[sampled.kind].format(sampled.symbol, *values)


def _legible(number: str) -> str:
    grouped = f"{int(number):,}" if number.removeprefix("-").isdecimal() else number
    return readings.with_powers(grouped).replace("-", "−")

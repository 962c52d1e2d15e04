"""Which numerals in prose are claims: all but those in `PHRASES` and `EXEMPTIONS`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pacgeo.notation.marks import FORMULA, LINK_END, OPAQUE, Extent
from pacgeo.notation.numerals.chinese import HAN
from pacgeo.notation.numerals.language import in_any
from pacgeo.notation.numerals.numerals import DECIMAL, POWER, SCALE, TIMES
from pacgeo.notation.numerals.quantities import CODES

_CONTEXT = 80  # how far an exemption looks, which keeps long paragraphs linear
LETTER = "A-Za-zΑ-Ωα-ω"
_ENDINGS = (
    r"(?:\.[0-9]+)+",  # 1.000.000
    r"[eE][-+]?[0-9]+",  # 5e-3
    rf"{TIMES}10(?:{POWER})",  # 5×10⁻³
    POWER,  # 2¹⁰
    r"/[0-9]+(?![.,][0-9])",  # 2/3
)
_FROM_ITS_POINT = rf"(?<![0-9{LETTER}.)\]\0{FORMULA}{LINK_END}{OPAQUE}])\.[0-9]+"  # p = .036
NUMERAL = rf"(?:{DECIMAL}|{_FROM_ITS_POINT})(?:{'|'.join(_ENDINGS)})?(?:{SCALE})?"
# A minus, unless it is a hyphen or a subtraction.
_SIGN = rf"(?:(?<![0-9{LETTER})\]}}%\0-])-)?"
# What joins the members of a range or a list.
_AND = rf"\s?(?:[-–—~～&]|--|{in_any('joiners')}|[,，])\s?"
# No unit or plural follows, which would make a count of the numeral.
_UNCOUNTED = rf"(?![\s-]?(?:{in_any('measures')}|[%×]|percent|\w+illion))"

_YEAR, _MODERN = "(?:1[5-9]|20)[0-9][0-9]", "(?:19|20)[0-9][0-9]"
_UNLIKE_A_SIZE = rf"(?![0-9]{{2}}00|1536|2048){_YEAR}"  # a year such as 1984, but not 2000
_DAY, _MONTH = "(?:[12][0-9]|3[01]|0?[1-9])", "(?:1[0-2]|0?[1-9])"
_MONTH_NAME = (
    r"(?:(?:January|February|March|April|May|June|July|August|September|October|November|December)"
    r"\b|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\b\.?)"
)
_NTH = "(?:st|nd|rd|th)"
_CLOCK = "(?:[01]?[0-9]|2[0-3]):[0-5][0-9]"

# Phrases whose own shape says that nothing in them is a claim. The first that matches is skipped.
PHRASES = {
    "address": r"(?:https?://|www\.|(?i:doi|arXiv): ?|10\.[0-9]{4,5}/(?=[A-Za-z]))[!-~]+"
    r"|(?<![\w.+-])[A-Za-z0-9._+-]++@[A-Za-z0-9.-]+",  # an email address
    "bare address": r"(?<![\w.-])[a-z][a-z0-9.-]*\.(?:com|org|net|edu|gov|io|cc|cn)/[!-~]+",
    "meeting": rf"[0-9]+{_NTH}\s(?:[A-Z][\w/-]*\s){{0,4}}(?:Conference|Symposium|Workshop|Meeting)"
    rf"|[0-9]+{_NTH}\sed(?:ition|\.)",
    "copyright": rf"(?:©|Copyright)\s?{_YEAR}(?:[-–]{_YEAR})?",
    "catalogue number": r"(?:ISBN|ISSN|RFC|ISO|IEEE|PEP)[: ]{0,2}[0-9][-0-9X.]*"
    rf"|#[0-9]{{2,}}|(?<=[A-Za-z] )#[0-9]|C\+\+ ?[0-9]{{2}}(?![0-9]){_UNCOUNTED}",
    "citation key": r"(?<=[\[;-])\s?@\w[\w:./-]*|(?<!\S)@[A-Za-z][\w:./-]*",
    "volume and pages": (
        r"[0-9]+ ?\([0-9]{1,2}(?:[-–][0-9]+)?\)"  # 27(11)
        r"(?:: ?[0-9]+|, [0-9]+(?=[-–]))(?:[-–]+[0-9]+)?"  # and then its pages
        r"|(?<=, )[0-9]+: ?[0-9]+[-–]+[0-9]+"  # 27: 1134–1142
    ),
    "date in digits": (
        rf"{_YEAR}(?P<mark>[-/.]){_MONTH}(?P=mark){_DAY}"  # 2024-03-05
        rf"(?:[T ]{_CLOCK}[0-9:.]*|\b)"  # and perhaps its time
        rf"|{_DAY}(?P<sign>[-/.]){_DAY}(?P=sign){_YEAR}\b"  # 05.03.2024
        rf"|{_MODERN}[-/](?:0[1-9]|1[0-2])\b"  # 2024-03
    ),
    "date in English": (
        rf"{_MONTH_NAME},?\s(?:{_YEAR}\b|{_DAY}{_NTH}?(?:[-–]{_DAY})?"  # May 2024, May 3–5
        rf"(?:,?\s{_YEAR}\b|\b(?![.,][0-9]){_UNCOUNTED}))"  # but not "in May 5 people left"
        rf"|{_DAY}(?:[-–]{_DAY})?{_NTH}?\s(?:of )?{_MONTH_NAME}(?:,?\s{_YEAR})?"  # 5th of May
    ),
    "date in Chinese": rf"(?:[0-9]{{2,4}}\s?年\s?)?{_MONTH}\s?月"
    rf"(?:\s?{_DAY}(?:\s?[日号]?{_AND}{_DAY})?\s?[日号])?",
    # 10:30 alone may be a ratio, or minutes and seconds.
    "time of day": (
        r"(?:(?<=\b[Aa]t )|(?<=[日午晨上]\s)|(?<=[日午晨上])|(?=0[0-9]:))"
        rf"{_CLOCK}(?::[0-5][0-9])?(?:{_AND}{_CLOCK})?(?![0-9])"  # at 10:30, 09:15
        rf"|{_CLOCK}(?=\s?(?:UTC|GMT|[A-Z]{{1,2}}[SDE]T)\b)"  # 14:00 UTC
        r"|(?:1[0-2]|[1-9])(?::[0-5][0-9])?\s?(?:[ap]\.m\.|(?:[ap]m|[AP]M|o['’]clock)\b)"  # 5 pm
        r"|(?:[上中下]午|凌晨|[早晚]上)\s?[0-9]{1,2}\s?[点时](?:\s?[0-9]{1,2}\s?分)?"  # 下午 3 点
    ),
    "decade or century": (
        r"(?:1[5-9]|20)[0-9]0['’]?s\b"  # 1990s
        r"|(?<=\s)(?:’[0-9]{2}s?|'[0-9]0s)\b"  # '80s
        rf"|(?:[0-9]{{2}})?[0-9]0(?:{_AND}[0-9]0)?\s?年代"  # 90 年代
        rf"|[0-9]{{1,2}}(?:{_NTH}[ -][Cc]entur|\s?世纪)"  # 19th century
    ),
    "term of art": r"(?:[1-4]-?D|[23]d|[0-9]+-(?:gram|norm|(?i:sat))s?|[01]-shot"
    r"|0[-/]1(?= ?(?:loss|knapsack|损失|背包|分布)))(?![A-Za-z0-9])",
    "order of growth": r"[OΘΩo]\((?:[^()\n]|\([^()\n]*\)){1,30}\)",
    "zero and one": (
        rf"(?<![-0-9])0\s?(?:and|or|to|[和或与到至~～])\s?1(?![0-9%]|[.,][0-9]){_UNCOUNTED}"
        r"|[\[({]\s?(?:0|-1),\s?\+?1\s?[\])}]"  # [0, 1] and {-1, +1}
    ),
    "version": r"(?![0-9]+(?:\.[0-9]{3}){2})[0-9]+(?:\.[0-9]+){2,}|[0-9]+\.x\b",
    "number of a question": rf"\A[0-9]{{1,2}}-[0-9]{{1,2}}(?=\s{_UNCOUNTED}[A-Z{HAN}].*[?？。])",
    "currency code": rf"(?:{CODES})(?=[0-9])",  # which is no name, so its amount is a claim
    "name": (
        rf"[{LETTER}](?:[{LETTER}0-9]"  # word2vec
        rf"|[-_‑](?=[{LETTER}0-9])"  # ResNet-50
        r"|['’](?=[0-9]{2}(?![0-9]))"  # WMT'14
        r"|(?:(?<=[0-9])|(?<=\b[A-Z]))\.(?=[0-9]))*"  # v1.2, A.3
    ),
}
_PROSE = re.compile("|".join([*PHRASES.values(), f"(?P<numeral>{_SIGN}{NUMERAL})"]))
_HEADING_NUMBER = re.compile(
    r"\s*[0-9]{1,2}(?:"
    r"(?:\.[0-9]{1,2})*[.、):：](?![0-9])"  # 1. Why
    rf"|(?:[.-][0-9]{{1,2}})++(?![0-9x×%]|{SCALE}|\s[a-z])"  # 2.3 Method, not 2.5 times faster
    rf"|(?=\s[^a-z]|[{HAN}]){_UNCOUNTED}(?!{SCALE})"  # 2 Results, not 10 ways to fail
    r")"
)


class Usage(NamedTuple):
    """Patterns for a numeral, and for the text on either side of it."""

    before: str
    numeral: str
    after: str = ""
    unless: str = "(?!)"  # what must not stand before it

    def covers(self, before: str, numeral: str, after: str) -> bool:
        return bool(
            re.fullmatch(self.numeral, numeral)
            and re.match(self.after, after)
            and re.search(rf"(?:{self.before})\Z", before)
            and not re.search(rf"(?:{self.unless})\Z", before)
        )


_INDEX = r"[1-9][0-9]{0,2}(?:\.[0-9]+)*"
_NEXT = rf"\s?[(（]?(?:{_INDEX}[-–])?"  # the last part is the 3- of 图 3-1
_EARLIER = rf"\s?[(（]?(?:{_INDEX}[a-z]?[)）]?{_AND}[(（]?)*"  # the "2a, 3 and " of a list
_LABEL = f"(?:{in_any('labels')}|{in_any('pointers')})"
_OR_VERB = rf"{_UNCOUNTED}|\s[a-z]+s\b"  # "Step 2 shows" counts no shows
_YEARS = rf"(?:{_YEAR}(?:\s?年)?{_AND})*"
_AUTHOR = rf"(?:[A-Z][\w'’-]+|et al\.?|[{HAN}{LINK_END}])"
_ARGUMENT = rf"(?:(?!{_YEAR})[-0-9.\0]+|[{LETTER}])"
_VALUE = r"[=≈×+/]\s*"
# Beta(81, 1921) and range(2000)
_ARGUMENTS = rf"{_VALUE}|\((?:{_ARGUMENT},\s?)+|(?<![A-Za-z])(?!al\()[a-z_]+\("
_PRODUCTS = (
    "Python|Java|Ubuntu|Debian|Windows|macOS|iOS|Android|CUDA|PyTorch|TensorFlow|NumPy|Node|MySQL"
    "|PostgreSQL|GCC|JDK|HTTP|TLS|USB|PCIe|Llama|LLaMA|Claude|Gemini|Apache|Web"
)

_VERBS = (
    "adds|allows|assumes|becomes|calls|compares|computes|concludes|contains|covers|defines"
    "|demonstrates|depicts|derives|describes|discusses|displays|explains|extends|follows|gives"
    "|holds|illustrates|implies|includes|introduces|lists|makes|means|needs|outlines|plots|presents"
    "|prints|proves|provides|reports|requires|returns|reviews|says|shows|states|suggests"
    "|summari[sz]es|supports|takes|tells|treats|uses|works|yields"
)
_COUNTED = rf"(?!\s(?:{_VERBS})\b)\s?(?:{in_any('measures')})"
# What no label can be followed by, unless an object makes it a verb: "Step 2 times the loop".
_SURELY_COUNTED = (
    r"\s?(?:times|(?:milli)?seconds|minutes|hours|days|weeks|months|years|people|ms|[kMGT]i?B)\b"
    r"(?!\s(?:the|an?|each|every|out)\b)"
)
_THINGS = (
    r"\s(?:samples|examples|trials|runs|tests|epochs|iterations|steps|tokens|parameters|points|rows"
    r"|items|users|patients|images|words|files)\b|\s?[条名位项组台份]"
)

# Counts that would pass for a label or a version. Each rule is named by an example.
COUNTS = {
    "in the second part 336 samples": Usage(
        r"\b(?i:the|this|each|every|its|our|their|an?)\s(?:[a-z]+\s)?"
        rf"(?=[a-z])(?!version|issue){_LABEL}\s",
        _INDEX,
        _COUNTED,
    ),
    "The answer is no. 336 samples": Usage(r"\b[Nn]o\.\s", _INDEX, _COUNTED),
    "in Part 336 samples": Usage(rf"{_LABEL}\s?", "[0-9]{3}", _THINGS, unless=r"[Ll]ines?\s"),
    "in Python 25 times": Usage(rf"(?:{_LABEL}|{_PRODUCTS})\s", _INDEX, _SURELY_COUNTED),
    "in Python 25 tests": Usage(
        r"(?:Python|PyTorch|TensorFlow|NumPy|HTTP|TLS|USB|Apache|Web)\s",
        "[5-9]|[1-9][0-9]",
        _COUNTED,
    ),
}
# The first rule that covers a numeral exempts it, unless it is one of `COUNTS`.
EXEMPTIONS = {
    "图 1 天气数据": Usage(rf"(?:^|\W|[见如])(?:[图表式]|定理|引理|推论|命题){_NEXT}", _INDEX),
    "Figure 2, but not 算法 100 步": Usage(
        in_any("labels") + _NEXT, _INDEX, r"(?!\s?(?:[个次篇种倍张份遍道人天页幅秒步]|分钟|小时))"
    ),
    "Step 1": Usage(in_any("pointers") + _NEXT, _INDEX, _OR_VERB),
    "Sections 4, 5 and 7": Usage(rf"{_LABEL}(?<=[s§.]){_EARLIER}", _INDEX, _OR_VERB),
    "图 2、3": Usage(
        rf"{_LABEL}(?:\s?[(（]?{_INDEX}[)）]?\s?(?:[、和与及至到~～]|and))+{_NEXT}",
        _INDEX,
        _UNCOUNTED,
    ),
    "第 3 章, 第 12 页": Usage(
        f"第{_EARLIER}", _INDEX, rf"(?:{_AND}{_INDEX})*\s?(?:[章节篇卷题页版讲课期]|部分)"
    ),
    "第 2 步": Usage(f"第{_EARLIER}", "[0-9]", rf"(?:{_AND}[0-9])*\s?[步行列维]"),
    "step 2, axis 0": Usage(rf"{in_any('indexed')}\s?(?:[0-9]{_AND})*", "[0-9]", _UNCOUNTED),
    "pp. 1134–1142": Usage(
        rf"\b(?:pp?\.|(?<![0-9\0] )[Pp]ages?)\s?(?:[0-9]+{_AND})*", "[0-9]+", _UNCOUNTED
    ),
    "volume 45, number 4": Usage(r"\b[Vv]ol.{1,20}, (?:number|article)\s", "[0-9]+"),
    "（7.77）": Usage(r"(?:^|[^0-9%\0])（", r"[12]?[0-9](?<!\b0)\.[0-9]{1,3}", "[a-z]?）"),
    "by (7.77)": Usage(
        rf"(?:{FORMULA}|^|\b(?i:in|by|from|into|see|using|combining)|[由见将把入据])\s?\(",
        r"[1-9][0-9]?(?:\.[0-9]{1,3})?",
        r"[a-z]?\)",
    ),
    "[12], [3–5, 8]": Usage(
        rf"\[(?:{_INDEX}[-–,，] ?)*",
        "[1-9][0-9]{0,2}",
        r"(?:[-–,，] ?[1-9][0-9]{0,2})*(?:\]|, pp?\.)",
        unless=r"(?:[=∈为是间围]|range|interval|shape|quartiles|IQR|C[Ir]I?|HDI)"
        r"(?: of| is| was|:)? ?\[[-–,，0-9 ]*",
    ),
    "powers of 2, base 10": Usage(r"\b(?:powers? of |base[ -])", "2|10"),
    "以 2 为底": Usage(r"以\s?", "2|10", r"\s?为底"),
    "Python 3.11": Usage(rf"(?:{_PRODUCTS})\s?", r"[0-9]{1,2}(?:\.[0-9]+)?", _OR_VERB),
    "2020 年": Usage("", _MODERN, rf"(?:{_AND}{_YEAR})*\s?年", unless=_VALUE),
    "于 1763 年": Usage(rf"{in_any('before_year')}\s?{_YEARS}", _YEAR, r"\s?年"),
    "公元前 360 年": Usage(r"公元前?\s?", "[0-9]{1,4}", r"\s?年"),
    "in 1984": Usage(
        rf"{in_any('before_year')}(?<=[a-z])[ \n-]{_YEARS}",
        _UNLIKE_A_SIZE,
        rf"(?:{_AND}{_YEAR})*+{_UNCOUNTED}",
    ),
    "since 2000, …": Usage(
        rf"\b(?i:in|since|year)\s{_YEARS}|\b(?i:from|between)\s{_UNLIKE_A_SIZE}{_AND}",
        _YEAR,
        rf"(?![\s-][a-z]*\s?[A-Za-z]+s\b){_UNCOUNTED}|\s(?:the|an?|and|it|we|there|by)\b",
    ),
    "from 2000 to 2012": Usage(r"\b(?i:from|between)\s", _YEAR, _AND + _UNLIKE_A_SIZE),
    "in 2019–20": Usage(rf"{in_any('before_year')}\s{_YEAR}[-–]", "[0-9]{2}", _UNCOUNTED),
    "the 2016 election": Usage(
        r"\b(?i:the|an?|his|her|their|our)\s|['’]s\s|[A-Z][a-z]+ of ",
        _UNLIKE_A_SIZE,
        r"(?![\s-](?:[a-z]+\s)?[a-z]+s\b)|\s(?:paper|book|study|report)",
    ),
    "2013: on a timeline": Usage(r"(?:^|\n)[-* ]*", _UNLIKE_A_SIZE, "[:：]"),
    "Cover (1965)": Usage("", _MODERN, f"[)）{LINK_END}]", unless=_ARGUMENTS),
    "(Bayes, 1763; Belkin et al., 2020a)": Usage(
        rf"{_AUTHOR}(?:[,，]\s?|(?<=[a-z.])\s|\s?[(（\[])(?:{_YEAR}[a-z]?[,，;；–-]\s?)*",
        _YEAR,
        rf"[a-z]?(?:[-–]{_YEAR})?(?:[)）\]]|[;；]\s?[^\W\d]|[,，:]\s?(?:pp?\.|[Cc]h|{_YEAR}))",
    ),
    "NeurIPS 2017": Usage(r"(?:et al\.?,?|\b[A-Z][A-Za-z]*[A-Z],?)\s", _UNLIKE_A_SIZE, _UNCOUNTED),
    "Springer, 2011.": Usage(
        rf"(?:[A-Za-z\]{HAN}{LINK_END}][,.]\s?|arXiv:\S+\s|[A-Z][a-z]+\s)",
        _UNLIKE_A_SIZE,
        r"\.(?![0-9])|, ?[0-9]{1,3}\b|\s*$",
    ),
    "1、 at the start of a line": Usage(
        r"(?:^|\n) {0,16}[(（]?", "1?[0-9]", r"[、)）.]\s{0,3}[^\s0-9=+×*/]|[、)）.] +[0-9*]"
    ),
    "64. at the start of a title": Usage(r"^\s*", "[0-9]{1,4}", rf"\. [A-Z0-9{HAN}]"),
    "1.2 in a table of contents": Usage(
        r"(?:^|\n)[-* ]*",
        r"[1-9][0-9]?\.[0-9]{1,2}",
        rf"\s{_UNCOUNTED}[A-Z{HAN}][^\n]*{LINK_END}\s*(?:\n|$)",
    ),
    "21、 at the start of a paragraph": Usage(r"^\s*", "[0-9]{1,2}", r"、(?![0-9]{1,2}[、和])"),
    "(2) at the start of a clause": Usage(
        r"(?:[:：;；。.，,]\s?|\b(?:and|or) )[(（]|[:：;；。]\s?|[a-z], |\b(?:and|or) ",
        "[1-9]",
        rf"[)）]\s?[A-Za-z{HAN}]",
        unless=r"[(（][^()（）]+",
    ),
}


def in_prose(text: str, *, heading: bool = False) -> Iterator[Extent]:
    """The place of each numeral in `text` that is a claim.

    `text` has been through `numerals.narrow`, and has a NUL for each character that a tie covers.
    """
    own_number = _HEADING_NUMBER.match(text) if heading else None
    for match in _PROSE.finditer(text, own_number.end() if own_number else 0):
        if match["numeral"]:
            start, end = match.span()
            before = text[max(0, start - _CONTEXT) : start]
            after = text[end : end + _CONTEXT]
            if not _is_exempt(before, match[0], after):
                yield start, end


def _is_exempt(before: str, numeral: str, after: str) -> bool:
    if not any(rule.covers(before, numeral, after) for rule in EXEMPTIONS.values()):
        return False
    return not any(rule.covers(before, numeral, after) for rule in COUNTS.values())

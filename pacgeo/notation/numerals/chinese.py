"""Numerals in Chinese characters: 十九, 百分之零点三, 三分之二, 1万5千."""

import re
from collections.abc import Iterator
from fractions import Fraction

from pacgeo.notation.numerals.spelling import (
    MAX_IN_WORDS,
    Language,
    Numeral,
    decimals,
    ratio,
    read_decimal,
    round_half_up,
)

HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
DIGITS = "零一二三四五六七八九"
SCALES = {"万亿": 12, "千亿": 11, "百亿": 10, "十亿": 9, "亿": 8, "千万": 7, "百万": 6, "十万": 5}
SCALES |= {"万": 4, "千": 3, "百": 2}
WORD = "[零〇一二两三四五六七八九十百千万亿]"

_VALUES = {char: value for value, char in enumerate(DIGITS)} | {"〇": 0, "两": 2}
_UNITS = (("亿", 10**8), ("万", 10**4), ("千", 1000), ("百", 100), ("十", 10))
_TO_HAN = str.maketrans("0123456789", DIGITS)
_FROM_HAN = str.maketrans(DIGITS + "〇", "01234567890")
_NUMBER = WORD + "{1,40}"


def read(text: str) -> int | None:
    """The number in 十九, 两千零五, 一万五 (15,000) or 二〇二〇; None if it is ill-formed."""
    if re.fullmatch("[零〇一二三四五六七八九]+", text):
        if len(text) == 2 and "〇" not in text:
            return None  # 七八 is "seven or eight"
        return int(text.translate(_FROM_HAN))
    try:
        return _read(text, 10**17)
    except (KeyError, ValueError):
        return None


def _read(text: str, ceiling: int) -> int:
    """Cut `text` at its largest unit, and read each side. The number must be below `ceiling`."""
    for char, unit in _UNITS:
        head, found, tail = text.partition(char)
        if not found:
            continue
        count_ceiling = unit if unit > 1000 else 10  # 三千万 is a number, but 三十百 is none
        count = _read(head, count_ceiling) if head else 1
        if not tail:
            rest = 0
        elif tail in _VALUES:  # a last digit alone takes the next unit down
            rest = _VALUES[tail] * unit // 10
        else:
            rest = _read(tail.lstrip("零〇"), unit)
        number = count * unit + rest
        if not count or number >= ceiling:
            raise ValueError(text)
        return number
    return _VALUES[text]


def write(number: int, *, liang: bool = True) -> str:
    """`number` in characters. With `liang`, a leading two is 两 where that is usual."""
    text = re.sub("^一十", "十", _write(number))
    return re.sub("^二(?=[千万亿]|$)", "两", text) if liang else text


def _write(number: int) -> str:
    for char, unit in _UNITS:
        count, rest = divmod(number, unit)
        if count:
            gap = "零" if 0 < rest < unit // 10 else ""
            return _write(count) + char + gap + (_write(rest) if rest else "")
    return DIGITS[number]


def _spell_fraction(top: int, bottom: int) -> str:
    return f"{write(bottom, liang=False)}分之{write(top, liang=False)}"


def _fraction(match: re.Match[str]) -> Numeral | None:
    return ratio(read(match[2]), read(match[1]), _spell_fraction)


def _decimal(match: re.Match[str]) -> Numeral | None:
    """十九, 三点五万 and 百分之零点三."""
    percent, head, tail, suffix = match.groups("")
    if (whole := read(head)) is None:
        return None
    scale = Fraction(10) ** (-2 if percent else SCALES.get(suffix, 0))
    digits = f"{whole}.{tail.translate(_FROM_HAN)}" if tail else str(whole)
    value, places = read_decimal(digits)
    by_digit = len(head) > 2 and not re.search("[十百千万亿]", head)  # as a year is: 二〇二〇
    zero = "〇" if "〇" in head else "零"

    def alike(other: Fraction) -> Iterator[str]:
        if other >= MAX_IN_WORDS * 10:
            return
        for text in decimals(other / scale, digits):
            left, _, right = text.partition(".")
            if by_digit:
                words = left.translate(_TO_HAN).replace("零", zero)
            else:
                words = write(int(left), liang=not (percent or right or head[0] == "二"))
            if right:
                words += "点" + right.translate(_TO_HAN)
            yield percent + words + suffix

    return Numeral(value * scale, scale / 10**places, alike)


def _mixed(match: re.Match[str]) -> Numeral | None:
    """1万5千, 3亿2000万 and 1万5000; in 1万5 the last digit takes the next unit down."""
    counts, names = zip(*re.findall("([0-9]+)([亿万千百十]*)", match[0]), strict=True)
    units = [10 ** SCALES.get(name, 0) for name in names]
    if not names[-1] and len(counts[-1]) == 1:
        units[-1] = units[-2] // 10
    amounts = [int(count) * unit for count, unit in zip(counts, units, strict=True)]
    if any(amount >= above for amount, above in zip(amounts[1:], units, strict=False)):
        return None  # each part must be less than the unit before it

    def alike(other: Fraction) -> Iterator[str]:
        if other < MAX_IN_WORDS:
            rest = round_half_up(other / units[-1]) * units[-1]
            text = ""
            for name, unit in zip(names, units, strict=True):
                count, rest = divmod(rest, unit)
                if count:
                    text += f"{count}{name}"
            yield text
        yield from (text + names[0] for text in decimals(other / units[0], "0.0"))

    return Numeral(Fraction(sum(amounts)), Fraction(units[-1]), alike)


_SCALE = "|".join(SCALES)
_SPELLINGS = (
    (rf"(百分之)?({_NUMBER})(?:点([{DIGITS}〇]+)(万亿|万|亿)?)?", _decimal),
    (rf"({_NUMBER})分之({_NUMBER})", _fraction),
    ("一?半", lambda _: ratio(1, 2, _spell_fraction)),
    (rf"(?:[0-9]+(?:{_SCALE}))+[0-9]+(?:{_SCALE})?", _mixed),
)
LANGUAGE = Language(
    _SPELLINGS,
    SCALES,
    WORD,
    measures="[个次篇种倍张份遍道人天页幅秒步名位条项组类层维轮台块元字词行列本章节卷题句段件只家座场批"
    "对点根支门年月日周岁米克吨升度]|分钟|小时|毫[秒米克升]|公[里斤]|厘米|[美欧日]元|样本|参数|像素|比特",
    no_unit=r"^\W*(?:[多余来几成点]$|[多余来几]|分之|[点又]?[零〇一二两三四五六七八九十万亿]"
    r"|[千百](?![克米瓦卡焦赫帕伏分]|字节))|半$|以[上下内]|的[平立]方",
    bound_before="不到|不足|不满|不止|超过|超出|至少|至多|最多|最少|[大小高低多少]于(?:或?等于)?了?",
    bound_after=r"[^\W\d]{0,2}(?:以[上下内]|之内)|[多余](?![数项元层维个])",
    opening_bounds={
        "≥": "至少|最少|起码|不[少低小]于|大于或?等于",
        "≤": "至多|最多|不超过|不[多高大]于|小于或?等于",
        ">": "超过|[多高大]于",
        "<": "不[到足满]|[少低小]于",
    },
    closing_bounds={"≥": "[及或]?以上", "≤": "[及或]?以下|以内"},
    joiners="[至到和与或及、]",
    labels="(?<![试企意地截])图|(?<![代发列外手])表|(?<![方模形样格正款])式|(?<![比案病样反正惯])例"
    "|定理|引理|推论|命题|定义|练习|习题|例题|算法|附录",
    pointers="步骤|公式|方程|等式|问题|版本|示例|案例|章节|小节|代码清单",
    indexed="(?:方案|情况|情形|性质|结论|假设|阶段|方法|实验|状态|句子|节点|索引|轴|类型|用户|客户端|服务器|线程|进程|事务|任务|分片|模型|玩家)",
    statements="定理|引理|推论|命题|定义|例题|例|练习|习题",
    before_year="(?:[于在自从到至]|公元|截至)",
    unspaced=f"{HAN}\u3000-\u303f\uff00-\uffef“”‘’…—",
)

"""The tie grammar."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass

from pacgeo.notation.marks import CLOSE, mark
from pacgeo.page.findings import Finding, Fix, Kind
from pacgeo.page.source.spans import Edit, Source, Span

MAX_EXPRESSION = 2000
MAX_NESTING = 20
ABOVE, BELOW = "^", ">"  # before an expression, the block after which it is evaluated
SIDES = {ABOVE: "above", BELOW: "below"}

_ENDS = r"[^\[\]()\n$,]{1,20},[^\[\]()\n$,]{1,20}"  # of a half-open interval, which pairs nothing
_BRACKET = re.compile(rf"\\.|\n[ \t]*(?=\n)|(?:\[{_ENDS}\)|\({_ENDS}\])(?=\$)|[\[\]【】［］]")
_EXPRESSION_PART = re.compile(r"""'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|[()\n`]""")
_NEAR_MISS = re.compile(
    r"[\]】］](?:[(（][ \u3000]*[=＝]"  # ]( =n), and its wide forms
    r"|[ \u3000]+[(（][=＝](?=[A-Za-z_)）])"  # ] (=n)
    r"|[\[{][=＝](?=[A-Za-z_]))"  # ][=n] and ]{=n}
    r"[^\n`$()（）\]}|]{0,80}[)）\]}]?"
)
_WRAPPED = re.compile(r"(?s)((?:[\s*_$]|\\\()*+)(.*)")


@dataclass(frozen=True, slots=True)
class Tie:
    """`[text](=expression)`."""

    span: Span
    text: str
    expression: str

    @property
    def close(self) -> int:
        """The offset of the `]` after its text."""
        return self.span.start + 1 + len(self.text)

    @property
    def exempt(self) -> bool:
        return not self.expression.strip()

    @property
    def moment(self) -> str:
        """`ABOVE` or `BELOW`, or nothing for a tie that is evaluated after the last block."""
        first = self.expression.strip()[:1]
        return first if first in (ABOVE, BELOW) else ""

    @property
    def code(self) -> str:
        """The expression as Python."""
        return self.expression.strip().removeprefix(self.moment).strip()

    @property
    def canonical_code(self) -> str:
        """The same however the expression is spaced or quoted."""
        try:
            return ast.unparse(parsed(self.code))
        except (SyntaxError, ValueError, RecursionError):  # which has a finding of its own
            return self.code

    @property
    def printed(self) -> Span:
        """Its text, without any emphasis or maths delimiters around it."""
        before, rest = _WRAPPED.findall(self.text)[0]
        length = len(rest.rstrip(" *_$").removesuffix(r"\)").rstrip())
        return self.span.source.span(self.span.start + 1 + len(before), length)

    def finding(self, message: str, kind: Kind = "broken", fix: Fix | None = None) -> Finding:
        return Finding(self.span, message, kind, self.text, fix)


@dataclass(frozen=True)
class NearMiss:
    """What was surely meant as a tie, such as `【3】（＝n）`."""

    span: Span
    close: int


def parsed(code: str) -> ast.expr:
    """An expression's tree. Python takes `a,*b` only in brackets."""
    is_several = "*" in code and "," in code
    return ast.parse(f"({code}\n)" if is_several else code.strip(), "<tie>", "eval").body


def lift(tie: Tie | NearMiss, index: int) -> list[Edit]:
    """Edits that leave a tie's text between two marks."""
    opening = Edit(tie.span.start, min(tie.span.start + 1, tie.close), mark(index))
    return [opening, Edit(tie.close, tie.span.end, CLOSE)]


def find(source: Source, text: str) -> Iterator[Tie | NearMiss]:
    """Each tie and near miss in `text`, which is the source's with parts blanked."""
    if not _NEAR_MISS.search(text):  # which every true tie matches too
        return
    opened: list[int] = []
    position = 0
    while bracket := _BRACKET.search(text, position):
        at, position = bracket.span()
        if bracket[0] in "[【［":
            opened.append(at)
        elif bracket[0].startswith("\n"):  # a paragraph ends
            opened.clear()
        elif bracket[0] in "]】］":
            start = opened.pop() if opened else None
            if found := _closed_at(at, start, source, text):
                position = found.span.end
                yield found


def _closed_at(close: int, start: int | None, source: Source, text: str) -> Tie | NearMiss | None:
    """What a closing bracket ends. `start` is the bracket that it pairs with, if one does."""
    if start is None or close - start > MAX_EXPRESSION:
        start = close
    if text[start] == "[" and text.startswith("](=", close):
        code = close + len("](=")
        if (end := _closing_parenthesis(text, code)) is not None:
            return Tie(Span(source, start, end + 1), text[start + 1 : close], text[code:end])
    if miss := _NEAR_MISS.match(text, close):
        return NearMiss(Span(source, start, miss.end()), close)
    return None


def _closing_parenthesis(text: str, start: int) -> int | None:
    """The one that ends the expression at `start`. Those in its strings do not count."""
    depth = 0
    for part in _EXPRESSION_PART.finditer(text, start, start + MAX_EXPRESSION):
        if part[0] in "\n`" or depth > MAX_NESTING:
            break
        if part[0] == "(":
            depth += 1
        elif part[0] == ")":
            depth -= 1
        if depth < 0:
            return part.start()
    return None

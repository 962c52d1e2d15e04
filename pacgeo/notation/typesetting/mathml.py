"""A page's formulas as MathML, with tie marks carried through and equations numbered in turn."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from html import escape
from itertools import accumulate

from math_core import LatexError, LatexToMathML

from pacgeo.notation.maths.tree import Node
from pacgeo.notation.typesetting import dialect, linear
from pacgeo.notation.typesetting.macros import Expansion, InvalidTex

_COLORED = re.compile(r'<mrow style="color:#01([0-9a-fA-F]{4});">')
_STAND_IN = "pacgeo"  # with a number, for a label or tag: the converter takes only ASCII in those


def typeset(formulas: Iterable[tuple[Expansion | InvalidTex, bool]]) -> list[str | InvalidTex]:
    """Each formula, given with whether it is displayed. A tie becomes `<mrow tie="index">`."""
    page = _Page()
    first_pass = [page.convert(formula, display=display) for formula, display in formulas]
    return [page.resolve(each) if isinstance(each, str) else each for each in first_pass]


def as_text(tex: str) -> str:
    """A formula that stands by itself, on one line; as it is, if it cannot be set."""
    (mathml,) = typeset([(Expansion(tex, range(len(tex) + 1)), False)])
    return linear.as_text(mathml) if isinstance(mathml, str) else tex


class _Page:
    def __init__(self) -> None:
        self._converter = LatexToMathML(
            macros=dialect.MACROS, fancy_error=False, allow_unreliable_rendering=True
        )
        self._named: list[tuple[str, str, int]] = []  # by stand-in: command, argument, place
        self._numbers: dict[str, str] = {}  # by label

    def convert(self, formula: Expansion | InvalidTex, *, display: bool) -> str | InvalidTex:
        if isinstance(formula, InvalidTex):
            return formula

        def refer(node: Node) -> str:
            command, _, argument = node.text[:-1].partition("{")
            self._named.append((command, argument.strip(), formula.origins[node.start]))
            written = r"\text" if node.kind == "reference" else command
            return f"{written}{{{_STAND_IN}{len(self._named) - 1}}}"

        try:
            mathml = self._converted(
                dialect.Writer(formula.tex, refer).formula(display=display), display
            )
        except InvalidTex as error:
            return InvalidTex(str(error), formula.origins[min(error.offset, len(formula.tex))])
        mathml = _for_browsers(_COLORED.sub(lambda row: f'<mrow tie="{int(row[1], 16)}">', mathml))
        try:
            number = rf'<mtd([^>]*?)(?: id="{_STAND_IN}(\d+)")?><mtext>([^<]*)</mtext></mtd></mtr>'
            return re.sub(number, self._numbered, mathml)
        except InvalidTex as error:
            return error

    def _converted(self, pieces: list[dialect.Fragment], display: bool) -> str:
        tex = "".join(text for text, _ in pieces)
        try:
            return self._converter.convert_with_global_state(tex, displaystyle=display)
        except LatexError as error:
            position, _, reason = str(error).partition(": ")
            ends = list(accumulate(len(text) for text, _ in pieces))
            index = bisect_right(ends, int(position)) if position.isdecimal() else 0
            unknown = reason.startswith("Unknown command")
            advice = r"correct it, or define it with \newcommand" if unknown else "rewrite it"
            message = f"cannot set this TeX ({reason.rstrip('.')}); {advice}"
            raise InvalidTex(message, pieces[min(index, len(pieces) - 1)][1]) from None

    def _numbered(self, cell: re.Match[str]) -> str:
        """The last cell of a row, with its tag written out and its label noted."""
        attributes, label, shown = cell.groups()
        if "width: 50%" not in attributes:
            return cell[0]
        shown = re.sub(rf"{_STAND_IN}(\d+)", lambda tag: self._tag(int(tag[1])), shown)
        if label:
            _, name, place = self._named[int(label)]
            if name in self._numbers:
                raise InvalidTex(f"another equation has the label {name}; rename one", place)
            self._numbers[name] = shown
            attributes += f' id="{_anchor(name)}"'
        return f'<mtd{attributes} class="pg-number"><mtext>{shown}</mtext></mtd></mtr>'

    def _tag(self, index: int) -> str:
        typed = self._named[index][1]
        return escape(
            as_text(typed.replace("$", "")).replace("∗", "*")
            if re.search(r"[$\\]", typed)
            else typed
        )

    def resolve(self, mathml: str) -> str | InvalidTex:
        def link(stand_in: re.Match[str]) -> str:
            command, name, place = self._named[int(stand_in[1])]
            if name not in self._numbers:
                advice = rf"put \label{{{name}}} in a displayed formula on this page"
                raise InvalidTex(f"no equation has the label {name}; {advice}", place)
            number = self._numbers[name].removeprefix("(").removesuffix(")")
            shown = number if command == r"\ref" else f"({number})"
            return f'<mtext><a href="#{_anchor(name)}">{shown}</a></mtext>'

        try:
            return re.sub(rf"<mtext>{_STAND_IN}(\d+)</mtext>", link, mathml)
        except InvalidTex as error:
            return error


def _for_browsers(mathml: str) -> str:
    def enclosure(menclose: re.Match[str]) -> str:
        classes = " ".join(f"pg-{notation}" for notation in ("enclosed", *menclose[1].split()))
        return f'<mrow class="{classes}">'

    # Only some browsers draw a menclose, so a style sheet does it for all.
    mathml = re.sub(r'<menclose notation="([^"]*)">', enclosure, mathml)
    mathml = re.sub('<mrow class="menclose-[^"]*"></mrow>', "", mathml)
    mathml = mathml.replace("</menclose>", "</mrow>")
    # The font's hat is small for a capital, and Chromium may lose a stretched one on a letter.
    hats = '(?:(?<=[A-Z]</mi>)<mo stretchy="false">ˆ|(?<=>.</mi>)<mo stretchy="true">\u0302)</mo>'
    mathml = re.sub(hats, '<mo stretchy="false" class="pg-wide">ˆ</mo>', mathml)
    # Chromium does not enlarge a \big bracket that is itself the base of a script.
    big_base = r"(<msu(?:b|p|bsup)>)(<mo [^>]*minsize[^>]*>[^<]*</mo>)"
    return re.sub(big_base, r"\1<mrow><mi></mi>\2</mrow>", mathml)


def _anchor(label: str) -> str:
    return "eq-" + re.sub(r"[^\w.:-]", "-", label)

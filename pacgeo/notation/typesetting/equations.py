"""A page's formulas together: each is set once, and their equations are numbered in turn."""

import re
from collections.abc import Callable, Sequence
from html import escape

from pacgeo.notation.typesetting import linear, mathml
from pacgeo.notation.typesetting.macros import Expansion, InvalidTex
from pacgeo.notation.typesetting.mathml import STAND_IN, Typeset

# What has been set, by its TeX and whether it is displayed.
Known = dict[tuple[str, bool], Typeset | InvalidTex]

_NUMBER_CELL = "width: 50%"  # math-core marks the cell of an equation's number in no other way
_LAST_CELL = re.compile(
    rf'<mtd([^>]*?)(?: id="{STAND_IN}(\d+)")?><mtext>([^<]*)</mtext></mtd></mtr>'
)
_REFERENCE = re.compile(rf"<mtext>{STAND_IN}(\d+)</mtext>")


def typeset(
    formulas: Sequence[tuple[Expansion | InvalidTex, bool]], known: Known
) -> list[Typeset | InvalidTex]:
    """Each formula, given with whether it is displayed. `known` gains those that it lacks."""
    results: list[Typeset | InvalidTex] = []
    for formula, display in formulas:
        if isinstance(formula, Expansion) and (formula.tex, display) not in known:
            known[formula.tex, display] = mathml.convert(formula.tex, display=display)
        results.append(known[formula.tex, display] if isinstance(formula, Expansion) else formula)
    numbering = _Numbering()
    # A reference may come before its label, so all are numbered first.
    for step in (numbering.number, numbering.refer):
        results = [_amended(each, step) for each in results]
    return [_as_typed(each, formula) for each, (formula, _) in zip(results, formulas, strict=True)]


def _amended(result: Typeset | InvalidTex, step: Callable[[Typeset], str]) -> Typeset | InvalidTex:
    if isinstance(result, InvalidTex) or not (result.namings or _NUMBER_CELL in result.mathml):
        return result
    try:
        amended = step(result)
    except InvalidTex as error:
        return error
    return result._replace(mathml=amended, text=linear.as_text(amended))


def _as_typed(
    result: Typeset | InvalidTex, formula: Expansion | InvalidTex
) -> Typeset | InvalidTex:
    """An error's offset counts in the TeX as it was before its macros were replaced."""
    if isinstance(result, InvalidTex) and isinstance(formula, Expansion):
        return InvalidTex(str(result), formula.origins[min(result.offset, len(formula.tex))])
    return result


class _Numbering:
    def __init__(self) -> None:
        self._count = 0
        self._numbers: dict[str, str] = {}  # by label

    def number(self, formula: Typeset) -> str:
        """With each row's number or tag written out, and its label noted."""

        def numbered(cell: re.Match[str]) -> str:
            attributes, label, shown = cell.groups()
            if _NUMBER_CELL not in attributes:
                return cell[0]
            if tag := re.search(rf"{STAND_IN}(\d+)", shown):
                shown = shown.replace(tag[0], _tag(formula.namings[int(tag[1])].argument))
            elif re.fullmatch(r"\(\d+\)", shown):
                self._count += 1
                shown = f"({self._count})"
            if label:
                _, name, offset = formula.namings[int(label)]
                if name in self._numbers:
                    raise InvalidTex(f"another equation has the label {name}; rename one", offset)
                self._numbers[name] = shown
                attributes += f' id="{_anchor(name)}"'
            return f'<mtd{attributes} class="pg-number"><mtext>{shown}</mtext></mtd></mtr>'

        return _LAST_CELL.sub(numbered, formula.mathml)

    def refer(self, formula: Typeset) -> str:
        """With each reference as a link to its equation."""

        def link(stand_in: re.Match[str]) -> str:
            command, name, offset = formula.namings[int(stand_in[1])]
            if name not in self._numbers:
                advice = rf"put \label{{{name}}} in a displayed formula on this page"
                raise InvalidTex(f"no equation has the label {name}; {advice}", offset)
            number = self._numbers[name].removeprefix("(").removesuffix(")")
            shown = number if command == r"\ref" else f"({number})"
            return f'<mtext><a href="#{_anchor(name)}">{shown}</a></mtext>'

        return _REFERENCE.sub(link, formula.mathml)


def _tag(typed: str) -> str:
    if re.search(r"[$\\]", typed):
        typed = mathml.as_text(typed.replace("$", "")).replace("∗", "*")
    return escape(typed)


def _anchor(label: str) -> str:
    return "eq-" + re.sub(r"[^\w.:-]", "-", label)

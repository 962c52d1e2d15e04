"""Trying a tied formula against the page's code."""

import contextlib
import dataclasses
import io
import warnings
from typing import NamedTuple

from pacgeo.formulas import ForAll, Formula
from pacgeo.notation import marks
from pacgeo.notation.maths import agreement, meaning, pairs, shown, tree
from pacgeo.notation.maths.reading import whole
from pacgeo.notation.maths.terms import UnreadTerm
from pacgeo.notation.maths.working.errors import Misfit, Untried
from pacgeo.notation.typesetting.macros import Expansion, Macros
from pacgeo.page.findings import Finding, Kind
from pacgeo.page.passages import Passage
from pacgeo.page.scan import Page
from pacgeo.provenance.values import Tried, Untieable
from pacgeo.run import formula_methods


class _TiedFormula(NamedTuple):
    passage: Passage
    expansion: Expansion
    whole: tree.Row
    tied: tree.Row  # the part within the tie


def tried(page: Page, index: int, claim: Formula | ForAll) -> Tried:
    """How the formula in the page's tie `index` stands up to `claim`."""
    formula = _tied_formula(page, index)
    tex, origins = formula.expansion
    claim = _expanded(claim, page.macros_at(formula.passage))
    name = page.ties[index].code
    says = ""  # until the formula has been read

    def failed(kind: Kind, message: str, start: int, end: int) -> Tried:
        span = page.locate(formula.passage, origins[start], origins[end])
        return Tried(formula_methods.description(claim, name), says, Finding(span, message, kind))

    try:
        is_one_side = _is_one_side(formula.whole, index)
        with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
            trial = agreement.Trial(formula.tied, claim)
            says = meaning.of(trial.links)
            trial.hold()
    except Untried as error:
        raise Untieable(f"cannot be tried: {error}") from None
    except RecursionError:
        raise Untieable("cannot be tried: the formula is too long; tie it in parts") from None
    except UnreadTerm as error:
        start, end = error.node.start, error.node.end
        quote = " ".join(marks.unmarked(tex[start:end]).split())
        return failed("broken", str(error).replace("{}", f"`{quote}`", 1), start, end)
    except Misfit as error:
        return failed("stale", f"{error}; correct the formula", error.node.start, error.node.end)
    except agreement.Counterexample as error:
        return failed("stale", _refutation(error, claim, name), error.link.at, error.link.end)
    has_a_law = any(node.shows == "∼" for node in tree.walk(formula.tied))
    method = formula_methods.method(trial, claim, is_one_side=is_one_side, has_a_law=has_a_law)
    return Tried(formula_methods.description(claim, name), says, method=method)


def _expanded(claim: Formula | ForAll, macros: Macros) -> Formula | ForAll:
    """A symbol may be spelt with the page's macros, as it is in the formula."""

    def spelt(tex: str) -> str:
        expansion = macros.expand(tex)
        words = expansion.tex.split() if isinstance(expansion, Expansion) else []
        return " ".join(words) or tex

    tables = claim.symbols, claim.where, claim.functions
    spellings = {tex: spelt(tex) for table in tables for tex in table}
    if len(set(spellings.values())) < len(spellings):
        raise Untieable("cannot be tried: a symbol shows the same as another; rename it")
    return dataclasses.replace(
        claim,
        symbols={spellings[tex]: domain for tex, domain in claim.symbols.items()},
        where={spellings[tex]: function for tex, function in claim.where.items()},
        functions={spellings[tex]: function for tex, function in claim.functions.items()},
    )


def _is_one_side(formula: tree.Row, index: int) -> bool:
    """Whether the formula has an inequality outside the tie, and outside any tie around it.

    Raises UnreadTerm unless the tie is a whole term. In `a-[x+1](=f)` the reader sees a − x + 1,
    of which x + 1 is no part.
    """
    top = shown.shown(formula)
    inner_rows = [(node.parts, node.kind == "tie") for node in tree.walk(top) if node.parts]
    for nodes, is_tied in [(top, False), *inner_rows]:
        row = shown.unbroken(nodes)
        for at, node in enumerate(row):
            if node.text != marks.mark(index):
                continue
            inside = [each for each in shown.unbroken(node.parts) if not shown.is_break(each)]
            if not inside:
                continue
            if not whole.is_whole(row[:at], inside, row[at + 1 :]):
                advice = "put it in brackets, or tie more of the line"
                raise UnreadTerm(f"{{}} is no whole term of what the reader sees; {advice}", node)
            around = top if is_tied else (*top, *row)
            return any(shown.relation(each) in ("<", ">", "≤", "≥") for each in around)
    return False


def _refutation(example: agreement.Counterexample, claim: Formula | ForAll, name: str) -> str:
    left, right = example.left, example.right
    at = f"at {example.point}, " if example.point else ""
    at += f"in entry {example.entry}, " if example.entry else ""
    if isinstance(claim, Formula):
        gives = f"{formula_methods.name_of(claim.function) or name} gives {right}"
        return f"{at}the formula is {left}, but {gives}; correct the formula, or mend the code"
    if pairs.UNDEFINED in (left, right):
        fault = f"the {'left' if left == pairs.UNDEFINED else 'right'} side has no real value"
    else:
        fault = f"this step comes to {left} {example.link.relation} {right}, which is false"
    return f"{at}{fault}; correct it, or narrow the ranges"


def _tied_formula(page: Page, index: int) -> _TiedFormula:
    """The tie is in a formula, as in `$[x](=f)$`, or else holds one and no more: `[$x$](=f)`."""
    mark = marks.mark(index)
    alone = f"{mark}{marks.FORMULA}{marks.CLOSE}"
    for passage, expansion in page.formulas:
        wrapped = index in passage.within and any(alone in each.text for each in page.passages)
        if not (wrapped or mark in passage.text):
            continue
        if not isinstance(expansion, Expansion):
            raise Untieable("cannot be tried until its TeX is mended")
        tied = parsed = tree.parse(expansion.tex)
        if not wrapped:
            tied = next((node.parts for node in tree.walk(parsed) if node.text == mark), ())
        if tree.visible(tied):
            return _TiedFormula(passage, expansion, parsed, tied)
    raise Untieable("is for a formula, but the tie's text is not one; write $[…](=name)$")

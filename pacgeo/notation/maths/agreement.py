"""Holding TeX to a `Formula` or a `ForAll`, point by point."""

import itertools
from collections import Counter
from collections.abc import Iterator

from pacgeo.formulas import ForAll, Formula
from pacgeo.notation.maths import pairs, shown, supply, terms, tree
from pacgeo.notation.maths.judge import LinkJudge, Ruling
from pacgeo.notation.maths.pairs import Pair
from pacgeo.notation.maths.reading import conditions, line
from pacgeo.notation.maths.samples import Sample, Sampler
from pacgeo.notation.maths.supply import Indices, Supply
from pacgeo.notation.maths.terms import Link, UnreadTerm
from pacgeo.notation.maths.tree import Node, Row
from pacgeo.notation.maths.working import code, series
from pacgeo.notation.maths.working.errors import Declined, Misfit, OutOfRange, Untried

MAX_NODES = 2000

_AUDITED = 16  # one point in so many
_MAKE_ARRAYS = ("call", "matrix", "identity")


class Counterexample(Exception):
    """The link that fails, where, and what its sides come to there."""

    def __init__(self, link: Link, point: str, left: str, right: str, entry: str = "") -> None:
        self.link, self.point, self.left, self.right, self.entry = link, point, left, right, entry


class Trial:
    """What `row` claims. Reading it raises UnreadTerm or Untried."""

    def __init__(self, row: Row, claim: Formula | ForAll) -> None:
        nodes = _as_printed(row)
        self._sampler = Sampler(claim)
        self._supply = Supply(self._sampler)
        first = self._supply.first()
        read = line.of_statements if isinstance(claim, ForAll) else line.of_formula
        self.links = read(nodes, self._sampler.vocabulary(first))
        everything = terms.walk(*(term for link in self.links for term in link.terms))
        makes_arrays = any(term.operation in _MAKE_ARRAYS for term in everything)
        takes_arrays = any(code.is_array(each.value) for each in first.values())
        self._declared = self._sampler.declared(has_arrays=makes_arrays or takes_arrays)

    def hold(self) -> None:
        """Raise Counterexample, Misfit, UnreadTerm or Untried, unless each link is true."""
        for link in self.links:
            self._hold(link, LinkJudge(link, self._declared))

    def _hold(self, link: Link, judge: LinkJudge) -> None:
        rulings: Counter[Ruling] = Counter()
        refusals: list[Declined] = []
        level = None
        samples = self._supply.for_link(link, judge.evaluator())
        for count, sample in enumerate(samples):
            try:
                ruling, example = self._at(link, judge, sample, audit=count % _AUDITED == 0)
            except Declined as error:
                refusals.append(error)
                continue
            except Misfit as error:
                sizes = self._sampler.describe(sample, with_arrays=False)
                raise Misfit(f"at {sizes}, {error}" if sizes else str(error), error.node) from None
            if example and ruling is Ruling.FAILS:
                raise example
            rulings[ruling] += 1
            level = level or example
        if 2 * len(refusals) > len(samples):
            raise supply.refusing(len(refusals), len(samples), refusals[0])
        if level and rulings[Ruling.LEVEL] == rulings.total():
            raise level  # only the code's rounding would bear the < out
        if 2 * rulings[Ruling.HOLDS] < rulings.total():
            blind = rulings.total() - rulings[Ruling.HOLDS]
            raise Untried(
                f"at {blind} of {len(samples)} points rounding would hide an error, or nothing is "
                "claimed; give the symbols ranges in which the values keep their digits"
            )

    def _at(
        self, link: Link, judge: LinkJudge, sample: Sample, *, audit: bool
    ) -> tuple[Ruling, Counterexample | None]:
        """The ruling for each value of the free indices, taken together."""
        rulings: dict[Ruling, tuple[Indices, Pair]] = {}
        for indices, own in supply.for_each_index(link, judge.evaluator(), sample):
            try:
                ruling, pair = judge.rule(own, indices, audit=audit)
            except OutOfRange as error:
                if error.names.isdisjoint(link.free):
                    raise
                continue  # x_{t+1} = a x_t claims nothing of the last t
            rulings.setdefault(ruling, (indices, pair))
            if ruling is Ruling.FAILS:
                break
        for ruling in (Ruling.FAILS, Ruling.LEVEL):
            if ruling in rulings:
                indices, pair = rulings[ruling]
                first = series.first_index(judge.evaluator(), link.right)
                entry = [*indices.values(), *(each + first for each in pair.place)]
                point = self._sampler.describe(sample)
                left, right = pairs.written(pair.left), pairs.written(pair.right)
                return ruling, Counterexample(link, point, left, right, ", ".join(map(str, entry)))
        return Ruling.HOLDS if Ruling.HOLDS in rulings else Ruling.BLIND, None


def _as_printed(row: Row) -> Row:
    """What the reader sees, without the punctuation around it."""
    if len(list(tree.walk(row))) > MAX_NODES:
        raise Untried(f"the formula is over the limit of {MAX_NODES:,} signs; tie it in parts")
    nodes = shown.unbroken(shown.shown(list(_untied(row))))
    inner = [index for index, node in enumerate(nodes) if not conditions.is_punctuation(node)]
    if not inner:
        raise UnreadTerm("{} is empty", Node("group", "", "", row[0].start, row[-1].end))
    return nodes[inner[0] : inner[-1] + 1]


def _untied(row: Row) -> Iterator[Node]:
    """A number that has a tie of its own is read as it is printed, and three stops as dots."""
    for is_stop, run in itertools.groupby(row, lambda node: node.text == "."):
        nodes = list(run)
        if is_stop and len(nodes) >= 3:
            yield nodes[0]._replace(shows="…", end=nodes[-1].end)
            continue
        for node in nodes:
            parts = tuple(_untied(node.parts))
            yield node._replace(kind="group" if node.kind == "tie" else node.kind, parts=parts)

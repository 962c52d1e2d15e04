"""Holding TeX to a `Formula` or a `ForAll`, point by point."""

import itertools
from collections import Counter
from collections.abc import Iterator

from pacgeo.formulas import ForAll, Formula
from pacgeo.notation.maths import pairs, points, shown, terms, tree
from pacgeo.notation.maths.judge import LinkJudge, Ruling
from pacgeo.notation.maths.pairs import Pair
from pacgeo.notation.maths.points import Indices, PointChooser
from pacgeo.notation.maths.reading import conditions, line
from pacgeo.notation.maths.samples import Sample, Sampler
from pacgeo.notation.maths.terms import Link, UnreadTerm
from pacgeo.notation.maths.tree import Node, Row
from pacgeo.notation.maths.working import code, series
from pacgeo.notation.maths.working.errors import Declined, Misfit, OutOfRange, Untried

MAX_NODES = 2000

_AUDITED = 16  # one point in so many is audited: see `LinkJudge.rule`
_MAKE_ARRAYS = ("call", "matrix", "identity")


class Counterexample(Exception):
    """The link that fails, where, and what its sides come to there."""

    def __init__(self, link: Link, point: str, left: str, right: str, entry: str = "") -> None:
        self.link, self.point, self.left, self.right, self.entry = link, point, left, right, entry


class Trial:
    """A formula, read as the links that it claims. Making one raises UnreadTerm or Untried."""

    def __init__(self, row: Row, claim: Formula | ForAll) -> None:
        nodes = _as_printed(row)
        self._sampler = Sampler(claim)
        self._chooser = PointChooser(self._sampler)
        first = self._chooser.first()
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
        first_level = None  # the first point at which the sides of a < could not be told apart
        samples = self._chooser.for_link(link, judge.evaluator())
        for count, sample in enumerate(samples):
            try:
                ruling, example = self._rule_at(link, judge, sample, audit=count % _AUDITED == 0)
            except Declined as error:
                refusals.append(error)
                continue
            except Misfit as error:
                sizes = self._sampler.describe(sample, with_arrays=False)
                raise Misfit(f"at {sizes}, {error}" if sizes else str(error), error.node) from None
            if example and ruling is Ruling.FAILS:
                raise example
            rulings[ruling] += 1
            first_level = first_level or example
        points.require_most_accepted(refusals, len(samples))
        if first_level and rulings[Ruling.LEVEL] == rulings.total():
            raise first_level  # the sides are level everywhere, so the strict inequality is false
        if 2 * rulings[Ruling.HOLDS] < rulings.total():
            blind = rulings.total() - rulings[Ruling.HOLDS]
            raise Untried(
                f"at {blind} of {len(samples)} points rounding would hide an error, or nothing is "
                "claimed; give the symbols ranges in which the values keep their digits"
            )

    def _rule_at(
        self, link: Link, judge: LinkJudge, sample: Sample, *, audit: bool
    ) -> tuple[Ruling, Counterexample | None]:
        """One ruling for all values of the free indices, with an example if FAILS or LEVEL."""
        first_with: dict[Ruling, tuple[Indices, Pair]] = {}
        for indices, own_sample in points.for_each_index(link, judge.evaluator(), sample):
            try:
                ruling, pair = judge.rule(own_sample, indices, audit=audit)
            except OutOfRange as error:
                if error.names.isdisjoint(link.free):
                    raise
                continue  # x_{t+1} = a x_t claims nothing of the last t
            first_with.setdefault(ruling, (indices, pair))
            if ruling is Ruling.FAILS:
                break
        for ruling in (Ruling.FAILS, Ruling.LEVEL):
            if ruling in first_with:
                indices, pair = first_with[ruling]
                return ruling, self._counterexample(link, judge, sample, indices, pair)
        if Ruling.HOLDS in first_with:
            return Ruling.HOLDS, None
        return Ruling.BLIND, None

    def _counterexample(
        self, link: Link, judge: LinkJudge, sample: Sample, indices: Indices, pair: Pair
    ) -> Counterexample:
        first = series.first_index(judge.evaluator(), link.right)
        entry = [*indices.values(), *(first + offset for offset in pair.place)]
        return Counterexample(
            link,
            point=self._sampler.describe(sample),
            left=pairs.written(pair.left),
            right=pairs.written(pair.right),
            entry=", ".join(map(str, entry)),
        )


def _as_printed(row: Row) -> Row:
    """`row` as the reader sees it, without the punctuation at either end."""
    if len(list(tree.walk(row))) > MAX_NODES:
        raise Untried(f"the formula is over the limit of {MAX_NODES:,} signs; tie it in parts")
    visible = shown.shown(list(_untied(row)))
    nodes = conditions.trimmed(shown.unbroken(visible))
    if not nodes:
        raise UnreadTerm("{} is empty", Node("group", "", "", row[0].start, row[-1].end))
    return nodes


def _untied(row: Row) -> Iterator[Node]:
    """`row` with each inner tie as a plain group, and with three full stops as dots."""
    for is_stop, run in itertools.groupby(row, lambda node: node.text == "."):
        nodes = list(run)
        if is_stop and len(nodes) >= 3:
            yield nodes[0]._replace(shows="…", end=nodes[-1].end)
            continue
        for node in nodes:
            kind = "group" if node.kind == "tie" else node.kind
            yield node._replace(kind=kind, parts=tuple(_untied(node.parts)))

"""Holding TeX to a `Formula` or a `ForAll`, point by point."""

import contextlib
import itertools
import math
import statistics
from collections import Counter
from collections.abc import Iterator

from pacgeo.formulas import ForAll, Formula
from pacgeo.notation.maths import edges, pairs, points, shown, terms, tree
from pacgeo.notation.maths.judge import TOLERANCE, LinkJudge, Ruling
from pacgeo.notation.maths.pairs import LARGEST_FLOAT, Pair
from pacgeo.notation.maths.points import Indices, PointChooser
from pacgeo.notation.maths.reading import conditions, line
from pacgeo.notation.maths.samples import Sampler
from pacgeo.notation.maths.terms import Link, Term, UnreadTerm
from pacgeo.notation.maths.tree import Node, Row
from pacgeo.notation.maths.working import code, series, table
from pacgeo.notation.maths.working.code import Sample
from pacgeo.notation.maths.working.errors import Declined, Misfit, OutOfRange, Untried

MAX_NODES = 2000
EXTRA_WORK = 20_000  # terms and outcomes for a link's edges, and as many again for its search

_AUDITED = 16  # one point in so many is audited: see `LinkJudge.rule`
_MAKE_ARRAYS = ("call", "matrix", "identity")


class Counterexample(Exception):
    """The link that fails, where, and what its sides come to there."""

    def __init__(self, link: Link, point: str, pair: Pair, entry: str) -> None:
        self.link, self.point, self.pair, self.entry = link, point, pair, entry
        self.left, self.right = pairs.written(pair.left), pairs.written(pair.right)


class Trial:
    """A formula, read as the links that it claims. Making one raises UnreadTerm or Untried."""

    def __init__(self, row: Row, claim: Formula | ForAll) -> None:
        nodes = _as_printed(row)
        self.sampler = Sampler(claim)
        self._chooser = PointChooser(self.sampler)
        first = self._first_with_an_outcome(Term("symbol", nodes[0]))
        read = line.of_statements if isinstance(claim, ForAll) else line.of_formula
        self.links = read(nodes, self.sampler.vocabulary(first), claim.tolerance or 0)
        everything = terms.walk(*(term for link in self.links for term in link.terms))
        makes_arrays = any(term.operation in _MAKE_ARRAYS for term in everything)
        named = first.keys() & {*self.sampler.spellings, line.RESULT}
        takes_arrays = any(code.is_array(first[name].value) for name in named)
        self._declared = self.sampler.declared(has_arrays=makes_arrays or takes_arrays)

    def hold(self) -> None:
        """Raise Counterexample, Misfit, UnreadTerm or Untried, unless each link is true."""
        for link in self.links:
            _LinkTrial(link, LinkJudge(link, self._declared), self.sampler, self._chooser).hold()

    def _first_with_an_outcome(self, place: Term) -> Sample:
        """A point with a value for each random symbol, which shows whether that is an array."""
        declared = self.sampler.declared(has_arrays=True)
        evaluator, random_names = table.evaluator_of(declared), declared.chance.sources
        refusal = None
        for each in self._chooser.accepted():
            try:
                return next(points.for_each_outcome(random_names, place, evaluator, each))
            except Declined as error:
                refusal = error
        raise Untried(f"no point can be drawn ({refusal}); narrow the ranges")


class _LinkTrial:
    def __init__(
        self, link: Link, judge: LinkJudge, sampler: Sampler, chooser: PointChooser
    ) -> None:
        self._link, self._judge, self._sampler, self._chooser = link, judge, sampler, chooser
        self._evaluator = judge.evaluator()
        self._outside_chance = terms.to_draw(*link.terms)
        self._margin = -math.inf  # how near the last point came to failing, from -2 to 0
        self._margins: list[tuple[float, Sample]] = []
        self._sizes: list[float] = []  # of the sides, at the points of the spread
        self._seen: set[object] = set()

    def hold(self) -> None:
        samples = self._chooser.for_link(self._link, self._evaluator)
        has_calculus, has_chance = table.has_calculus(self._link), table.has_chance(self._link)
        spread = self._chooser.few(samples) if has_calculus or has_chance else samples
        if has_chance:  # so that too many outcomes are refused at once
            with contextlib.suppress(Declined, Misfit):
                self._rule_at(spread[-1], audit=False)
        self._hold_at_the_spread(spread)
        if has_calculus:  # a derivative at a kink would be a false alarm
            return
        drawn = list(map(self._sampler.as_drawn, samples))
        limit = self._evaluator.work + EXTRA_WORK
        left_out = drawn if has_chance else []  # the spread took only a few of them
        for each in itertools.chain(edges.of(self._link, self._sampler, drawn), left_out):
            if self._hold_at_an_edge(each, samples[0], limit) is None:
                break
        if self._link.is_inequality:
            limit = self._evaluator.work + EXTRA_WORK
            edges.search(
                self._sampler, self._margins, lambda x: self._hold_at_an_edge(x, samples[0], limit)
            )

    def _hold_at_the_spread(self, samples: list[Sample]) -> None:
        rulings: Counter[Ruling] = Counter()
        refusals: list[Declined] = []
        first_level = None  # the first point at which the sides of a < could not be told apart
        for count, sample in enumerate(samples):
            try:
                ruling, example = self._rule_at(sample, audit=count % _AUDITED == 0)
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
            self._sizes += [min(pair.size, LARGEST_FLOAT) for pair in self._judge.in_floats[:1]]
            self._sampler.is_new(sample, self._seen)  # so that no edge repeats it
            self._margins.append((self._margin, self._sampler.as_drawn(sample)))
        points.require_most_accepted(refusals, len(samples))
        if first_level and rulings[Ruling.LEVEL] == rulings.total():
            raise first_level  # the sides are level everywhere, so the strict inequality is false
        if 2 * rulings[Ruling.HOLDS] < rulings.total():
            blind = rulings.total() - rulings[Ruling.HOLDS]
            raise Untried(
                f"at {blind} of {len(samples)} points rounding would hide an error, or nothing is "
                "claimed; give the symbols ranges in which the values keep their digits"
            )

    def _hold_at_an_edge(self, drawn: Sample, like: Sample, limit: int) -> float | None:
        """The margin there, or None once the work has passed `limit`.

        A formula may lack a value at an edge: nobody who writes sin x / x means it of x = 0.
        """
        if self._evaluator.work > limit:
            return None
        try:
            is_new = self._sampler.is_new(drawn, self._seen)
            sample = is_new and self._chooser.admitted(drawn, self._link, self._evaluator, like)
            if not sample:
                return -math.inf
            ruling, example = self._rule_at(sample, audit=False)
        except (Declined, Untried, UnreadTerm, Misfit):
            return -math.inf
        if example and ruling is Ruling.FAILS and not self._is_excused(example.pair):
            raise example
        self._margins.append((self._margin, self._sampler.as_drawn(sample)))
        return self._margin

    def _is_excused(self, pair: Pair) -> bool:
        """At an edge the value is often 0, and a solver errs there as much as anywhere."""
        if pair.left is None or pair.right is None:
            return True
        usual = statistics.median(self._sizes or [0])
        allowed = self._link.tolerance if line.RESULT in terms.names(self._link.right) else 0
        share = allowed or TOLERANCE
        return not self._judge.is_exact and pair.excess(self._link) <= share * usual

    def _rule_at(self, sample: Sample, *, audit: bool) -> tuple[Ruling, Counterexample | None]:
        """One ruling for all outcomes and free indices, with an example if FAILS or LEVEL."""
        link, first_with = self._link, dict[Ruling, tuple[Sample, Indices, Pair]]()
        self._margin = -math.inf
        for indices, own_sample in self._instances(sample):
            try:
                ruling, pair = self._judge.rule(own_sample, indices, audit=audit)
            except OutOfRange as error:
                if error.names.isdisjoint(link.free):
                    raise
                continue  # x_{t+1} = a x_t claims nothing of the last t
            if link.is_inequality:
                sides = (each for each in self._judge.in_floats if each.size)
                margins = (each.excess(link) / each.size for each in sides)
                self._margin = max([self._margin, *margins])
            first_with.setdefault(ruling, (own_sample, indices, pair))
            if ruling is Ruling.FAILS:
                break
        ruling = max(first_with, default=Ruling.BLIND)
        if ruling in (Ruling.FAILS, Ruling.LEVEL):
            return ruling, self._counterexample(*first_with[ruling])
        return ruling, None

    def _instances(self, sample: Sample) -> Iterator[tuple[Indices, Sample]]:
        link, evaluator = self._link, self._evaluator
        for outcome in points.for_each_outcome(self._outside_chance, link.left, evaluator, sample):
            yield from points.for_each_index(link, evaluator, outcome)

    def _counterexample(self, sample: Sample, indices: Indices, pair: Pair) -> Counterexample:
        first = series.first_index(self._evaluator, self._link.right)
        entry = [*indices.values(), *(first + offset for offset in pair.place)]
        point = self._sampler.describe(sample)
        return Counterexample(self._link, point, pair, entry=", ".join(map(str, entry)))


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

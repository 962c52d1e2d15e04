"""Holding TeX to a `Formula` or a `ForAll`, point by point."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from fractions import Fraction

from pacgeo.formulas import POINTS, ForAll, Formula
from pacgeo.notation.maths import shown, terms, tree
from pacgeo.notation.maths.judge import Indices, Judge, Pair, Ruling, has_calculus
from pacgeo.notation.maths.reading import conditions, line
from pacgeo.notation.maths.reading.line import RESULT
from pacgeo.notation.maths.samples import Sample, Sampler
from pacgeo.notation.maths.terms import Link, Term, UnreadTerm
from pacgeo.notation.maths.tree import Node, Row
from pacgeo.notation.maths.working import code, series, table
from pacgeo.notation.maths.working.errors import Misfit, OutOfRange, Refused, Untried
from pacgeo.notation.maths.working.evaluator import Evaluator
from pacgeo.notation.maths.working.scalars import Scalar

MAX_NODES = 2000
UNDEFINED = "undefined"
POINTS_WITH_CALCULUS = 16

_DRAWS = 16  # of a whole set of points, in search of those that the conditions let through
_AUDITED = 16  # one point in so many


class Counterexample(Exception):
    """The link that fails, where, and what its sides come to there."""

    def __init__(self, link: Link, point: str, left: str, right: str, entry: str = "") -> None:
        self.link, self.point, self.left, self.right, self.entry = link, point, left, right, entry


class Trial:
    """What `row` claims. Reading it raises UnreadTerm or Untried."""

    def __init__(self, row: Row, claim: Formula | ForAll) -> None:
        if len(list(tree.walk(row))) > MAX_NODES:
            raise Untried(f"the formula is over the limit of {MAX_NODES:,} signs; tie it in parts")
        nodes = shown.unbroken(shown.shown(list(_untied(row))))
        inner = [index for index, node in enumerate(nodes) if not conditions.is_punctuation(node)]
        if not inner:
            raise UnreadTerm("{} is empty", Node("group", "", "", row[0].start, row[-1].end))
        self._sampler = Sampler(claim)
        self._completed: dict[int, Sample | Refused] = {}
        self._drawn: list[Sample] = []
        self._more = (each for seed in range(_DRAWS) for each in self._sampler.drawn(seed))
        vocabulary = self._sampler.vocabulary(first := self._first_sample())
        read = line.of_statements if isinstance(claim, ForAll) else line.of_formula
        self.links = read(nodes[inner[0] : inner[-1] + 1], vocabulary)
        everything = terms.walk(*(term for link in self.links for term in link.terms))
        has_arrays = any(code.is_array(each.value) for each in first.values()) or any(
            table.needs_arrays(term.operation) or term.operation == "call" for term in everything
        )
        self._declared = self._sampler.declared(has_arrays=has_arrays)

    @property
    def meaning(self) -> str:
        """What the links say, spelt the same whatever their layout and their symbols' names."""
        return "; ".join(
            " if ".join(
                [
                    f"{_spelt(link.left)} {link.relation} {_spelt(link.right)}",
                    *map(_spelt, link.conditions),
                ]
            )
            for link in self.links
        )

    def hold(self) -> None:
        """Raise Counterexample, Misfit, UnreadTerm or Untried, unless each link is true."""
        for link in self.links:
            judge = Judge(link, self._declared)
            rulings: Counter[Ruling | None] = Counter()
            level = refusal = None
            for count, sample in enumerate(self._samples(link, judge.evaluator())):
                try:
                    ruling, example = self._at(link, judge, sample, audit=count % _AUDITED == 0)
                except Refused as error:
                    ruling, example, refusal = None, None, error
                except Misfit as error:
                    raise Misfit(
                        f"at {self._sampler.describe(sample)}, {error}", error.node
                    ) from None
                if example and ruling is Ruling.FAILS:
                    raise example
                rulings[ruling] += 1
                level = level or example
            if level and rulings[Ruling.LEVEL] == rulings.total() - rulings[None]:
                raise level  # only the code's rounding would bear the < out
            _require_enough(rulings, refusal)

    def _at(
        self, link: Link, judge: Judge, sample: Sample, *, audit: bool
    ) -> tuple[Ruling, Counterexample | None]:
        """The ruling for each value of the free indices, taken together."""
        rulings: dict[Ruling, tuple[Indices, Pair]] = {}
        for indices, own in _for_each(link, judge.evaluator(), sample):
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
                indices, (left, right, place) = rulings[ruling]
                first = series.first_index(judge.evaluator(), link.right)
                entry = ", ".join(map(str, [*indices.values(), *(each + first for each in place)]))
                point = self._sampler.describe(sample)
                return ruling, Counterexample(link, point, _show(left), _show(right), entry)
        return Ruling.HOLDS if Ruling.HOLDS in rulings else Ruling.BLIND, None

    def _sample(self, number: int) -> Sample | None:
        """Each is drawn once for all the links."""
        self._drawn += itertools.islice(self._more, max(number + 1 - len(self._drawn), 0))
        return self._drawn[number] if number < len(self._drawn) else None

    def _complete(self, number: int) -> Sample | Refused:
        if number not in self._completed:
            sample = self._drawn[number]
            try:
                shaped = self._sampler.shaped(sample) if self._sampler.arrays else sample
                self._completed[number] = self._sampler.completed(shaped)
            except Refused as error:
                self._completed[number] = error
        return self._completed[number]

    def _first_sample(self) -> Sample:
        refusals = []
        while len(refusals) < POINTS and self._sample(len(refusals)) is not None:
            if isinstance(sample := self._complete(len(refusals)), dict):
                return sample
            refusals.append(sample)
        raise _refusing(len(refusals), len(refusals), refusals[0])

    def _samples(self, link: Link, evaluator: Evaluator) -> list[Sample]:
        """Those that the link's conditions let through and the code takes, the simplest first."""
        tests = [each for each in link.conditions if terms.unbound(each).isdisjoint(link.free)]
        wanted = POINTS_WITH_CALCULUS if has_calculus(link) else POINTS
        taken, refusals, seen = [], [], set()
        for number in range(POINTS * _DRAWS if tests else POINTS):
            drawn = self._sample(number)
            if drawn is None or len(taken) + len(refusals) == POINTS:
                break
            if not self._sampler.arrays and (key := tuple(drawn.values())) in seen:
                continue
            seen.add(() if self._sampler.arrays else key)
            sample = self._complete(number)
            if _passes(tests, evaluator, sample if isinstance(sample, dict) else drawn):
                (taken if isinstance(sample, dict) else refusals).append(sample)
        if tests and not (taken or refusals):
            raise UnreadTerm("no point within the ranges meets the condition {}", tests[0].node)
        if 2 * len(refusals) > len(taken) + len(refusals):
            raise _refusing(len(refusals), len(taken) + len(refusals), refusals[0])
        taken = _in_their_precision(sorted(taken, key=_bulk))
        # Evenly from the simplest to the largest.
        spaced = (round(each * (len(taken) - 1) / (wanted - 1)) for each in range(wanted))
        return [taken[index] for index in dict.fromkeys(spaced)]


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


def _passes(
    tests: list[Term], evaluator: Evaluator, sample: Sample, indices: Indices | None = None
) -> bool:
    point = evaluator.point(sample) | dict(indices or {}) if tests else {}
    try:
        return all(evaluator.compile(test)(point) for test in tests)
    except KeyError:  # it needs the code, which refused the point
        return True
    except UnreadTerm:
        raise
    except (ArithmeticError, ValueError, Refused):
        return False


def _for_each(link: Link, evaluator: Evaluator, sample: Sample) -> Iterator[tuple[Indices, Sample]]:
    """Each value of the free indices, with the entry of a Formula's result that goes with it."""
    if not link.free:
        yield {}, sample
        return
    point = evaluator.point(sample)
    ranges = [series.along(evaluator, name, link.left, link.right)(point) for name in link.free]
    result, shape = sample.get(RESULT), tuple(map(len, ranges))
    if result and getattr(result.value, "shape", ())[: len(shape)] != shape:
        from pacgeo.notation.maths.working.arrays import describe

        counts = "×".join(map(str, shape))
        message = f"the formula has {counts} entries, but the code gives {describe(result.value)}"
        raise Misfit(message, link.left.node._replace(start=link.at, end=link.end))
    tests = [each for each in link.conditions if not terms.unbound(each).isdisjoint(link.free)]
    for values in itertools.product(*ranges):
        indices = dict(zip(link.free, values, strict=True))
        if _passes(tests, evaluator, sample, indices):
            place = tuple(value - each.start for value, each in zip(values, ranges, strict=True))
            own = {RESULT: result._replace(value=result.value[place])} if result else {}
            yield indices, sample | own


def _bulk(sample: Sample) -> tuple[int, int]:
    values = [each.value for name, each in sample.items() if name != RESULT]
    wholes = sum(abs(value) for value in values if isinstance(value, int))
    return sum(getattr(value, "size", 1) for value in values), wholes


def _in_their_precision(samples: list[Sample]) -> list[Sample]:
    singles = [
        name
        for name, each in samples[0].items()
        if each.rounding and code.look_single([sample[name].value for sample in samples])
    ]
    return [
        sample
        | {
            name: sample[name]._replace(rounding=max(sample[name].rounding, code.SINGLE))
            for name in singles
        }
        for sample in samples
    ]


def _require_enough(rulings: Counter[Ruling | None], refusal: Refused | None) -> None:
    total = rulings.total()
    if refusal and 2 * rulings[None] > total:
        raise _refusing(rulings[None], total, refusal)
    if 2 * rulings[Ruling.HOLDS] < total - rulings[None]:
        blind = total - rulings[None] - rulings[Ruling.HOLDS]
        raise Untried(
            f"at {blind} of {total} points rounding would hide an error, or nothing is claimed; "
            "give the symbols ranges in which the values keep their digits"
        )


def _refusing(count: int, total: int, first: Refused) -> Untried:
    return Untried(
        f"the code refuses {count} of {total} points ({first}); "
        "give the symbols ranges that it accepts"
    )


def _show(value: Scalar | None) -> str:
    if value is None:
        return UNDEFINED
    if isinstance(value, int):
        return str(value) if abs(value) < 10**24 else f"{Decimal(value):.24g}"
    text = f"{value:.12g}" if isinstance(value, float) else value.context.nstr(value, 12)
    return re.sub(r"\.0(?=e|$)", "", text)


def _spelt(term: Term) -> str:
    if term.operation == "number":
        return str(Fraction(term.node.text.replace("{,}", "").replace(",", "")))
    operands = ", ".join(map(_spelt, term.operands))
    if term.operation in ("symbol", *terms.BRACKETS):
        return term.name or operands
    operation = {"times": "*", "frac": "/", "ln": "log"}.get(term.operation, term.operation)
    named = term.name if term.operation in ("call", "compare", "norm") else ""
    return f"{operation}{named}({operands})"

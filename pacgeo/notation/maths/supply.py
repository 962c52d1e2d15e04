"""Choosing the points for each link, of those that its conditions and the author's code allow."""

import itertools
from collections.abc import Iterator, Mapping

from pacgeo.formulas import POINTS
from pacgeo.notation.maths import terms
from pacgeo.notation.maths.reading.line import RESULT
from pacgeo.notation.maths.samples import Sample, Sampler
from pacgeo.notation.maths.terms import Link, Term, UnreadTerm
from pacgeo.notation.maths.working import code, series, table
from pacgeo.notation.maths.working.errors import Declined, Misfit, Untried
from pacgeo.notation.maths.working.evaluator import Evaluator

FEW_POINTS = 16  # with calculus, which is slow, or with arrays alone, whose entries are many

_DRAWS = 16  # of a whole set of points, in search of those that the conditions let through

Indices = Mapping[str, int]  # the value of each free one


class Supply:
    """Each point is drawn, and given to the author's code, once for all the links."""

    def __init__(self, sampler: Sampler) -> None:
        self._sampler = sampler
        self._more = (each for seed in range(_DRAWS) for each in sampler.drawn(seed))
        self._known: list[tuple[Sample, Sample | Declined]] = []

    def first(self) -> Sample:
        """Any that the code takes, to show what is an array."""
        refusals: list[Declined] = []
        for _, sample in itertools.islice(self._all(), POINTS):
            if not isinstance(sample, Declined):
                return sample
            refusals.append(sample)
        raise refusing(len(refusals), len(refusals), refusals[0])

    def for_link(self, link: Link, evaluator: Evaluator) -> list[Sample]:
        """The simplest come first, so that a counterexample is small."""
        tests = [each for each in link.conditions if terms.unbound(each).isdisjoint(link.free)]
        has_numbers = len(self._sampler.arrays) < len(self._sampler.domains)
        wanted = POINTS if has_numbers else FEW_POINTS
        allowed = list(itertools.islice(self._meeting(tests, evaluator), wanted))
        if not allowed:
            raise UnreadTerm("no point within the ranges meets the condition {}", tests[0].node)
        refusals = [each for each in allowed if isinstance(each, Declined)]
        if 2 * len(refusals) > len(allowed):
            raise refusing(len(refusals), len(allowed), refusals[0])
        taken = sorted((each for each in allowed if not isinstance(each, Declined)), key=_bulk)
        taken = _in_their_precision(taken)
        return _evenly(taken, FEW_POINTS) if table.has_calculus(link) else taken

    def _meeting(self, tests: list[Term], evaluator: Evaluator) -> Iterator[Sample | Declined]:
        seen = set()
        for drawn, sample in itertools.islice(self._all(), None if tests else POINTS):
            if not self._sampler.arrays:
                if (numbers := tuple(drawn.values())) in seen:
                    continue
                seen.add(numbers)
            if _passes(tests, evaluator, drawn if isinstance(sample, Declined) else sample, {}):
                yield sample

    def _all(self) -> Iterator[tuple[Sample, Sample | Declined]]:
        """Each as it was drawn, and with what the code made of it."""
        for number in itertools.count():
            if number == len(self._known):
                if (drawn := next(self._more, None)) is None:
                    return
                self._known.append((drawn, self._complete(drawn)))
            yield self._known[number]

    def _complete(self, drawn: Sample) -> Sample | Declined:
        try:
            shaped = self._sampler.shaped(drawn) if self._sampler.arrays else drawn
            return self._sampler.completed(shaped)
        except Declined as error:
            return error


def for_each_index(
    link: Link, evaluator: Evaluator, sample: Sample
) -> Iterator[tuple[Indices, Sample]]:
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
        raise Misfit(message, link.node)
    tests = [each for each in link.conditions if not terms.unbound(each).isdisjoint(link.free)]
    for values in itertools.product(*ranges):
        indices = dict(zip(link.free, values, strict=True))
        if _passes(tests, evaluator, sample, indices):
            place = tuple(value - each.start for value, each in zip(values, ranges, strict=True))
            entry = {RESULT: result._replace(value=result.value[place])} if result else {}
            yield indices, sample | entry


def refusing(count: int, total: int, first: Declined) -> Untried:
    return Untried(
        f"the code refuses {count} of {total} points ({first}); "
        "give the symbols ranges that it accepts"
    )


def _passes(tests: list[Term], evaluator: Evaluator, sample: Sample, indices: Indices) -> bool:
    if not tests:
        return True
    point = evaluator.point(sample) | dict(indices)
    try:
        return all(evaluator.test(test, point) for test in tests)
    except KeyError:  # it needs the code, which refused the point
        return True
    except UnreadTerm:
        raise
    except (ArithmeticError, ValueError, Declined):
        return False


def _bulk(sample: Sample) -> tuple[int, int]:
    values = [each.value for name, each in sample.items() if name != RESULT]
    entries = sum(getattr(value, "size", 1) for value in values)
    return entries, sum(abs(value) for value in values if isinstance(value, int))


def _evenly(samples: list[Sample], count: int) -> list[Sample]:
    """Up to `count` of them, from the first to the last."""
    indices = (round(each * (len(samples) - 1) / (count - 1)) for each in range(count))
    return [samples[index] for index in dict.fromkeys(indices)]


def _in_their_precision(samples: list[Sample]) -> list[Sample]:
    """Only all the points together show that a function works in single precision."""
    samples = [dict(sample) for sample in samples]
    for name, given in list(samples[0].items()):
        if given.rounding and code.look_single([sample[name].value for sample in samples]):
            for sample in samples:
                rounding = max(sample[name].rounding, code.SINGLE)
                sample[name] = sample[name]._replace(rounding=rounding)
    return samples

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

_DRAWS = 16  # how many sets of points may be drawn, to find enough that meet the conditions

Indices = Mapping[str, int]  # the value of each free index


class PointChooser:
    """Each point is drawn, and given to the author's code, once for all the links."""

    def __init__(self, sampler: Sampler) -> None:
        self._sampler = sampler
        self._more = (each for seed in range(_DRAWS) for each in sampler.drawn(seed))
        self._known: list[tuple[Sample, Sample | Declined]] = []

    def first(self) -> Sample:
        """The first sample that the author's code accepts, which shows what is an array."""
        refusals: list[Declined] = []
        for _, sample in itertools.islice(self._all(), POINTS):
            if not isinstance(sample, Declined):
                return sample
            refusals.append(sample)
        raise _too_many(refusals, len(refusals))

    def for_link(self, link: Link, evaluator: Evaluator) -> list[Sample]:
        """The samples for `link`. The simplest come first, so that a counterexample is small."""
        tests = [each for each in link.conditions if not _is_on_an_index(each, link)]
        has_numbers = len(self._sampler.arrays) < len(self._sampler.domains)
        wanted = POINTS if has_numbers else FEW_POINTS
        allowed = list(itertools.islice(self._meeting(tests, evaluator), wanted))
        if not allowed:
            raise UnreadTerm("no point within the ranges meets the condition {}", tests[0].node)
        refusals = [each for each in allowed if isinstance(each, Declined)]
        require_most_accepted(refusals, len(allowed))
        accepted = [each for each in allowed if not isinstance(each, Declined)]
        accepted = _in_their_precision(sorted(accepted, key=_bulk))
        return _evenly(accepted, FEW_POINTS) if table.has_calculus(link) else accepted

    def _meeting(self, tests: list[Term], evaluator: Evaluator) -> Iterator[Sample | Declined]:
        """The sample, or the code's refusal, at each distinct point that passes `tests`."""
        seen = set()
        for drawn, sample in itertools.islice(self._all(), None if tests else POINTS):
            if not self._sampler.arrays:
                numbers = tuple(drawn.values())
                if numbers in seen:
                    continue
                seen.add(numbers)
            known = drawn if isinstance(sample, Declined) else sample
            if _passes(tests, evaluator, known, {}):
                yield sample

    def _all(self) -> Iterator[tuple[Sample, Sample | Declined]]:
        """Each point as drawn, and as the code completed it. More are drawn only when needed."""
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
    result = sample.get(RESULT)
    if result:
        _require_shape(result.value, tuple(map(len, ranges)), link)
    tests = [each for each in link.conditions if _is_on_an_index(each, link)]
    for values in itertools.product(*ranges):
        indices = dict(zip(link.free, values, strict=True))
        if not _passes(tests, evaluator, sample, indices):
            continue
        if result:
            place = tuple(value - each.start for value, each in zip(values, ranges, strict=True))
            yield indices, sample | {RESULT: result._replace(value=result.value[place])}
        else:
            yield indices, sample


def require_most_accepted(refusals: list[Declined], total: int) -> None:
    """Raise Untried if the author's code has refused more than half of `total` points."""
    if 2 * len(refusals) > total:
        raise _too_many(refusals, total)


def _too_many(refusals: list[Declined], total: int) -> Untried:
    return Untried(
        f"the code refuses {len(refusals)} of {total} points ({refusals[0]}); "
        "give the symbols ranges that it accepts"
    )


def _require_shape(result: code.Amount, shape: tuple[int, ...], link: Link) -> None:
    """Raise Misfit unless the first axes of the code's `result` have `shape`."""
    if getattr(result, "shape", ())[: len(shape)] != shape:
        from pacgeo.notation.maths.working.arrays import describe

        counts = "×".join(map(str, shape))
        message = f"the formula has {counts} entries, but the code gives {describe(result)}"
        raise Misfit(message, link.node)


def _is_on_an_index(condition: Term, link: Link) -> bool:
    """Whether `condition` chooses among the values of a free index, and not among the points."""
    return not terms.unbound(condition).isdisjoint(link.free)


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
    """How hard a sample is to try by hand: its count of entries, and then its whole numbers."""
    values = [each.value for name, each in sample.items() if name != RESULT]
    entries = sum(getattr(value, "size", 1) for value in values)
    return entries, sum(abs(value) for value in values if isinstance(value, int))


def _evenly(samples: list[Sample], count: int) -> list[Sample]:
    """Up to `count` of `samples`, evenly spaced from the first to the last."""
    indices = (round(each * (len(samples) - 1) / (count - 1)) for each in range(count))
    return [samples[index] for index in dict.fromkeys(indices)]


def _in_their_precision(samples: list[Sample]) -> list[Sample]:
    """`samples`, with the rounding of single precision on each value that seems to have it.

    One float may fit single precision by chance, so only all the points together can show this.
    """
    samples = [dict(sample) for sample in samples]
    for name, given in list(samples[0].items()):
        if given.rounding and code.look_single([sample[name].value for sample in samples]):
            for sample in samples:
                rounding = max(sample[name].rounding, code.SINGLE)
                sample[name] = sample[name]._replace(rounding=rounding)
    return samples

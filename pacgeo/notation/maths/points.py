"""Choosing the points for each link, of those that its conditions and the author's code allow."""

import itertools
import random
from collections.abc import Collection, Iterator, Mapping

from pacgeo.notation.maths import terms
from pacgeo.notation.maths.ranges import POINTS, SMALLEST
from pacgeo.notation.maths.reading.line import RESULT
from pacgeo.notation.maths.samples import Sampler
from pacgeo.notation.maths.terms import Link, Term, UnreadTerm
from pacgeo.notation.maths.working import code, series
from pacgeo.notation.maths.working.code import Given, Sample
from pacgeo.notation.maths.working.errors import Declined, Misfit, Untried
from pacgeo.notation.maths.working.evaluator import Evaluator

# Enough for calculus or chance, which are slow, or for arrays alone, whose entries are many.
FEW_POINTS = 16

_DRAWS = 16  # how many sets of points may be drawn, to find enough that meet the conditions

Indices = Mapping[str, int]  # the value of each free index
_Point = tuple[Sample, Sample | Declined]  # as it was drawn, and as the code completed it


class PointChooser:
    """Each point is drawn, and given to the author's code, once for all the links."""

    def __init__(self, sampler: Sampler) -> None:
        self._sampler = sampler
        self._rng = random.Random(0)
        drawn = (each for seed in range(_DRAWS) for each in sampler.drawn(seed))
        self._points: Iterator[_Point] = ((each, self._complete(each)) for each in drawn)

    def accepted(self) -> Iterator[Sample]:
        """The samples that the author's code accepts. Raises Untried if there is none."""
        refusals: list[Declined] = []
        has_accepted = False
        for _, sample in itertools.islice(self._all(), POINTS):
            if isinstance(sample, Declined):
                refusals.append(sample)
            else:
                has_accepted = True
                yield sample
        if not has_accepted:
            require_most_accepted(refusals, len(refusals))

    def for_link(self, link: Link, evaluator: Evaluator) -> list[Sample]:
        """The samples for `link`. The simplest come first, so that a counterexample is small."""
        tests = [each for each in link.conditions if not _is_on_an_index(each, link)]
        wanted = POINTS if self._sampler.numbers or self._sampler.random else FEW_POINTS
        allowed = list(itertools.islice(self._meeting(tests, evaluator), wanted))
        if not allowed:
            raise UnreadTerm("no point within the ranges meets the condition {}", tests[0].node)
        refusals = [each for each in allowed if isinstance(each, Declined)]
        require_most_accepted(refusals, len(allowed))
        accepted = [each for each in allowed if not isinstance(each, Declined)]
        return _in_their_precision(sorted(accepted, key=_bulk))

    def admitted(
        self, drawn: Sample, link: Link, evaluator: Evaluator, like: Sample
    ) -> Sample | None:
        """One more sample, if the conditions allow it. Its floats are as rough as in `like`."""
        sample = self._sampler.completed(self._sampler.with_arrays(drawn, self._rng))
        tests = [each for each in link.conditions if not _is_on_an_index(each, link)]
        if not _passes(tests, evaluator, sample, {}):
            return None
        rough = {name: each for name, each in like.items() if each.rounding > code.DOUBLE}
        return sample | {n: sample[n]._replace(rounding=each.rounding) for n, each in rough.items()}

    def few(self, samples: list[Sample]) -> list[Sample]:
        """Some that are evenly spaced from the first to the last, and each range's smallest."""
        last = len(samples) - 1
        kept = {round(each * last / (FEW_POINTS - 1)) for each in range(FEW_POINTS)}
        for name, domain in self._sampler.numbers.items():
            if not isinstance(domain, tuple):
                places = {samples[at][name].value: at for at in range(last, -1, -1)}
                kept |= {places[value] for value in sorted(places)[:SMALLEST]}
        return [samples[at] for at in sorted(kept)]

    def _meeting(self, tests: list[Term], evaluator: Evaluator) -> Iterator[Sample | Declined]:
        """The sample, or the code's refusal, at each distinct point that passes `tests`."""
        seen: set[object] = set()
        for drawn, sample in itertools.islice(self._all(), None if tests else POINTS):
            known = drawn if isinstance(sample, Declined) else sample
            if self._sampler.is_new(drawn, seen) and _passes(tests, evaluator, known, {}):
                yield sample

    def _all(self) -> Iterator[_Point]:
        """Each point, from the first. More are drawn only when needed."""
        self._points, points = itertools.tee(self._points)
        return points

    def _complete(self, drawn: Sample) -> Sample | Declined:
        try:
            return self._sampler.completed(drawn)
        except Declined as error:
            return error


def for_each_outcome(
    names: Collection[str], place: Term, evaluator: Evaluator, sample: Sample
) -> Iterator[Sample]:
    """`sample` with each outcome of the random symbols among `names`."""
    random_names = evaluator.declared.chance.sources.keys()
    if random_names.isdisjoint(names):
        yield sample
        return
    from pacgeo.notation.maths.working.outcomes import Outcomes  # which imports numpy

    statistics = evaluator.declared.chance.statistics
    for point in Outcomes(evaluator, place, random_names & names).each(evaluator.point(sample)):
        yield sample | {
            name: Given(point[name], code.DOUBLE if name in statistics else 0)
            for name in random_names & point.keys()
        }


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
        raise Untried(
            f"the code refuses {len(refusals)} of {total} points ({refusals[0]}); "
            "give the symbols ranges that it accepts"
        )


def _require_shape(result: code.Amount, shape: tuple[int, ...], link: Link) -> None:
    """Raise Misfit unless the first axes of the code's `result` have `shape`."""
    if getattr(result, "shape", ())[: len(shape)] != shape:
        counts = "×".join(map(str, shape))
        message = f"the formula has {counts} entries, but the code gives {code.describe(result)}"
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
    except (ArithmeticError, ValueError, Declined):
        return False


def _bulk(sample: Sample) -> tuple[int, int]:
    """How hard a sample is to try by hand: its count of entries, and then its whole numbers."""
    values = [each.value for name, each in sample.items() if name != RESULT]
    entries = sum(getattr(value, "size", 1) for value in values)
    return entries, sum(abs(value) for value in values if isinstance(value, int))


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

"""More points than a spread would give: the edges, and the way to an inequality's worst point."""

import itertools
import random
import time
from collections.abc import Callable, Iterator, Sequence

from pacgeo.notation.maths import ranges, terms
from pacgeo.notation.maths.samples import SIZES, Sampler
from pacgeo.notation.maths.terms import Link
from pacgeo.notation.maths.working import code
from pacgeo.notation.maths.working.code import Given, Sample
from pacgeo.notation.maths.working.errors import Declined, Untried

STEPS = 128  # of a search

_TIGHT = -0.02  # a margin that a true bound has where it is trivial, as at t = 0
_JUST_UNDER_A_HALF = 0.499
_MOST_CORNERS = 32
_MOST_PRINTED = 8
_GROWING = (6, 7, 9, 12, 16, 22, 30)
_SLOW = 0.02  # seconds of the author's code, past which a size grows no more


def of(link: Link, sampler: Sampler, drawn: Sequence[Sample]) -> Iterator[Sample]:
    """The edges of `link`. Each is one of the `drawn` points, taken in turn, with a change."""
    bases = itertools.cycle(drawn)
    if sampler.random and link.is_inequality:
        yield from _under_a_half(sampler, drawn)
    for change in _of_numbers(link, sampler, drawn):
        yield next(bases) | {name: code.member(value) for name, value in change.items()}
    if link.is_inequality:  # on an equation, a tie or a singular matrix is a false alarm
        for base in drawn[:: max(1, len(drawn) // 3)]:
            yield from _of_arrays(sampler, base)
    for name, sizes in sampler.sizes.items():
        if sizes == SIZES:
            yield _grown(sampler, name, drawn[0])


def search(
    sampler: Sampler, tried: list[tuple[float, Sample]], margin: Callable[[Sample], float | None]
) -> None:
    """Step from the points with the greatest margins to greater ones, until `margin` gives None."""
    rng = random.Random(0)
    ranked = sorted(tried, key=lambda each: -each[0])
    loose = [each for each in ranked[1:] if each[0] < _TIGHT]
    walkers = ranked[:1] + loose[:3]
    for step in range(STEPS if walkers else 0):
        best, sample = walkers[step % len(walkers)]
        moved = _moved(sampler, sample, rng)
        if (found := margin(moved)) is None:
            return
        if found >= best:
            walkers[step % len(walkers)] = found, moved


def _of_numbers(
    link: Link, sampler: Sampler, drawn: Sequence[Sample]
) -> Iterator[dict[str, float]]:
    domains = sampler.numbers
    numbers = (each for each in terms.walk(*link.terms) if each.operation == "number")
    printed = list(dict.fromkeys(float(terms.digits(each)) for each in numbers))[:_MOST_PRINTED]
    edges = {name: ranges.edges(domain, printed) for name, domain in domains.items()}
    yield from ({name: value} for name, values in edges.items() for value in values)
    for (one, other), base in zip(itertools.permutations(domains, 2), itertools.cycle(drawn)):
        value = base[one].value
        if (equal := ranges.member(domains[other], value)) is not None:
            yield {one: value, other: equal}
    if len(domains) > 1:
        for value in (0, 1):
            members = {name: ranges.member(domain, value) for name, domain in domains.items()}
            yield {name: each for name, each in members.items() if each is not None}
        ends, rng = [ranges.ends(domain) for domain in domains.values()], random.Random(0)
        corners = 2 ** len(ends)
        others = (rng.randrange(corners) for _ in range(_MOST_CORNERS - 2))
        for corner in range(corners) if corners <= _MOST_CORNERS else (0, corners - 1, *others):
            yield {name: ends[at][corner >> at & 1] for at, name in enumerate(domains)}


def _under_a_half(sampler: Sampler, drawn: Sequence[Sample]) -> Iterator[Sample]:
    """A tail probability may jump at ½, as a coin's does, and a bound is tightest just before."""
    for base in drawn[:: max(1, len(drawn) // 12)]:
        for name, domain in sampler.numbers.items():
            if isinstance(domain, tuple) and ranges.member(domain, _JUST_UNDER_A_HALF):
                yield base | {name: code.member(_JUST_UNDER_A_HALF)}


def _of_arrays(sampler: Sampler, base: Sample) -> Iterator[Sample]:
    """Arrays that are constant, and arrays that are equal."""
    constant = {}
    for name, declared in sampler.arrays.items():
        array = base[name].value
        for value in (*ranges.edges(declared.of, ()), array.flat[0]):
            constant[name] = code.array_of([value] * array.size, array.shape)
            yield base | {name: constant[name]}
    if len(constant) > 1:
        yield base | constant
    for one, other in itertools.permutations(sampler.arrays, 2):
        entries, domain = base[one].value, sampler.arrays[other].of
        fits = all(ranges.member(domain, each) is not None for each in entries.flat)
        if fits and entries.shape == base[other].value.shape:
            yield base | {other: base[one]}


def _grown(sampler: Sampler, size: str, base: Sample) -> Sample:
    """`base` with one size near 30. It grows by steps, since the code may try every permutation."""
    rng = random.Random(0)
    for value in _GROWING:
        try:
            larger = sampler.with_arrays(base | {size: Given(value)}, rng)
            start = time.thread_time()
            sampler.completed(larger)
        except (Declined, Untried):
            break
        base = larger
        if time.thread_time() - start > _SLOW:
            break
    return base


def _moved(sampler: Sampler, sample: Sample, rng: random.Random) -> Sample:
    """`sample` with a step in one of its numbers, entries or tables, or in several."""
    names = [*sampler.numbers, *sampler.arrays, *["a table"] * 2 * len(sampler.laws.tables)]
    for name in rng.choices(names, k=rng.choice((1, 1, 2, 3))) if names else ():
        if name in sampler.numbers:
            value = ranges.near(sampler.numbers[name], sample[name].value, rng)
            sample = sample | {name: code.member(value)}
        elif name in sampler.arrays:
            entries = list(sample[name].value.flat)
            at = rng.randrange(len(entries))
            entries[at] = ranges.near(sampler.arrays[name].of, entries[at], rng)
            sample = sample | {name: code.array_of(entries, sample[name].value.shape)}
        else:
            sample = sampler.laws.moved(sample, rng)
    return sample

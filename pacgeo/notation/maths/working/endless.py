"""The sum of a series without end, with an estimate of its error. One that diverges is refused."""

from collections.abc import Callable

from pacgeo.notation.maths.terms import Term, UnreadTerm
from pacgeo.notation.maths.working.code import Amount, is_number
from pacgeo.notation.maths.working.scalars import Arithmetic, Scalar

FEWEST, MOST = 32, 16_384  # terms
SETTLED = 1e-8

_NEGLIGIBLE = 1e-13
_SHRINKING = 0.9  # the most that a doubling may add, as a share of the last; 1/k^1.2 just passes


def total(at: Callable[[int], Amount], term: Term, arithmetic: Arithmetic) -> tuple[Scalar, Scalar]:
    """The sum of at(0), at(1) and so on, and what it may be out by.

    The terms are doubled until the last half is negligible. If they only shrink as a power does,
    the partial sums near their limit geometrically, which Shanks's transformation finds.
    """
    sums: list[Scalar] = [arithmetic.real(0)]
    largest: list[Scalar] = []  # of the terms that each doubling added
    count = 0
    while count < MOST:
        added = [at(each) for each in range(count, max(2 * count, 2))]
        if not all(map(is_number, added)):
            raise UnreadTerm("{} can run without end only over numbers", term.node)
        count += len(added)
        sums.append(sums[-1] + sum(added))
        largest.append(max(map(abs, added)))
        if count < FEWEST or not any(largest):
            continue
        scale = max(map(abs, sums))
        if largest[-1] * len(added) <= _NEGLIGIBLE * scale:
            return sums[-1], _NEGLIGIBLE * scale
        # Before its largest term a series grows, and Shanks would find where it grew from.
        peak = largest.index(max(largest))
        if _converges(sums, largest) and (limit := _limit(sums[max(2, peak + 1) :])):
            value, error = map(arithmetic.real, limit)
            if error <= SETTLED * scale:
                return value, error
    if not any(largest):
        return 0, 0
    raise UnreadTerm(f"{{}} does not settle in {MOST:,} terms; narrow the ranges", term.node)


def _converges(sums: list[Scalar], largest: list[Scalar]) -> bool:
    """Whether the series shrinks. Shanks would also sum 1 + 2 + 4 + ⋯, and 1 − 1 + 1 − ⋯."""
    last, before = sums[-1] - sums[-2], sums[-2] - sums[-3]
    return bool(abs(last) < _SHRINKING * abs(before) and largest[-1] < _SHRINKING * largest[-2])


def _limit(sums: list[Scalar]) -> tuple[float, float] | None:
    """An estimate of the limit of `sums`, and how far it moves if the last sum is left out."""
    context = Arithmetic.of_digits(40).library
    estimates = []
    for known in (sums[:-1], sums):
        if len(known) % 2 == 0:  # the transformation takes an odd count, so the oldest sum goes
            known = known[1:]
        if len(known) < 3:
            return None
        table = context.shanks([context.mpf(each) for each in known])
        if not table:
            return None
        estimates.append(table[-1][-1])
    earlier, best = estimates
    return float(best), float(abs(best - earlier))

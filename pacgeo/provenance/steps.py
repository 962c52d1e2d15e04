"""The statements behind a value, and what can be reached through them."""

import ast
from collections.abc import Callable, Iterable, Iterator

from pacgeo.provenance.scopes import Scope
from pacgeo.provenance.statements import Statement

Step = tuple[Scope, Statement]
Mention = tuple[Scope, ast.Name | ast.Attribute]


def mentions(steps: Iterable[Step]) -> list[Mention]:
    return [(scope, node) for scope, statement in steps for node in statement.references]


def behind(read: list[Mention], *, past_numbers: bool = True) -> Iterator[Step]:
    """The statements behind what is read, the nearest first.

    The search leaves out a hidden statement, and does not go behind it.
    """
    found: set[Step] = set()
    queue = list(read)
    for scope, node in queue:  # grows as it is read, so this is breadth first
        if not past_numbers and scope.number_read(node) is not None:
            continue
        for step in _defining([(scope, node)]):
            if step not in found and not step[1].is_hidden:
                found.add(step)
                yield step
                queue += mentions([step])


class Reachable:
    """Collects strings, such as the sources of facts, from the statements behind a value.

    `own` gives what a statement has itself, and `read_by` the mentions that lead further back.
    Each statement's result is cached, so a long chain of names is followed only once.
    """

    def __init__(
        self,
        own: Callable[[Step], Iterable[str]],
        read_by: Callable[[Step], list[Mention]] = lambda step: mentions([step]),
    ) -> None:
        self._own, self._read_by = own, read_by
        # For each step, all that it has or inherits, and from how many statements away.
        self._distances: dict[Step, dict[str, int]] = {}

    def of(self, read: list[Mention]) -> list[str]:
        """All that the statements behind `read` have, the nearest first."""
        nearest = _defining(read)
        self._settle(nearest)
        return list(self._inherited(nearest))

    def _settle(self, steps: list[Step]) -> None:
        """Work out the distances of these steps, and of all the steps behind them."""
        parents: dict[Step, list[Step]] = {}
        queue = list(steps)
        for step in queue:
            if step not in self._distances:
                self._distances[step] = dict.fromkeys(self._own(step), 0)
                parents[step] = _defining(self._read_by(step))
                queue += parents[step]
        # Functions may call each other in a circle, so pass things down until nothing changes.
        # With modules before the page, and each in the order of its lines, one pass mostly does.
        in_order = sorted(parents, key=lambda step: (not step[0].file, step[1].line))
        changed = in_order
        while changed:
            changed = [step for step in in_order if self._pass_down(step, parents[step])]

    def _pass_down(self, step: Step, parents: list[Step]) -> bool:
        """Give `step` what its parents have, and say whether any of that was new to it."""
        before = self._distances[step]
        after = {name: 0 for name, distance in before.items() if distance == 0}
        for name, distance in self._inherited(parents).items():
            after.setdefault(name, distance)
        self._distances[step] = after
        return after != before

    def _inherited(self, parents: list[Step]) -> dict[str, int]:
        distances: dict[str, int] = {}
        theirs = [pair for parent in parents for pair in self._distances[parent].items()]
        for name, distance in sorted(theirs, key=lambda pair: pair[1]):
            distances.setdefault(name, distance + 1)
        return distances


def _defining(read: list[Mention]) -> list[Step]:
    """The statements that gave each of these mentions its value."""
    steps = []
    for scope, node in read:
        definition = scope.resolve(node)
        # To a reader pacgeo is a library, whose insides explain no number of the book's.
        if definition and not definition.scope.is_in_pacgeo:
            steps += [(definition.scope, statement) for statement in definition.statements]
    return steps

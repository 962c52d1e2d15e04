"""The laws of a claim's random symbols. "Any law" is a small table, drawn anew for each point."""

import graphlib
import itertools
import math
import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from pacgeo.formulas import Numbers, Random
from pacgeo.notation.maths import ranges
from pacgeo.notation.maths.terms import Term
from pacgeo.notation.maths.tree import Node
from pacgeo.notation.maths.working import code
from pacgeo.notation.maths.working.code import Given, Sample
from pacgeo.notation.maths.working.errors import Untried
from pacgeo.notation.maths.working.evaluator import Law

MAX_CELLS = 256  # of a joint table

_PARTS = 1000  # chances are in thousandths, so that a counterexample can be tried by hand
_ALL_TAKEN = 6  # members of a list, up to which a table has every one
_NOWHERE = Node("sign", "", "", 0, 0)


class Laws:
    """Constants and tables are symbols that no formula can name, such as "values of #0"."""

    def __init__(self, symbols: Mapping[str, Random], read: Callable[[str], Term]) -> None:
        self._symbols, self._read = symbols, read
        self._constants: Sample = {}
        groups: dict[object, list[str]] = {}
        for name, each in symbols.items():
            is_alone = each.law is not None or each.independent
            groups.setdefault(name if is_alone else (each.size,), []).append(name)
        laws = [self._law(tuple(names)) for names in groups.values()]
        self.tables = [law for law in laws if symbols[law.names[0]].law is None]
        self.in_order = _parents_first(laws)

    def drawn(self, rng: random.Random) -> Sample:
        sample = dict(self._constants)
        for law in self.tables:
            most = 3 if len(law.names) <= (1 if law.size else 3) else 2
            at_the_ends = rng.random() < 1 / 2  # where a bound for bounded laws is tight
            columns = [
                _values(self._symbols[name].of, rng.randint(2, most), at_the_ends, rng)
                for name in law.names
            ]
            cells = math.prod(map(len, columns))
            if cells > MAX_CELLS:
                advice = "declare some of its symbols with independent=True"
                raise Untried(f"a joint table is over the limit of {MAX_CELLS} cells; {advice}")
            weights = [rng.uniform(0.1, 1) ** 3 for _ in range(cells)]
            arrays = map(code.array_of, [*columns, _chances(weights)])
            sample |= dict(zip((each.name for each in law.parameters), arrays, strict=True))
        return sample

    def moved(self, sample: Sample, rng: random.Random) -> Sample:
        """`sample` with one value or one chance of a table changed."""
        law = rng.choice(self.tables)
        column = rng.randrange(len(law.parameters))
        name = law.parameters[column].name
        entries = list(sample[name].value)
        place = rng.randrange(len(entries))
        if column == len(law.names):
            entries[place] *= math.exp(rng.gauss(0, 1))
            entries = _chances(entries)
        else:
            value = ranges.near(self._symbols[law.names[column]].of, entries[place], rng)
            entries[place] = entries[place] if value in entries else value
        return sample | {name: code.array_of(entries)}

    def describe(self, sample: Sample, spellings: Mapping[str, str]) -> Iterator[str]:
        """Each table, as in Z ~ {0.2: 0.9, 4: 0.1}."""
        for law in self.tables:
            *columns, chances = (sample[each.name].value for each in law.parameters)
            rows = (_listed([*map(code.shown, row)]) for row in itertools.product(*columns))
            cells = ", ".join(f"{row}: {each:g}" for row, each in zip(rows, chances, strict=True))
            yield f"{_listed([spellings[name] for name in law.names])} ~ {{{cells}}}"

    def _law(self, names: tuple[str, ...]) -> Law:
        first = self._symbols[names[0]]
        size = self._term(first.size) if first.size else None
        if first.is_scipys:
            parameters = tuple(map(self._term, (*first.parameters, *first.keywords.values())))
            return Law(names, size, parameters, first.law, tuple(first.keywords))
        if first.law is None:
            hidden = [*(f"values of {name}" for name in names), f"chances of {names[0]}"]
            return Law(names, size, tuple(Term("symbol", _NOWHERE, name=each) for each in hidden))
        return Law(names, size, tuple(map(self._term, (first.law, *first.parameters))))

    def _term(self, given: Any) -> Term:
        if isinstance(given, str):
            return self._read(given)
        name = f"constant {len(self._constants)}"
        if not isinstance(given, Sequence):
            self._constants[name] = Given(code.given(given).value)
        elif given[code.MAX_ENTRIES :]:
            raise Untried(f"a law is over the limit of {code.MAX_ENTRIES:,} values; use scipy's")
        else:
            self._constants[name] = code.array_of(given)
        return Term("symbol", _NOWHERE, name=name)


def _parents_first(laws: list[Law]) -> list[Law]:
    parents = {law: [each for each in laws if law.reads & set(each.names)] for law in laws}
    try:
        return list(graphlib.TopologicalSorter(parents).static_order())
    except graphlib.CycleError:
        raise Untried("a law depends on its own symbol; give it other parameters") from None


def _values(of: Numbers, count: int, at_the_ends: bool, rng: random.Random) -> list[Any]:
    if not isinstance(of, tuple) and not of[_ALL_TAKEN:]:
        return list(of)
    values, used = set(ranges.ends(of) if at_the_ends else ()), set[float]()
    for _ in range(count - len(values)):
        values.add(ranges.anywhere(of, rng, used))
    return sorted(values if len(values) > 1 else ranges.ends(of))


def _chances(weights: Sequence[float]) -> list[float]:
    """No cell is empty, so that every condition on events can happen."""
    spare = _PARTS - len(weights)
    parts = [1 + int(spare * weight / sum(weights)) for weight in weights]
    parts[parts.index(max(parts))] += _PARTS - sum(parts)
    return [part / _PARTS for part in parts]


def _listed(parts: Sequence[str]) -> str:
    return parts[0] if len(parts) == 1 else f"({', '.join(parts)})"

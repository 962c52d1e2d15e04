"""The points at which a formula is tried, with what the author's code gives at each."""

import inspect
import math
import random
from collections.abc import Iterator, Mapping

from pacgeo.formulas import Array, ForAll, Formula, Function, Numbers, Random
from pacgeo.notation.maths import ranges, shown, tree
from pacgeo.notation.maths.laws import Laws
from pacgeo.notation.maths.reading import grammar
from pacgeo.notation.maths.reading.line import RESULT
from pacgeo.notation.maths.reading.reader import Vocabulary
from pacgeo.notation.maths.shown import Key
from pacgeo.notation.maths.terms import Term, UnreadTerm
from pacgeo.notation.maths.working import code, table
from pacgeo.notation.maths.working.code import MAX_ENTRIES, Given, Sample
from pacgeo.notation.maths.working.errors import Untried
from pacgeo.notation.maths.working.evaluator import Chance, Declared

SIZES = range(2, 6)  # of an axis whose size is a new name
DRAWS = range(2, 5)  # the same for a random symbol, whose outcomes grow as a power of it

_AS_DRAWN = "drawn "  # before an array's name, for what its `then` was given


class Sampler:
    """Draws the points of a claim, and runs the author's code at them.

    Symbols go by names that do not depend on their TeX: "#0" and "#1" for the symbols and for
    `where`, "size 0" for an array's named size, and "f0" for a function.
    """

    def __init__(self, claim: Formula | ForAll) -> None:
        self.spellings = {f"#{i}": tex for i, tex in enumerate([*claim.symbols, *claim.where])}
        names = list(self.spellings)
        declared = dict(zip(names, claim.symbols.values(), strict=False))
        where = dict(zip(names[len(declared) :], claim.where.values(), strict=True))
        self.random = {name: each for name, each in declared.items() if isinstance(each, Random)}
        self.arrays = {name: each for name, each in declared.items() if isinstance(each, Array)}
        self.numbers = {n: d for n, d in declared.items() if not isinstance(d, Array | Random)}
        self.arguments = [name for name in declared if name not in self.random]
        self.where = {name: each for name, each in where.items() if not self._is_statistic(each)}
        self.functions = {f"f{i}": each for i, each in enumerate(claim.functions.values())}
        self._code = {RESULT: claim.function} if isinstance(claim, Formula) else {}
        self._symbols = _by_key(self.spellings)
        self._function_keys = _by_key(dict(zip(self.functions, claim.functions, strict=True)))
        self.sizes = self._name_sizes()
        texs = (size for each in self.arrays.values() for size in each.shape)
        self._shapes = {tex: self._read(tex) for tex in texs if isinstance(tex, str)}
        self.laws = Laws(self.random, self._read)
        statistics = {name: each for name, each in where.items() if name not in self.where}
        self.chance = Chance(self.laws.in_order, statistics, list(declared))
        self._has_only_numbers = not (self.arrays or self.sizes or self.laws.tables)
        self._evaluator = table.evaluator_of(self.declared(has_arrays=False))

    def vocabulary(self, sample: Sample) -> Vocabulary:
        """What the reader of the TeX must know. A completed `sample` shows what is an array."""
        axes = {name: getattr(each.value, "ndim", 0) for name, each in sample.items()}
        wholes = [name for name, each in self.numbers.items() if _is_whole(each)]
        laws = self.laws.in_order
        return Vocabulary(
            {("e",): "e", ("π",): "π"} | self._symbols,
            self._function_keys,
            {name: count for name, count in axes.items() if count and name in self.spellings},
            frozenset([*wholes, *self.sizes]),
            frozenset([*self.where, *self.chance.statistics]),
            random=self.chance.sources,
            events=frozenset(self._events(sample)),
            continuous=frozenset(law.names[0] for law in laws if law.is_continuous),
            parameters=self.chance.parameters,
        )

    def declared(self, *, has_arrays: bool) -> Declared:
        firsts = {name: array.first for name, array in self.arrays.items()}
        firsts |= {name: 1 for name, each in self.random.items() if each.size}
        return Declared(self.arguments, self.where, self.functions, firsts, has_arrays, self.chance)

    def drawn(self, seed: int) -> Iterator[Sample]:
        """Values for the symbols and the sizes alone. None of the author's code is run."""
        points = ranges.points(list(self.numbers.values()), seed)
        if not self._has_only_numbers:  # the numbers may repeat, since the rest is drawn anew
            points = (points * ranges.POINTS)[: ranges.POINTS]
        rng = random.Random(seed)
        for count, point in enumerate(points):
            sample = dict(zip(self.numbers, map(code.member, point), strict=True))
            sample |= self._named_sizes(rng, smallest=count == 0)
            yield self.with_arrays(sample, rng) | self.laws.drawn(rng)

    def is_new(self, sample: Sample, seen: set[object]) -> bool:
        """Whether `sample` is not yet in `seen`, to which it is added. Only numbers can recur."""
        if not self._has_only_numbers:
            return True
        numbers = tuple(sample[name].value for name in self.numbers)
        is_new = numbers not in seen
        seen.add(numbers)
        return is_new

    def with_arrays(self, sample: Sample, rng: random.Random) -> Sample:
        """`sample` with a new array wherever it has none of the shape that its numbers ask for."""
        sample, used = dict(sample), set[float]()
        for name, array in self.arrays.items():
            shape = self._shape(name, sample)
            if name not in sample or sample[name].value.shape != shape:
                entries = [ranges.anywhere(array.of, rng, used) for _ in range(math.prod(shape))]
                sample[name] = code.array_of(entries, shape)
        return sample

    def completed(self, drawn: Sample) -> Sample:
        """`drawn` with the values of the author's code, which may raise Declined."""
        sample = self._shaped(drawn) if self.arrays else drawn
        arguments = [sample[name].value for name in self.arguments]
        functions = self._code | self.where
        return sample | {name: code.call(each, arguments) for name, each in functions.items()}

    def as_drawn(self, sample: Sample) -> Sample:
        """What a completed `sample` was made from."""
        kept = {n: each for n, each in sample.items() if n != RESULT and n not in self.where}
        return kept | {name: kept[_AS_DRAWN + name] for name in self.arrays}

    def describe(self, sample: Sample, *, with_arrays: bool = True) -> str:
        """The point, and the outcome of each random symbol that has one there."""
        names = [*self.sizes, *self.arguments]
        names = [name for name in names if with_arrays or name not in self.arrays]
        tables = self.laws.describe(sample, self.spellings) if with_arrays else ()

        def said(name: str) -> str:
            return f"{self.spellings[name]} = {code.shown(sample[name].value)}"

        outcomes = (said(name) for name in self.random if name in sample)
        return ", ".join([*map(said, names), *tables, *outcomes])

    def within(self, names: set[str]) -> set[str]:
        """The symbols that are printed inside those of `names`, as δ is in m(ε, δ)."""
        outer = tuple(key for key, name in self._symbols.items() if name in names)
        return {n for key, n in self._symbols.items() if not key[1:] and shown.holds(outer, key[0])}

    def _events(self, sample: Sample) -> Iterator[str]:
        yield from (name for name, each in self.random.items() if each.is_event)
        for name, function in self.chance.statistics.items():
            if code.gives_truth(function, [sample[each].value for each in self.chance.arguments]):
                yield name

    def _is_statistic(self, function: Function) -> bool:
        """Whether a function in `where` asks for the random symbols as well as the others."""
        if not self.random:
            return False
        try:
            signature = inspect.signature(function)
            signature.bind(*self.arguments)
        except (TypeError, ValueError):
            return True
        return any(each.kind is each.VAR_POSITIONAL for each in signature.parameters.values())

    def _shaped(self, drawn: Sample) -> Sample:
        import numpy as np

        from pacgeo.notation.maths.working.arrays import Broadcast

        sample = drawn | {_AS_DRAWN + name: drawn[name] for name in self.arrays}
        for name, array in self.arrays.items():
            if array.then:
                sample[name] = code.call(array.then, [sample[name].value])
            value = sample[name].value
            if 1 in array.shape and isinstance(value, np.ndarray):
                sample[name] = sample[name]._replace(value=value.view(Broadcast))
        return sample

    def _name_sizes(self) -> dict[str, range]:
        """Make a symbol of each size that is a new name, and return the range of each."""
        of_draws = [each.size for each in self.random.values()]
        of_arrays = [size for array in self.arrays.values() for size in array.shape]
        sizes: dict[str, range] = {}
        for tex in (each for each in [*of_arrays, *of_draws] if isinstance(each, str)):
            row = shown.shown(tree.parse(tex))
            is_arithmetic = any(node.shows in shown.SIGNS or node.kind == "number" for node in row)
            is_a_product = all(shown.key([node]) in self._symbols for node in row)
            if not (is_arithmetic or is_a_product or shown.key(row) in self._symbols):
                name = f"size {len(sizes)}"
                sizes[name] = DRAWS if tex in of_draws else SIZES
                self._symbols[shown.key(row)] = name
                self.spellings[name] = tex
        return sizes

    def _read(self, tex: str) -> Term:
        """A size, or a law's parameter."""
        try:
            return grammar.read(shown.shown(tree.parse(tex)), Vocabulary(self._symbols))
        except (UnreadTerm, IndexError):
            message = f"the size or parameter {tex} cannot be read; declare its symbols"
            raise Untried(message) from None

    def _named_sizes(self, rng: random.Random, *, smallest: bool) -> Sample:
        """A value for each named size. They mostly differ, so that a missing transpose shows."""
        count = len(self.sizes)
        sizes = range(SIZES.start, max(SIZES.stop, SIZES.start + count + 1))
        if smallest:
            chosen = list(sizes[:count])
        else:
            chosen = rng.sample(sizes, count)
            if rng.random() < 1 / 8:  # now and then they may be equal
                chosen = rng.choices(sizes, k=count)
        return {
            name: Given(rng.choice(DRAWS) if own == DRAWS and size not in own else size)
            for (name, own), size in zip(self.sizes.items(), chosen, strict=True)
        }

    def _shape(self, name: str, sample: Sample) -> tuple[int, ...]:
        shape = []
        for size in self.arrays[name].shape:
            try:
                if isinstance(size, str):
                    value = self._evaluator.value(self._shapes[size], self._evaluator.point(sample))
                else:
                    value = int(size)
            except (UnreadTerm, KeyError, ArithmeticError, ValueError):
                value = None
            if not isinstance(value, int) or value < 1:
                raise Untried(f"the size {size} is not always a count; give its symbols a range")
            shape.append(value)
        if math.prod(shape) > MAX_ENTRIES:
            tex = self.spellings[name]
            raise Untried(f"{tex} is over the limit of {MAX_ENTRIES:,} entries; make it smaller")
        return tuple(shape)


def _by_key(spellings: Mapping[str, str]) -> dict[Key, str]:
    keys: dict[Key, str] = {}
    for name, tex in spellings.items():
        key = shown.key(shown.shown(tree.parse(tex)))
        if not key or key in keys:
            raise Untried(f"the symbol {tex} shows nothing, or the same as another; rename it")
        keys[key] = name
    return keys


def _is_whole(domain: Numbers) -> bool:
    listed = isinstance(domain, list) and all(isinstance(each, int) for each in domain)
    return listed or isinstance(domain, range)

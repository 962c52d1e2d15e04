"""The table that joins the rules of reading. In each list the first that reads something wins."""

from pacgeo.notation.maths import tree
from pacgeo.notation.maths.reading import (
    algebra,
    calculus,
    calls,
    chance,
    conditions,
    dots,
    indices,
    series,
)
from pacgeo.notation.maths.reading.reader import Grammar, Reader, Vocabulary, WholeFormula
from pacgeo.notation.maths.terms import Term
from pacgeo.notation.maths.tree import Row

GRAMMAR = Grammar(
    forms=(calls.declared, chance.named, indices.under_a_superscript, indices.alias),
    atoms=(
        chance.operator,
        series.series,
        calls.built_in,
        calculus.quotient,
        calculus.operator,
        calculus.integral,
        conditions.cases,
        conditions.indicator,
        chance.indicator,
        algebra.norm,
        algebra.inner_product,
        algebra.of_a_matrix,
        algebra.matrix,
        algebra.constant,
        dots.placeholder,
        indices.free_letter,
    ),
    postfixes=(indices.entry, algebra.transpose),
    ends_a_product=conditions.begins,
)
# Sums of numbers in prose have none of the above, and must not be taken to.
_ARITHMETIC = Grammar((), (calls.built_in,), (), lambda _: False)


def reader_of(row: Row, vocabulary: Vocabulary) -> Reader:
    """A reader with every rule. `row` has been through `shown`, and is not empty."""
    has_a_matrix = any(
        node.kind == "environment" and node.shows in algebra.MATRICES for node in tree.walk(row)
    )
    formula = WholeFormula(
        row, vocabulary, GRAMMAR, has_arrays=bool(vocabulary.axes) or has_a_matrix
    )
    return Reader(row, vocabulary.symbols, formula)


def read(row: Row, vocabulary: Vocabulary) -> Term:
    """The term that is the whole of `row`, with nothing but arithmetic in it."""
    formula = WholeFormula(row, vocabulary, _ARITHMETIC, has_arrays=False)
    return Reader(row, vocabulary.symbols, formula).within(row, row[0])

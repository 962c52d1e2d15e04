"""Conditions: after a relation, under a sum, in an indicator and in `cases`.

Adds "and", "or", "compare" (whose name is the relation), "whole", "even", "indicator", and
"cases", whose operands are a condition and a value by turns.
"""

import re

from pacgeo.notation.maths import shown
from pacgeo.notation.maths.reading import rows, unread
from pacgeo.notation.maths.reading.reader import Reader
from pacgeo.notation.maths.terms import BRACKETS, Term, UnreadTerm, implied_one
from pacgeo.notation.maths.tree import Node, Row

_WORDS = {
    "opening": "if|when|whenever|where|with|provided( that)?|for( all| each| every| any)?|∀"
    "|当|若|如果|其中|对于?(所有|任意|一切)?的?",
    "and": "and|∧|且|并且",
    "or": "or|∨|或者?",
    "otherwise": "otherwise|else|elsewhere|o\\.?w|其他(情况)?|其它|否则",
    "even": "(is )?even|[为是]偶数",
    "odd": "(is )?odd|[为是]奇数",
    "closing": "时",
}
_PUNCTUATION = ",;.，。；:"


def word(node: Node) -> str | None:
    """The key in `_WORDS` of the word that `node` is, such as "opening" for "if"; or None."""
    text = node.shows.strip(f"{_PUNCTUATION} ").lower()
    return next((kind for kind, pattern in _WORDS.items() if re.fullmatch(pattern, text)), None)


def sign(node: Node) -> str:
    """The relation that `node` is, if a condition can have it, and otherwise nothing."""
    return node.shows if node.shows in ("≠", "∈") else shown.exact_relation(node)


def is_punctuation(node: Node) -> bool:
    return shown.is_break(node) or (node.shows != "" and node.shows in _PUNCTUATION)


def trimmed(row: Row) -> Row:
    """`row` without the punctuation at either end."""
    kept = [index for index, node in enumerate(row) if not is_punctuation(node)]
    return row[kept[0] : kept[-1] + 1] if kept else []


def begins(reader: Reader) -> bool:
    """Whether a condition's word comes next, or a bracket with a relation in it."""
    if reader.next.shows != "(":
        return word(reader.next) is not None
    inside = reader.rest[1 : rows.closing(reader.rest)]
    return rows.find(inside, is_sign_or_word) is not None


def is_sign_or_word(node: Node) -> bool:
    return bool(sign(node) or word(node))


def read(reader: Reader, *, of_a_line: bool = False) -> Term:
    """Read all the rest of the reader's row as a condition.

    A condition `of_a_line` may only name a symbol, as ∀x does.
    """
    nodes = [node for node in reader.rest if word(node) not in ("opening", "closing")]
    row = trimmed([node for node in nodes if not shown.is_break(node)])
    place = reader.next
    reader.index = len(reader.row) - 1
    if rows.is_bracketed(row) and row[0].shows == "(":
        return read(reader.of(row[1:-1], place), of_a_line=of_a_line)
    options = rows.split(row, lambda node: word(node) == "or")
    return Term("or", place, tuple(_all_of(reader, each, place, of_a_line) for each in options))


def _all_of(reader: Reader, row: Row, place: Node, of_a_line: bool) -> Term:
    """Clauses that commas or "and" join, all of which must hold."""
    clauses = rows.split(row, lambda node: node.shows in (",", "，") or word(node) == "and")
    tests: list[Term] = []
    waiting: list[Row] = []  # subjects that share what follows them: the a of a, b > 0
    while clauses:
        clause = clauses.pop(0)
        upcoming = [rows.spelt(each) for each in clauses[:3]]
        if "…" in upcoming and any(node.shows == "=" for node in clause):
            length = upcoming.index("…") + 2  # up to the dots, and the last value after them
            tests += _counting(reader, waiting, clause, clauses[:length])
            del clauses[:length]
            waiting = []
        elif any(map(is_sign_or_word, clause)):
            cut = next(at for at, node in enumerate(clause) if is_sign_or_word(node))
            for subject in (*waiting, clause[:cut]):
                tests.append(_test(reader, [*subject, *clause[cut:]]))
            waiting = []
        else:
            waiting.append(clause)
    for subject in waiting:
        if reader.within(subject, place).operation != "symbol" or not of_a_line:
            message = "{} is no condition; compare it with something"
            raise UnreadTerm(message, rows.spanning(subject))
    return Term("and", place, tuple(tests))


def _counting(reader: Reader, subjects: list[Row], clause: Row, rest: list[Row]) -> list[Term]:
    """The tests that i = 1, 2, …, n stands for. `clause` is the i = 1, and `rest` what follows."""
    subject, first, *_ = rows.split(clause, lambda node: node.shows == "=")
    node = clause[0]
    low = reader.within(first, node)
    listed = [rows.spelt(each) for each in (first, *rest)]
    if not _counts_by_one(listed[: listed.index("…")]):
        raise UnreadTerm("{} must count up by one", rows.spanning([*clause, *rest[-1]]))
    tests = []
    for each in (*subjects, subject):
        term = reader.within(each, node)
        tests += [Term("whole", node, (term,)), _compare(low, "≤", term)]
        if listed[-1] != "…":
            tests.append(_compare(term, "≤", reader.within(rest[-1], node)))
    return tests


def _counts_by_one(values: list[str]) -> bool:
    if len(values) <= 1:
        return True
    return all(map(str.isdecimal, values)) and int(values[-1]) - int(values[0]) == len(values) - 1


def _test(reader: Reader, clause: Row) -> Term:
    """One clause: n is even, 0 < x ≤ 1, or x ∈ [0, 1]."""
    part = reader.of(clause, reader.last)
    left = part.sum()
    tests = []
    if (parity := word(part.next)) in ("even", "odd"):
        node = part.take()
        even = left if parity == "even" else Term("+", node, (left, implied_one(node)))
        tests.append(Term("even", node, (even,)))
    while relation := sign(part.next):
        part.take()
        if relation == "∈":
            tests.append(_membership(part, left))
            break
        right = part.sum()
        tests.append(_compare(left, relation, right))
        left = right
    part.expect_end()
    if len(tests) > 1 and any(each.name == "≠" for each in tests):  # 1 ≤ i ≠ j ≤ n
        raise unread.both_ways(rows.spanning(clause), "write the ≠ by itself")
    return Term("and", clause[0], tuple(tests))


def _membership(reader: Reader, member: Term) -> Term:
    """The test that `member` is in the set that comes next: ℤ, ℝ, {1, 2} or an interval."""
    node = reader.next
    blackboard_letter = rows.unstyled(node) if node.shows == "mathbb" else ""
    if blackboard_letter == "Z":
        return Term("whole", reader.take(), (member,))
    if blackboard_letter == "R":
        reader.take()
        if reader.formula.has_arrays:
            reader.take_if("^")  # the shape, which the array's declaration has given
        return _always(node)
    if node.shows not in BRACKETS:
        raise UnreadTerm("{} is a set that cannot be read; write an inequality", reader.take())
    members = rows.at_commas(reader.take_bracketed())
    if node.shows == "{":
        options = (_compare(member, "=", reader.within(each, node)) for each in members)
        return Term("or", node, tuple(options))
    if len(members) != 2:
        raise UnreadTerm("{} is no interval", node._replace(end=reader.last.end))
    low, high = members
    tests = []
    if rows.spelt(low) != "-∞":
        relation = "<" if node.shows == "(" else "≤"
        tests.append(_compare(reader.within(low, node), relation, member))
    if rows.spelt(high) not in ("∞", "+∞"):
        relation = "<" if reader.last.shows == ")" else "≤"
        tests.append(_compare(member, relation, reader.within(high, node)))
    return Term("and", node, tuple(tests))


def _always(place: Node) -> Term:
    """A condition with no tests, which therefore holds."""
    return Term("and", place)


def _compare(left: Term, relation: str, right: Term) -> Term:
    return Term("compare", left.node, (left, right), relation)


def indicator(reader: Reader) -> Term | None:
    """𝟙[x > 0], 1_{x > 0} in bold, and I(x > 0)."""
    node, after = reader.next, reader.rest[1:]
    is_styled_one = node.parts and rows.unstyled(node) == "1"
    if not after or not (is_styled_one or rows.unstyled(node) == "I"):
        return None
    if after[0].shows in BRACKETS and (end := rows.closing(after)):
        condition, length = after[1:end], end + 1
    elif after[0].shows == "_":
        condition, length = rows.argument(after[0]), 1
        if rows.is_bracketed(condition):
            condition = condition[1:-1]
    else:
        return None
    if rows.find(condition, sign) is None:
        return None
    reader.index += 1 + length
    return Term("indicator", node, (read(reader.of(condition, node)),))


def cases(reader: Reader) -> Term | None:
    r"""The `cases` environment, or an array behind a `\left\{` that is never closed."""
    node, rest = reader.next, reader.rest
    if node.shows == "{" and rest[1:] and rest[1].shows in ("array", "matrix"):
        if rest[1].kind != "environment" or rows.closing(rest) is not None:
            return None
        reader.take()
    elif node.kind != "environment" or node.shows not in ("cases", "dcases"):
        return None
    node = reader.take()
    operands: list[Term] = []
    for line in rows.lines(node):
        cells = [cell for cell in rows.cells(line) if cell]
        condition = trimmed([each for cell in cells[1:] for each in cell])
        if not condition:
            raise UnreadTerm("the case {} has no condition after an &", rows.spanning(line))
        is_otherwise = len(condition) == 1 and word(condition[0]) == "otherwise"
        operands.append(_always(node) if is_otherwise else read(reader.of(condition, node)))
        operands.append(reader.within(trimmed(cells[0]), node))
    return Term("cases", node, tuple(operands))

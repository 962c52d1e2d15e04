"""Conditions: after a relation, under a sum, in an indicator and in `cases`.

Adds "and", "or", "compare" (whose name is the relation), "whole", "even", "indicator", and
"cases", whose operands are a condition and a value by turns.
"""

import re

from pacgeo.notation.maths import shown
from pacgeo.notation.maths.reading import rows
from pacgeo.notation.maths.reading.reader import Reader
from pacgeo.notation.maths.terms import BRACKETS, Term, UnreadTerm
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
    """Which of the words of a condition a node is, if any."""
    text = node.shows.strip(f"{_PUNCTUATION} ").lower()
    return next((kind for kind, pattern in _WORDS.items() if re.fullmatch(pattern, text)), None)


def sign(node: Node) -> str:
    return node.shows if node.shows in ("≠", "∈") else shown.relation(node).replace("≈", "")


def is_punctuation(node: Node) -> bool:
    return shown.is_break(node) or (node.shows != "" and node.shows in _PUNCTUATION)


def begins(reader: Reader) -> bool:
    """Whether a condition's word comes next, or a bracket with a relation in it."""
    if reader.next.shows != "(":
        return word(reader.next) is not None
    inside = reader.rest[1 : rows.closing(reader.rest, 0)]
    return any(sign(node) or word(node) for _, node in rows.outermost(inside))


def read(reader: Reader, *, of_a_line: bool = False) -> Term:
    """The condition that is all the rest of the reader's row. That of a line may be a bare ∀x."""
    nodes = [node for node in reader.rest if word(node) not in ("opening", "closing")]
    row = _trimmed([node for node in nodes if not shown.is_break(node)])
    place = reader.next
    reader.index = len(reader.row) - 1
    if row and row[0].shows == "(" and rows.closing(row, 0) == len(row) - 1:
        return read(reader.of(row[1:-1], place), of_a_line=of_a_line)
    options = rows.split(row, lambda node: word(node) == "or")
    return Term("or", place, tuple(_all_of(reader, each, place, of_a_line) for each in options))


def _all_of(reader: Reader, row: Row, place: Node, of_a_line: bool) -> Term:
    clauses = rows.split(row, lambda node: node.shows in (",", "，") or word(node) == "and")
    tests: list[Term] = []
    subjects: list[Row] = []  # the a of a, b > 0
    while clauses:
        clause = clauses.pop(0)
        dots = next((at for at, each in enumerate(clauses[:3]) if rows.spelt(each) == "…"), None)
        if dots is not None and any(node.shows == "=" for node in clause):
            tests += _counting(reader, subjects, clause, clauses[: dots + 2])
            del clauses[: dots + 2]
        elif not any(sign(node) or word(node) for node in clause):
            subjects.append(clause)
            continue
        else:
            cut = next(at for at, node in enumerate(clause) if sign(node) or word(node))
            tests += [_test(reader, [*each, *clause[cut:]]) for each in (*subjects, clause[:cut])]
        subjects = []
    for subject in subjects:
        if reader.within(subject, place).operation != "symbol" or not of_a_line:
            message = "{} is no condition; compare it with something"
            raise UnreadTerm(message, rows.spanning(subject))
    return Term("and", place, tuple(tests))


def _counting(reader: Reader, subjects: list[Row], clause: Row, rest: list[Row]) -> list[Term]:
    """i = 1, 2, …, n"""
    subject, *first = rows.split(clause, lambda node: node.shows == "=")
    node, low = clause[0], reader.within(first[0], clause[0])
    listed = [rows.spelt(each) for each in (first[0], *rest)]
    counts = listed[: listed.index("…")]
    if len(counts) > 1 and not (
        all(map(str.isdecimal, counts)) and int(counts[-1]) - int(counts[0]) == len(counts) - 1
    ):
        raise UnreadTerm("{} must count up by one", rows.spanning([*clause, *rest[-1]]))
    tests = []
    for each in (*subjects, subject):
        term = reader.within(each, node)
        tests += [Term("whole", node, (term,)), _compare(low, "≤", term)]
        if listed[-1] != "…":
            tests.append(_compare(term, "≤", reader.within(rest[-1], node)))
    return tests


def _test(reader: Reader, clause: Row) -> Term:
    part = reader.of(clause, reader.last)
    left, tests = part.sum(), []
    if (parity := word(part.next)) in ("even", "odd"):
        node = part.take()
        one = Term("number", node._replace(text="1"))
        tests.append(
            Term("even", node, (left if parity == "even" else Term("+", node, (left, one)),))
        )
    while relation := sign(part.next):
        part.take()
        if relation == "∈":
            tests.append(_membership(part, left))
            break
        right = part.sum()
        tests.append(_compare(left, relation, right))
        left = right
    part.expect("")
    return Term("and", clause[0], tuple(tests))


def _membership(reader: Reader, member: Term) -> Term:
    node = reader.next
    numbers = rows.unstyled(node) if node.shows == "mathbb" else ""
    if numbers in ("R", "Z"):
        reader.take()
        if numbers == "R" and reader.next.shows == "^" and reader.formula.has_arrays:
            reader.take()  # the shape, which the array's declaration has given
        return Term("whole" if numbers == "Z" else "and", node, (member,) if numbers == "Z" else ())
    if node.shows not in BRACKETS:
        raise UnreadTerm("{} is a set that cannot be read; write an inequality", reader.take())
    members = rows.at_commas(reader.take_bracketed())
    if node.shows == "{":
        options = (_compare(member, "=", reader.within(each, node)) for each in members)
        return Term("or", node, tuple(options))
    if len(members) != 2:
        raise UnreadTerm("{} is no interval", node._replace(end=reader.last.end))
    (low, high), tests = members, []
    if rows.spelt(low) != "-∞":
        tests.append(_compare(reader.within(low, node), "<" if node.shows == "(" else "≤", member))
    if rows.spelt(high) not in ("∞", "+∞"):
        below = "<" if reader.last.shows == ")" else "≤"
        tests.append(_compare(member, below, reader.within(high, node)))
    return Term("and", node, tuple(tests))


def _compare(left: Term, relation: str, right: Term) -> Term:
    return Term("compare", left.node, (left, right), relation)


def _trimmed(row: Row) -> Row:
    kept = [index for index, node in enumerate(row) if not is_punctuation(node)]
    return row[kept[0] : kept[-1] + 1] if kept else []


def indicator(reader: Reader) -> Term | None:
    """𝟙[x > 0], 1_{x > 0} in bold, and I(x > 0)."""
    node, after = reader.next, reader.rest[1:]
    if not after or not (rows.unstyled(node) == "I" or (node.parts and rows.unstyled(node) == "1")):
        return None
    row, length = rows.argument(after[0]), 1
    if after[0].shows in BRACKETS and (end := rows.closing(after, 0)):
        row, length = after[1:end], end + 1
    elif after[0].shows != "_":
        return None
    elif rows.spelt(row[:1]) in BRACKETS and rows.closing(row, 0) == len(row) - 1:
        row = row[1:-1]
    if not any(sign(each) for _, each in rows.outermost(row)):
        return None
    reader.index += 1 + length
    return Term("indicator", node, (read(reader.of(row, node)),))


def cases(reader: Reader) -> Term | None:
    r"""The environment, or an array behind `\left\{`."""
    node, rest = reader.next, reader.rest
    if node.shows == "{" and rest[1:] and rest[1].shows in ("array", "matrix"):
        if rest[1].kind != "environment" or rows.closing(rest, 0) is not None:
            return None
        reader.take()
    elif node.kind != "environment" or node.shows not in ("cases", "dcases"):
        return None
    node, operands = reader.take(), list[Term]()
    for line in filter(None, rows.split(node.parts, lambda each: each.kind == "newline")):
        value, *rest_of_line = filter(None, rows.split(line, lambda each: each.text == "&"))
        condition = _trimmed([each for cell in rest_of_line for each in cell])
        if not condition:
            raise UnreadTerm("the case {} has no condition after an &", rows.spanning(line))
        is_last = len(condition) == 1 and word(condition[0]) == "otherwise"
        operands.append(Term("and", node) if is_last else read(reader.of(condition, node)))
        operands.append(reader.within(_trimmed(value), node))
    return Term("cases", node, tuple(operands))

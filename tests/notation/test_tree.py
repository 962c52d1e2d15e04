from hypothesis import given
from hypothesis import strategies as st

from pacgeo.notation import marks
from pacgeo.notation.maths import tree


def test_nodes_know_their_place():
    tex = r"a + \frac{x^2}{\sqrt[3] y}"
    placed = [tex[node.start : node.end] for node in tree.walk(tree.parse(tex)) if node.parts]
    assert placed == [tex[4:], "{x^2}", "^2", r"{\sqrt[3] y}", r"\sqrt[3] y", "[3]"]


def test_spellings_of_one_sign_show_the_same():
    def shown(tex):
        return [node.shows for node in tree.visible(tree.parse(tex))]

    assert shown(r"\left\lvert\alpha\right|\,\leq\dfrac12") == shown(r"|α|\le\frac{1}{2}")


PIECES = [*"{}[]^_&$%x1. ", r"\frac", r"\sqrt", r"\text{", r"\begin{a}", r"\end{a}", "\\"]


@given(st.lists(st.sampled_from([*PIECES, marks.mark(0), marks.CLOSE]), max_size=30))
def test_any_text_parses_into_nodes_within_their_parents(pieces):
    tex = "".join(pieces)
    for node in tree.walk(tree.parse(tex)):
        assert 0 <= node.start <= node.end <= len(tex)
        assert all(node.start <= part.start and part.end <= node.end for part in node.parts)

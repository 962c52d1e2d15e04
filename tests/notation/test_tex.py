import io
import pickle

import markdown
import pytest
from fontTools.ttLib import TTFont
from hypothesis import given
from hypothesis import strategies as st

from pacgeo.book import fonts, maths
from pacgeo.notation import marks
from pacgeo.notation.typesetting import dialect, mathml
from pacgeo.notation.typesetting.equations import typeset
from pacgeo.notation.typesetting.macros import Macros
from pacgeo.notation.typesetting.mathml import Typeset, as_text
from pacgeo.page.dry_render import EXTENSIONS


@pytest.mark.parametrize(
    ("tied", "shown"),
    [
        ("10^12", "10¹²"),
        ("10^-3", "10⁻³"),
        ("5%", "5%"),
        ("10,000", "10,000"),
        ("1750亿", "1750亿"),
    ],
)
def test_a_tie_is_set_as_the_number_that_was_checked(tied, shown):
    marked = marks.mark(300) + "{}" + marks.CLOSE
    assert as_text(marked.format(tied)) == marked.format(shown)


@pytest.mark.parametrize(
    ("tex", "shown"),
    [
        (r"\newcommand{\n}[2][p]{|#2|_#1}\n{x}\n[q]y", "|x|_p|y|_q"),
        (r"\def\f#1{\sin#1}\f xy", "sin xy"),
        (r"\newcommand{\R}{a}\providecommand\R{b}\R\renewcommand{\R}{c}\R", "ac"),
        (r"\DeclareMathOperator*{\best}{best}\best_i", "best_i"),
        (r"\text{# a_b}\dotsc\textcircled{2}准", "# a_b...②准"),
        (r"\sum \limits_{i}^n\mathop{E} \limits_j", "∑_iⁿE_j"),
        (r"\begin{eqnarray*}a&=&b\cr\end{eqnarray*}", "a = b"),
    ],
)
def test_macros_and_other_renderers_commands(tex, shown):
    assert as_text(Macros({}).expand(tex).tex) == shown


def test_numbers_count_up_past_tags_and_references_reach_both_ways():
    page = [
        r"\eqref{末}\ref{star}",
        r"\begin{align}a\\b\nonumber\\c\end{align}",
        r"d\tag{<$*$>}\label{star}",
        r"\begin{aligned}e\label{末}\\f\end{aligned}",
        r"\eqref{末}",
    ]
    results = typeset([(Macros({}).expand(tex), True) for tex in page], {})
    shown = [each.text.replace(" ", "") for each in results]
    assert shown == ["(3)<*>", "a(1)bc(2)", "d(<*>)", "ef(3)", "(3)"]
    assert 'href="#eq-末"' in results[0].mathml
    assert 'id="eq-末"' in results[3].mathml


def test_the_font_has_every_alphabet_and_sign_in_common_use():
    tex = (
        r"\mathbf{Wx1}\boldsymbol{\theta x\Sigma}\mathbb{E1}\mathcal{HA}\mathfrak L\mathsf T\preceq"
    )
    font = TTFont(io.BytesIO(fonts.math_font()))
    assert set(map(ord, as_text(tex).replace("\ufe00", ""))) <= font.getBestCmap().keys()


COMMANDS = r"""\\ \left( \right) \limits \mathop \text{ \tag{1} \label{a} \ref{a} \textcircled
\begin{align} \end{align} \begin{equation} \end{equation} \substack \def\a \a"""
PIECES = [*"{}[]()^_&%#$a1中 ", *COMMANDS.split(), marks.mark(0), marks.CLOSE]


@given(st.lists(st.sampled_from(PIECES), max_size=14), st.booleans())
def test_any_text_is_set_or_refused_at_a_place_in_it(pieces, display):
    tex = "".join(pieces)
    (result,) = typeset([(Macros({}).expand(tex), display)], {})
    if isinstance(result, Typeset):
        assert "pacgeo" not in result.mathml
    else:
        assert 0 <= result.offset <= len(tex)


PLAIN = r"""x 1 23 . + - = ( ) [ ] { } ^ _ \frac \sqrt \hat \mathbb \left( \right) \sum \, \quad & ~
\text{a} \text{a_b} \cr \limits \operatorname % 中 √ \color{#f00} \hspace{1mu} \vspace{1em} \nope"""


@given(st.lists(st.sampled_from([*PLAIN.split(), " ", "\n"]), max_size=8), st.booleans())
def test_what_skips_the_tree_is_set_as_the_tree_would_set_it(pieces, display):
    tex = " ".join(pieces)
    if quick := mathml._as_it_is(tex, display):
        fragments = dialect.Writer(tex, str).formula(display=display)
        assert quick == mathml._converted(fragments, display)


def test_a_formula_is_set_once_for_the_checker_and_the_site(check, monkeypatch):
    verdict = pickle.loads(pickle.dumps(check(r"$x^2$ and $$y\label{a}$$ as in $\eqref{a}$")))
    monkeypatch.setattr(mathml, "convert", None)
    html = markdown.markdown(verdict.source.text, extensions=list(EXTENSIONS))
    woven = maths.typeset(html, verdict.page)
    assert (woven.html.count("<mi>"), woven.filled(woven.html).count("<mi>")) == (0, 2)

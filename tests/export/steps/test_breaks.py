import pytest

from pacgeo.book import maths
from pacgeo.export.steps import breaks, xhtml


@pytest.mark.parametrize(
    ("tex", "pieces"),
    [
        ("a=b+c", ["a=b+c"]),
        (r"abcdefghi = f(x=y) \le -z", ["abcdefghi", "=f(x=y)", "≤−z"]),
        ("a+b+c+d+e+f+g+h+i+j+k", ["a+b+c+d+e+f+g+h+i", "+j+k"]),
        (r"\frac{abcdefghi=jklmnopq}{2}", ["abcdefghi=jklmnopq2"]),
    ],
)
def test_a_long_formula_is_cut_outside_its_brackets(tex, pieces):
    woven = maths.typeset(rf'<div class="arithmatex">\[{tex}\]</div>', None)
    page = xhtml.parse(woven.filled(woven.html))
    breaks.allow_breaks(page)
    assert [math.text for math in page.select("math")] == pieces

from pacgeo.export import typography
from pacgeo.export.steps import xhtml


def test_labels_and_relations_are_not_broken_and_a_tie_has_a_minus():
    page = xhtml.parse(
        '<p>Table 1 has <i>b</i> = <span id="c1-tie-1">-0.3, 1-2</span>, a -1, <code>a = 1</code>'
    )
    typography.refine(page)
    assert page.text.replace("\xa0", "~") == "Table~1 has b~=~−0.3, 1-2, a -1, a = 1"

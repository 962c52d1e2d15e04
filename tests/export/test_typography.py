from pacgeo.export.manuscript import Manuscript
from pacgeo.export.steps import typography, xhtml


def test_labels_and_relations_are_not_broken_and_a_tie_has_a_minus():
    page = xhtml.parse(
        '<p>Table 1 has <i>b</i> = <span data-tie="">-0.3, 1-2</span>, a -1, <code>a = 1</code>'
    )
    typography.sign_ties(page)
    typography.bind(page)
    assert page.text.replace("\xa0", "~") == "Table~1 has b~=~−0.3, 1-2, a -1, a = 1"


def test_a_manuscript_has_the_minus(book_of):
    book = book_of(
        {"docs/index.md": '# A\n\nIt is [-0.3](=b).\n\n```python exec="on"\nb = -0.3\n```'}
    )
    assert "It is −0.3." in Manuscript(book, "en").leaves[0].body.text

"""Charts in the HTML that a page's code gives."""

from pacgeo.run.patches import plotly_html
from pacgeo.run.plotly import element


def with_charts(text: str) -> str:
    """Each result of Plotly's `to_html` as an element. Without Plotly here, it stays as it is."""
    if plotly_html.SIGN in text and element.library():
        return plotly_html.replaced(text, element.as_html)
    return text


def show(html: str) -> None:
    """Print a chart as a paragraph of its own."""
    print(f"\n\n{with_charts(html)}\n")

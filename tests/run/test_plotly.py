import json
import re
import subprocess
import sys

import plotly.graph_objects as go
import pytest
from support import block, notebook_of

from pacgeo.run.notebook import displays
from pacgeo.run.plotly import element, printed

TITLE = "</script> *a* [1](=b) 字 };"
FIGURE = (
    f"import plotly.graph_objects as go\nfig = go.Figure(go.Bar(y=[1]), {{'title': {TITLE!r}}})\n"
)
NO_BROWSER = "import webbrowser\nwebbrowser.open = webbrowser.get = None\n"
STORED = {"application/vnd.plotly.v1+json": {"data": [{"type": "bar", "y": [1]}]}}
PNG = {"image/png": "AAAA"}


def charts_in(html):
    return [element.unpacked(packed) for packed in re.findall('data-chart="([^"]*)"', html)]


def test_show_keeps_its_size(check):
    (chart,) = charts_in(check("Text.", FIGURE + "fig.show(width=300, height=200)").outputs[0])
    assert (chart["layout"]["width"], chart["layout"]["height"]) == (300, 200)


def figure():
    return go.Figure(go.Bar(y=[1]), {"title": TITLE}, frames=[go.Frame(data=[go.Bar(y=[2])])])


def shown(forms):
    return displays.showable([{"output_type": "display_data", "data": forms}])


@pytest.mark.parametrize("full_html", [True, False])
@pytest.mark.parametrize("library", [True, False, "cdn", "directory", "my/plotly.js"])
def test_plotlys_html_becomes_one_element_that_is_always_the_same(library, full_html):
    first, second = (
        printed.with_charts(figure().to_html(include_plotlyjs=library, full_html=full_html))
        for _ in range(2)
    )
    assert re.fullmatch(r'<div class="pg-chart" [^<>]*></div>', first)
    assert first == second
    (chart,) = charts_in(first)
    assert element.name_of(chart) == TITLE
    assert "Plotly.addFrames('{plot_id}'" in chart["then"]


def test_the_authors_options_and_the_text_around_are_kept():
    options = {"div_id": "mine", "default_height": 200, "config": {"staticPlot": True}}
    html = printed.with_charts(f"<p>a</p>{figure().to_html(**options)}<p>b</p>")
    assert re.fullmatch(r'<p>a</p><div [^<>]*200px[^<>]* id="mine"></div><p>b</p>', html)
    assert charts_in(html)[0]["config"]["staticPlot"] is True


def test_html_that_cannot_be_read_is_left_as_it_is():
    html = figure().to_html(include_plotlyjs="cdn").replace("newPlot(", "newPlot(mine, ")
    assert printed.with_charts(html) == html


def test_a_block_shows_charts_without_a_browser_or_a_copy_of_the_library(check_file):
    code = "fig.show()\nfig.show(renderer='browser')\nfor _ in 'abc': print(fig.to_html())"
    verdict = check_file("Text.", NO_BROWSER + FIGURE + code)
    assert verdict.findings == []
    assert list(map(element.name_of, charts_in(verdict.outputs[0]))) == [TITLE] * 5
    assert "<script" not in verdict.outputs[0]


def test_html_that_is_shown_as_code_stays_code(check_file):
    text = block(FIGURE + "print(fig.to_html(include_plotlyjs=False))", 'result="html"')
    assert "Plotly.newPlot" in check_file(text).outputs[0]


def test_a_notebook_shows_charts_without_a_browser(check_file):
    cells = [FIGURE + "fig.show()", "fig", NO_BROWSER + "fig.show(renderer='browser')"]
    cells.append("import plotly.offline\nplotly.offline.init_notebook_mode()\nfig")
    verdict = check_file(notebook_of("".join(map(block, cells))).encode(), name="a.ipynb")
    assert verdict.findings == []
    assert [len(charts_in(output)) for output in verdict.outputs] == [1, 1, 1, 1]
    assert "<script" not in "".join(verdict.outputs)


def test_a_stored_figure_is_a_chart_that_holds_its_picture():
    (output,), _ = shown(STORED | PNG)
    html = output["data"]["text/html"]
    assert charts_in(html)[0]["data"] == [{"type": "bar", "y": [1]}]
    assert html.endswith('src="data:image/png;base64,AAAA"></div>')


def test_without_plotly_a_stored_figure_is_its_picture_or_is_reported(monkeypatch):
    monkeypatch.setattr(element, "library", lambda: None)
    assert 'src="data:image/png;base64,AAAA"' in shown(STORED | PNG)[0][0]["data"]["text/html"]
    assert shown(STORED) == ([], list(STORED))


@pytest.mark.parametrize(
    ("trace", "more", "needs"),
    [
        ("bar", {}, False),
        ("choropleth", {}, True),
        ("choropleth", {"config": {"topojsonURL": "../outlines/"}}, False),
        ("scattermap", {}, True),
        ("scattermap", {"layout": {"map": {"style": "white-bg"}}}, False),
        ("bar", {"layout": {"images": [{"source": "https://example.org/a.png"}]}}, True),
    ],
)
def test_which_charts_need_another_host(trace, more, needs):
    assert element.needs_other_hosts({"data": [{"type": trace}], "layout": {}} | more) is needs


def test_a_book_without_a_chart_does_not_import_plotly():
    code = f"""
import json, sys
import pacgeo.cli, pacgeo.export.formats, pacgeo.site.plugin
from pacgeo.check.settings import Settings
from pacgeo.check.checker import check_text
outputs = check_text({block("print('ran')")!r}, Settings()).outputs
print(json.dumps([list(outputs), "plotly" in sys.modules]))"""
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)
    assert json.loads(result.stdout) == [["ran\n"], False]

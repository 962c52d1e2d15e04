import markdown
import pytest

from pacgeo.export.steps import paper, xhtml


def on_paper(html):
    page = xhtml.parse(html)
    losses = paper.put_on_paper(page)
    xhtml.make_strict(page)
    return page, losses


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<button>Go</button><button>Stop</button>", "Go Stop"),
        ('<select><option>a<optgroup label="G"><option>b<option>c</select>', "a G b c"),
        (
            '<input value="&lt;b>"><input placeholder="Name"><input type="submit">',
            "<b> Name",
        ),
        ('<input type="password" value="abc"><input type="hidden" value="key">', ""),
        ('<progress value="3" max="10"></progress>', "3"),
        ("<style>p { display: none } ::-webkit-scrollbar, p! { top: 0 }</style><p>a</p>", "a"),
        ('<link rel="stylesheet" href="none.css"><style>p { top: 0 }</style><p>a</p>', "a"),
    ],
)
def test_what_the_reader_sees_becomes_text(html, text):
    page, losses = on_paper(html)
    assert (" ".join(page.text.split()), losses) == (text, [])


@pytest.mark.parametrize("style", ["table", "inline", "pymdownx-inline"])
@pytest.mark.parametrize(
    ("numbering", "lines"),
    [
        ("8", [' 8 x = """a', " 9 ", '10 b"""']),
        ("1 2", ['  x = """a', "2 ", '  b"""']),
    ],
)
def test_each_line_of_a_listing_begins_with_its_number(style, numbering, lines):
    html = markdown.markdown(
        f'```python linenums="{numbering}" title="a.py" hl_lines="1"\nx = """a\n\nb"""\n```',
        extensions=["pymdownx.superfences", "pymdownx.highlight"],
        extension_configs={"pymdownx.highlight": {"linenums_style": style}},
    )
    page, _ = on_paper(html)
    assert page.text.strip("\n") == "a.py" + "\n".join(lines)
    assert not page.select("table, th, td")


@pytest.mark.parametrize(
    ("rules", "own", "style"),
    [
        ("#T_a_row0_col0, #other { font-weight: bold }", "", "font-weight: bold"),
        ("#T_a td { color: red } .data { color: blue }", "", "color: red"),
        ("td { color: red } td { color: blue }", "", "color: blue"),
        ("#T_a_row0_col0 { color: red }", "color: blue", "color: blue"),
        ("td { color: red !important }", "color: blue", "color: red"),
        ("td:hover { color: red } @media (min-width: 90em) { td { color: red } }", "", None),
        ("td { background: #000; color: #fff }", "", "background: #000; color: #fff"),
        ("", "background: var(--dark); color: #fff", None),
        ("", "background: #000; color: var(--light)", None),
        ("", "color: transparent; opacity: 0; font-size: 1px", None),
        ("", "max-height: 2em; width: 2em; overflow: auto; color: red", "color: red"),
        ("", "height: 2em; position: fixed; white-space: nowrap; margin: -9em", None),
        ("", "white-space: pre", "white-space: pre-wrap"),
        ("", "width: 90em", "width: 100%; max-width: 100%"),
        ("", "width: 20em", "width: 20em; max-width: 100%"),
        ("td { background: #000; color: #fff }", "background: inherit", "background: inherit"),
    ],
)
def test_a_cell_keeps_the_looks_that_cost_no_word(rules, own, style):
    cell = f'<td id="T_a_row0_col0" class="data" style="{own}">1'
    page, _ = on_paper(f'<style>{rules}</style><table id="T_a"><tr>{cell}</table>')
    assert page.td.get("style") == style


def test_a_chart_leaves_no_blank_but_a_bar_keeps_its_height():
    boxes = '<div id="chart" style="height: 9em"></div><div id="bar" style="height: 1em"></div>'
    page, _ = on_paper(f'{boxes}<script>plot("chart")</script>')
    assert [box.get("style") for box in page.select("div")] == [None, "height: 1em"]


def test_a_direction_is_given_in_the_markup():
    page, _ = on_paper('<p style="direction: rtl; unicode-bidi: bidi-override">a</p>')
    assert page.decode_contents() == '<p dir="rtl"><bdo dir="rtl">a</bdo></p>'


@pytest.mark.parametrize(
    ("html", "named"),
    [
        ('<div id="c"></div><script>Plotly.newPlot("c", [])</script>', "a chart"),
        ('<script type="module" src="chart.js"></script>', "a chart"),
        ('<script type="application/vnd.jupyter.widget-view+json">{}</script>', "a chart"),
        ('<pre class="mermaid"><code>graph TD</code></pre>', "Mermaid"),
        ("<div hidden><script>draw()</script></div>", "a chart"),
        ("<canvas></canvas>", "canvas"),
        ('<style>b::after { content: "x" }</style><b>a</b>', "::after"),
        ('<iframe srcdoc="<p>A map</p>"></iframe>', "frame"),
        ('<audio src="data:audio/wav;base64,"></audio>', "recording"),
        ('<img src="https://example.org/a.png">', "another host"),
        ('<p style="background: url(a.png)">a</p>', "an image"),
        ("<p hidden>The answer</p>", "The answer"),
        ('<img style="display: none" src="a.png">', "a.png"),
    ],
)
def test_what_is_lost_is_named_unless_it_is_for_the_site_only(html, named):
    (loss,) = on_paper(html)[1]
    assert named in loss
    assert on_paper(f'<div class="site-only">{html}</div>')[1] == []

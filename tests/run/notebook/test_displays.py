import pytest

from pacgeo.run.notebook import displays, latex_output

PNG = {"image/png": "AAAA"}
PLOTLY = {"application/vnd.plotly.v1+json": {}}
WIDGET = {"application/vnd.jupyter.widget-view+json": {"model_id": "a"}}
REQUIRING = '<div id="a"></div><script>require(["plotly"], draw)</script>'
STANDALONE = '<div id="a"></div><script src="chart.js"></script>'
SHOWN_PNG = {"text/html": '<img src="data:image/png;base64,AAAA" alt="Figure">'}


def text(content):
    return {"text/plain": content}


def html(content):
    return {"text/html": content}


@pytest.mark.parametrize(
    ("forms", "shown"),
    [
        (WIDGET | text("IntSlider(value=3)"), text("IntSlider(value=3)")),
        (WIDGET | PNG | text("Canvas()"), SHOWN_PNG),
        (PLOTLY | html(STANDALONE) | PNG, SHOWN_PNG),
        (PLOTLY | html(STANDALONE), html(STANDALONE)),
        (html(f"<p>Sums</p>{REQUIRING}") | PNG, html(f"<p>Sums</p>{REQUIRING}")),
        ({"application/javascript": "draw()"} | PNG, SHOWN_PNG),
        ({"application/pdf": "AAAA"} | PNG | text("<Figure>"), SHOWN_PNG),
        ({"image/gif": "AAAA\n"}, html('<img src="data:image/gif;base64,AAAA" alt="Figure">')),
        ({"application/json": ["字"]} | text("<JSON object>"), text('[\n  "字"\n]')),
        ({"text/vnd.mermaid": "graph"}, text("graph")),
        (text("<\x1b[1mA\x1b[0m at 0x1>"), text("<A at 0x1>")),
    ],
)
def test_the_form_that_is_shown(forms, shown):
    (output,), lost = displays.showable([{"output_type": "display_data", "data": forms}])
    assert (output["data"], lost) == (shown, [])


@pytest.mark.parametrize(
    "forms",
    [
        WIDGET,
        {"application/javascript": "require(['jquery.flot.js'], draw)"},
        PLOTLY | html(REQUIRING),
        {"application/vnd.vegalite.v5+json": {}} | text("<VegaLite 5 object>\n\nIf you see this"),
        {"application/vnd.vegalite.v5+json": {}} | text("alt.Chart(...)"),
        {"application/pdf": "AAAA"} | text("<Figure size 640x480 with 1 Axes>"),
        {"application/javascript": "$('#a').hide()"} | text("<Javascript object>"),
    ],
)
def test_no_form_can_be_shown(forms):
    output = {"output_type": "execute_result", "data": forms}
    assert displays.showable([output]) == ([], [kind for kind in forms if kind != "text/plain"])


def test_a_script_gets_its_element_and_stays_whole():
    forms = {"application/javascript": "element.append('</script>')"}
    (output,), _ = displays.showable([{"output_type": "display_data", "data": forms}])
    script = output["data"]["text/html"]
    assert ("var element =" in script, script.count("</script>")) == (True, 1)


def inline(tex):
    return rf'<span class="arithmatex">\({tex}\)</span>'


def displayed(tex):
    return rf'<div class="arithmatex">\[{tex}\]</div>'


ALIGN = r"\begin{align}a \\[2pt] \text{if so}\end{align}"


@pytest.mark.parametrize(
    ("latex", "shown"),
    [
        (r"$\displaystyle x<1$", displayed(r"\displaystyle x&lt;1")),
        (r"$\text{if $x$}$", displayed(r"\text{if $x$}")),
        (r"\[x\]", displayed("x")),
        (r"\frac{a}{b} \text{ of the rest}", displayed(r"\frac{a}{b} \text{ of the rest}")),
        (ALIGN, displayed(ALIGN)),
        ("$a$ and $b$", f"<div>{inline('a')} and {inline('b')}</div>"),
        (r"<b> \(a\) or \[b\].", f"<div>&lt;b&gt; {inline('a')} or {displayed('b')}.</div>"),
        (f"Hence {ALIGN} holds", f"<div>Hence {displayed(ALIGN)} holds</div>"),
        (r"From $5 to $6, or \$7", "<div>From $5 to $6, or $7</div>"),
        ("The mean = one", "<div>The mean = one</div>"),
    ],
)
def test_latex_is_text_with_maths_in_it(latex, shown):
    assert latex_output.as_html(latex) == shown

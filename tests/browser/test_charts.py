import json
import textwrap

import pytest
from playwright.sync_api import expect
from support import block, make_book, serving

TITLE = "</script> *a* `b` 字"
FIGURE = (
    f"import plotly.graph_objects as go\nfig = go.Figure(go.Bar(y=[1]), {{'title': {TITLE!r}}})\n"
)
SCRIPTED = "document.getElementById('{plot_id}').dataset.ran = 'yes'"
CHARTS = [
    "# Charts\n",
    block(FIGURE + "fig.show()"),
    block(f"print(fig.update_layout(width=900).to_html(post_script={SCRIPTED!r}))"),
    '??? note "Fold"\n',
    textwrap.indent(block("fig.show()"), "    "),
    block("fig.show()", 'source="tabbed-left"'),
    block("go.Figure(go.Choropleth(locations=['CHN'], z=[1])).show()"),
]
SWIPED = """
import plotly.graph_objects as go
for trace in go.Scatter(y=[1, 3, 2]), go.Scatterpolar(r=[1, 2], theta=[0, 90]):
    go.Figure(trace, {"title": "A title that runs from side to side", "margin_t": 40}).show()
"""
OWN = '<div id="own"></div><script>Plotly.newPlot("own", [], {width: 300})</script>'
CONFIG = """
site_name: Test
theme: {name: material, features: [navigation.instant]}
plugins: [pacgeo]
"""


@pytest.fixture(scope="module")
def built(small_book):
    files = {"docs/index.md": "# Home\n\n[Go](charts.md)", "docs/charts.md": "\n".join(CHARTS)}
    files["docs/swipes.md"] = block(SWIPED) + "\nFiller.\n" * 30
    files["docs/own.md"] = block(FIGURE + "print(fig.to_html())") + f"\n{OWN}\n"
    return small_book(files, CONFIG + "site_url: https://example.org/site/")


@pytest.fixture(scope="module")
def base(host, built):
    address, sitemap = host(built), built / "sitemap.xml"
    sitemap.write_text(sitemap.read_text().replace("https://example.org/site/", address))
    return address


def test_charts_fit_a_phone_wherever_they_stand_and_a_map_waits(visit):
    page = visit("charts/")
    page.click("article summary")
    page.click(".tabbed-labels label >> nth=1")
    expect(page.locator(".gtitle")).to_have_text([TITLE] * 4)
    expect(page.locator("[data-ran=yes]")).to_have_count(1)
    expect(page.locator(".pg-chart > button")).to_be_visible()
    page.wait_for_function("""[...document.querySelectorAll(".js-plotly-plot")].every(
        (chart) => chart.querySelector(".main-svg").clientWidth === chart.clientWidth)""")
    assert page.evaluate("document.documentElement.scrollWidth") == 375


def test_the_library_is_loaded_once_when_it_is_needed_and_outlives_a_page(visit):
    page = visit("")
    page.wait_for_load_state("networkidle")  # instant navigation waits for the sitemap
    loads = "performance.getEntriesByType('resource').filter((r) => /plotly/.test(r.name)).length"
    assert page.evaluate(loads) == 0
    for _ in range(2):
        page.get_by_role("link", name="Go", exact=True).click()
        expect(page.locator(".main-svg").first).to_have_css("position", "absolute")
        assert page.evaluate(loads) == 1
        page.go_back()
    assert page.evaluate("'Plotly' in window")  # so no page was loaded anew


def test_a_chart_follows_the_theme(visit):
    page = visit("charts/")
    title = page.locator(".gtitle").first
    expect(title).to_have_css("fill", "rgb(42, 63, 95)")
    page.evaluate("document.body.dataset.mdColorScheme = 'slate'")
    expect(title).to_have_css("fill", "rgb(224, 217, 202)")


def swipe(chart):
    """How far the page moves when a finger goes up the chart."""
    page = chart.page
    chart.evaluate("(chart) => chart.scrollIntoView({block: 'center'})")
    before = page.evaluate("scrollY")
    session = page.context.new_cdp_session(page)
    for step, kind in enumerate(["touchStart", *["touchMove"] * 8, "touchEnd"]):
        points = [] if kind == "touchEnd" else [{"x": 190 + 9 * step, "y": 400 - 15 * step}]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    return page.evaluate("scrollY") - before


@pytest.mark.parametrize("index", [0, 1])
def test_a_swipe_scrolls_the_page(phone, index):
    chart = phone("swipes/").locator(".pg-chart").nth(index)
    expect(chart.locator(".modebar")).to_be_visible()
    assert swipe(chart) > 50


def test_the_toolbar_is_clear_of_the_title_and_its_tools_work_by_touch(phone):
    chart = phone("swipes/").locator(".pg-chart").first
    toolbar, title = (chart.locator(part).bounding_box() for part in (".modebar", ".gtitle"))
    assert toolbar["y"] + toolbar["height"] <= title["y"]
    chart.locator("[data-title=Zoom]").tap()
    assert swipe(chart) == 0
    chart.page.wait_for_function("!document.querySelector('.pg-chart').layout.xaxis.autorange")


def test_a_map_says_that_its_host_did_not_answer_and_can_be_tried_again(browser, base):
    with browser.new_context() as context:
        context.route(lambda address: not address.startswith(base), lambda route: route.abort())
        page = context.new_page()
        page.goto(f"{base}charts/")
        page.click(".pg-chart > button")
        expect(page.get_by_role("alert")).to_contain_text("could not be reached")
        nothing = {"type": "GeometryCollection", "geometries": []}
        layers = ["countries", "coastlines", "land", "ocean", "lakes", "rivers", "subunits"]
        world = {"type": "Topology", "arcs": [], "objects": dict.fromkeys(layers, nothing)}
        page.route("**/world_110m.json", lambda route: route.fulfill(json=world))
        page.click(".pg-chart > button")
        expect(page.locator("[data-remote] .geolayer .geo")).to_be_attached()
        expect(page.get_by_role("alert")).to_have_count(0)


def test_the_authors_own_script_finds_plotly_after_a_chart(visit):
    expect(visit("own/").locator(".js-plotly-plot")).to_have_count(2)


def test_a_figure_is_not_in_search(built):
    index = (built / "search/search_index.json").read_text("utf-8")
    entries = json.dumps(json.loads(index)["docs"])
    assert "Charts" in entries
    assert len(entries) < 1000  # a figure's template alone is several times that


def test_serve_has_the_library_once_a_chart_is_written(tmp_path):
    make_book(tmp_path, {"docs/index.md": "# Home"})
    library = "/assets/pacgeo/plotly.min.js"
    with serving(tmp_path) as server:
        assert "plotly.js v" not in server.get(library)
        (tmp_path / "docs/index.md").write_text(block(FIGURE + "fig.show()"), "utf-8")
        server.shows("pg-chart")
        assert "plotly.js v" in server.get(library)

"""Each fails when what its patch leans on has moved."""

import inspect
from pathlib import Path
from types import SimpleNamespace

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.livereload import LiveReloadServer
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from support import write

from pacgeo.site.patches import (
    bibtex_keys,
    jupyter_plugin,
    live_server,
    material_blog,
    material_instant,
    material_page,
    material_search,
    material_toc,
    page_steps,
    page_title,
)


@pytest.fixture
def config(tmp_path):
    files = {"mkdocs.yml": "site_name: a\ntheme: material\nplugins: []", "docs/index.md": "# a"}
    return load_config(str(write(tmp_path, files) / "mkdocs.yml"))


def test_page_steps_and_title(config):
    file = File("index.md", config.docs_dir, config.site_dir, True)
    page = Page(None, file, config)
    page_steps.render_page(page, config, Files([file]))
    page_title.amend(page, str.upper)
    assert page.title == "A"
    steps = list(inspect.signature(page_steps.write_page).parameters)
    assert steps[:5] == ["page", "config", "doc_files", "nav", "env"]


def test_material_page_and_search(config, tmp_path):
    material_search.show_box(config)
    build(config)
    html = (tmp_path / "site/index.html").read_text("utf-8")
    html = material_page.amended(html, frame="s", own="o", about="<'", classes="c ")
    for made in ('<html lang="o"', '<body lang="s"', 'lang="o" class="c ', "'&lt;&#39;'></head>"):
        assert made in html
    page = SimpleNamespace(content="")
    assert "<hr>" in material_page.with_in_header(html, "<hr>", page).partition("</header>")[0]
    assert "<hr>" in material_page.with_in_footer(html, "<hr>").partition("<footer")[2]
    assert 'class="md-search"' in html
    assert (tmp_path / "site" / material_search.UNUSED_FILES).is_dir()


def test_bibtex_keys(tmp_path):
    listing = "site_name: a\nplugins: [bibtex: {bib_file: a.bib}]"
    write(tmp_path, {"mkdocs.yml": listing, "docs/index.md": "", "a.bib": "@misc{a, title={A}}"})
    config = load_config(str(tmp_path / "mkdocs.yml"))
    config.plugins.on_config(config)
    assert bibtex_keys.unknown_in("[@a] and [@b]", config) == ["b"]


def test_material_blog(tmp_path):
    files = {
        "mkdocs.yml": "site_name: a\ntheme: material\nplugins: [blog]",
        "docs/blog/posts/a.md": "---\ndate: 2024-03-05\n---\n# A",
    }
    config = load_config(str(write(tmp_path, files) / "mkdocs.yml"))
    seen = []
    config.plugins.events["page_context"].append(
        lambda context, page, **_: seen.append((page, material_blog.excerpts(context)))
    )
    config.plugins.on_startup(command="build", dirty=False)
    build(config)
    (post,) = [page for page, _ in seen if material_blog.is_post(page)]
    excerpts = [excerpt for _, listed in seen for excerpt in listed]
    assert [(each.post, material_blog.post_in(each.md)) for each in excerpts] == [(post, post)] * 2
    assert material_blog.NAME in [page.file.generated_by for page, _ in seen]


def test_material_instant(config):
    config.theme["features"] = ["navigation.instant"]
    html = '</dl><script type="application/json">["&"]</script>'
    assert material_instant.with_inert_tables(html, config) == '</dl><template>["&amp;"]</template>'
    scripts = Path(config.theme.dirs[0], "assets/javascripts").glob("bundle.*.js")
    assert any("navigation.instant" in each.read_text("utf-8") for each in scripts)


def test_material_toc(config, tmp_path):
    write(tmp_path, {"docs/index.md": "# a\n\n## b\n\n# c\n\n## d"})
    for is_patched in (False, True):
        if is_patched:
            config.plugins.events["page_content"].append(
                lambda html, page, **_: material_toc.keep_whole(page.toc)
            )
        build(config)
        assert ('href="#d"' in (tmp_path / "site/index.html").read_text("utf-8")) == is_patched


def test_live_server(tmp_path):
    server = LiveReloadServer(
        print, "127.0.0.1", 0, str(write(tmp_path, {"index.html": "</body>"}))
    )
    server.watch(str(tmp_path))
    answers = []

    def step():
        with live_server.changing(server):
            pass
        for path in ("/", "/livereload/0/0"):
            answers.append(b"".join(server.serve_request({"PATH_INFO": path}, print)))
        server.shutdown()

    live_server.take_over(server, step=step, amend=lambda file, html: f"<p>{file}{html}")
    server.serve()
    assert answers[0].startswith(b"<p>index.html<script>")
    assert answers[1] in answers[0]


def test_jupyter_plugin(tmp_path):
    listing = "site_name: a\nplugins: [mkdocs-jupyter: {execute: false}]"
    write(tmp_path, {"mkdocs.yml": listing, "docs/a.ipynb": ""})
    config = load_config(str(tmp_path / "mkdocs.yml"))
    plugin, file = config.plugins["mkdocs-jupyter"], File("a.ipynb", config.docs_dir, "", True)
    assert plugin.should_include(file)
    jupyter_plugin.stand_down(config)
    assert not plugin.should_include(file)
    assert jupyter_plugin.written_options(config) == {"execute": False}

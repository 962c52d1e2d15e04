"""The book's look, laid over Material."""

import json
import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from pacgeo.book.chapter import in_story
from pacgeo.notation import markup
from pacgeo.run.plotly import element
from pacgeo.site import assets, switch
from pacgeo.site.backmatter import search
from pacgeo.site.building.assembly import Assembly
from pacgeo.site.config import language_tag, words
from pacgeo.site.patches import material_instant, material_page

FOLDER = str(Path(__file__).with_name("theme"))

_SCRIPT = re.compile(markup.elements("script"))


def install(config: MkDocsConfig) -> None:
    theme = config.theme
    if FOLDER not in theme.dirs:
        place = 0 if theme.custom_dir is None else 1  # after the author's overrides, which win
        theme.dirs.insert(place, FOLDER)
        config.extra_css.insert(0, assets.STYLE)
        config.extra_javascript.insert(0, assets.SCRIPT)
    if theme.get("font") == {"text": "Roboto", "code": "Roboto Mono"}:
        theme["font"] = False  # Material's default comes from another host


def finish(html: str, config: MkDocsConfig, assembly: Assembly, page: Page | None = None) -> str:
    """Tell the styles and scripts a page's language, edition and kind, and complete its frame."""
    book = assembly.book()
    language = language_tag(config, page)
    edition = book.edition_for(language)
    about = {
        "language": language,
        "words": words(config, page),
        "index": search.stem(book, edition),
        "aside": page is not None and search.is_aside(page.meta),
    }
    if page:
        html = _with_plotly_for_scripts(html, page)
    if page and len(book.editions) > 1:
        links = switch.links(page, book, assembly.pages)
        html = material_page.with_in_header(html, f'<div class="pg-editions">{links}</div>', page)
        if material_instant.is_on(config):  # which keeps the header from page to page
            about["switch"] = links
    if page and edition in assembly.offers:
        html = material_page.with_in_footer(html, assembly.offers[edition].in_footer(page))
    return material_page.amended(
        material_instant.with_inert_tables(html, config),
        frame=edition,
        own=language,
        about=json.dumps(about, ensure_ascii=False),
        classes="pg-story " if page and in_story(page.file.src_uri) else "",
    )


def _with_plotly_for_scripts(html: str, page: Page) -> str:
    """Load Plotly before the first chart if an author's script uses it, as Plotly's HTML would."""
    if element.OPENING not in html:
        return html
    if not any("Plotly." in script for script in _SCRIPT.findall(html)):
        return html
    script = f'<script src="{get_relative_url(assets.PLOTLY, page.url)}"></script>'
    return html.replace(element.OPENING, script + element.OPENING, 1)

"""What a notebook's page has that others lack: pasted images, a note, and a download button."""

import re
from collections.abc import Mapping
from html import escape, unescape
from pathlib import Path
from urllib.parse import quote, unquote

from mkdocs.config.defaults import MkDocsConfig

from pacgeo.page.source.disk import read_file
from pacgeo.page.source.notebook import cells
from pacgeo.page.source.notebook.cells import Cell
from pacgeo.page.source.notebook.markdown import ATTACHMENT
from pacgeo.site.notebooks import download, installing, options


def finished(html: str, path: Path, config: MkDocsConfig, words: Mapping[str, str]) -> str:
    """A notebook's HTML with its pasted images, and with the offer and any warning at its head."""
    conventions = options.conventions(config)
    lead = ""
    if download.is_offered(config):
        lead += _offer(path, config, words)
    if not conventions.runs(path):
        lead += f'<div class="admonition warning"><p>{words["stored outputs"]}</p></div>'
    if ATTACHMENT in html:
        html = _with_attachments(html, cells.read(read_file(path), conventions))
    html = html.replace("<summary>…</summary>", f"<summary>{words['folded cell']}</summary>")
    return html.replace("</h1>", f"</h1>{lead}", 1) if "</h1>" in html else lead + html


def _offer(path: Path, config: MkDocsConfig, words: Mapping[str, str]) -> str:
    """The download, the repository if it is known, and how to run the file."""
    links = [f'<a class="md-button" href="{quote(path.name)}" download>{words["download"]}</a>']
    if config.repo_url:
        links.append(f'<a href="{escape(config.repo_url)}">{words["repository"]}</a>')
    notebook = cells.read(read_file(path), options.conventions(config))
    advice = installing.advice(path, notebook, config, words)
    return (
        '<div class="pg-notebook site-only" data-search-exclude>'
        f"<p>{' '.join(links)}</p><p>{advice}</p></div>"
    )


def _with_attachments(html: str, notebook: list[Cell]) -> str:
    def embedded(match: re.Match[str]) -> str:
        attachments = notebook[int(match["cell"])].saved.get("attachments", {})
        forms = attachments.get(unquote(unescape(match["name"])))
        if not forms:  # the rule for links reports it
            return f'src="{match["name"]}"'
        media_type, lines = next(iter(forms.items()))
        return f'src="{escape(_data_address(media_type, "".join(lines)))}"'

    html = re.sub(rf'src="{ATTACHMENT}(?P<cell>\d+)/(?P<name>[^"]*)"', embedded, html)
    # Where an attachment is only mentioned, the cell's number that reading added must not show.
    return re.sub(rf"{ATTACHMENT}\d+/", ATTACHMENT, html)


def _data_address(media_type: str, stored: str) -> str:
    if "<" in stored:  # a notebook keeps SVG as text, and any other picture as base64
        return f"data:{media_type},{quote(stored)}"
    return f"data:{media_type};base64,{''.join(stored.split())}"

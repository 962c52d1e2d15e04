"""Files that are no part of a web page, such as data. Each is published only if it is asked for."""

import re
from collections.abc import Iterable, Iterator
from html import unescape
from pathlib import Path, PurePosixPath
from urllib.parse import unquote, urljoin

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File

from pacgeo.notation import markup

_HTML = (".html", ".htm", ".xhtml")
_PARTS_OF_A_PAGE = {
    *_HTML,
    *(".css", ".js", ".mjs", ".wasm", ".webmanifest"),
    *(".apng", ".avif", ".bmp", ".cur", ".gif", ".ico", ".jpeg", ".jpg", ".png", ".svg", ".webp"),
    *(".eot", ".otf", ".ttf", ".woff", ".woff2"),
    *(".aac", ".flac", ".m4a", ".mp3", ".oga", ".ogg", ".opus", ".wav"),
    *(".m4v", ".mov", ".mp4", ".ogv", ".vtt", ".webm"),
}
# What hosts, crawlers and browsers look for at the top of a site.
_LOOKED_FOR = {
    *("CNAME", "_headers", "_redirects", "staticwebapp.config.json", "vercel.json", "web.config"),
    *("ads.txt", "app-ads.txt", "humans.txt", "llms.txt", "robots.txt", "security.txt"),
    *("BingSiteAuth.xml", "browserconfig.xml", "sitemap.xml"),
}
_ATTRIBUTE = re.compile(r"""([\w:-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))""")


class Attachment(File):
    """MkDocs resolves links to it, but does not copy it."""

    def copy_file(self, dirty: bool = False) -> None:
        pass


def is_attachment(file: File, config: MkDocsConfig) -> bool:
    """Whether a file of the author's, which is no page, must wait for a link."""
    uri = file.src_uri
    if PurePosixPath(uri).suffix.lower() in _PARTS_OF_A_PAGE or uri in _LOOKED_FOR:
        return False
    patterns = config.exclude_docs.patterns if config.exclude_docs else ()
    return not any(each.include is False and each.match_file(uri) for each in patterns)


class Attachments:
    """Follows the links of what is published, and copies the attachments that they lead to."""

    def __init__(self, published: Iterable[File], config: MkDocsConfig) -> None:
        self._site = (config.site_url or "https://site.invalid").rstrip("/") + "/"
        files = list(published)
        self._unlinked = {each.dest_uri: each for each in files if isinstance(each, Attachment)}
        for file in files:
            if self._unlinked and file.src_uri.lower().endswith(_HTML) and file.abs_src_path:
                self.follow(Path(file.abs_src_path).read_text("utf-8", "replace"), file.url)

    @property
    def left_out(self) -> list[str]:
        return [file.src_uri for file in self._unlinked.values()]

    def follow(self, html: str, url: str) -> None:
        """`html` is published at `url`, which starts from the top of the site."""
        for link in _links(html) if self._unlinked else ():
            try:
                address = urljoin(self._site + url, re.split("[?#]", link)[0])
            except ValueError:  # the rule for links reports it
                continue
            if file := self._unlinked.pop(unquote(address.removeprefix(self._site)), None):
                File.copy_file(file)


def _links(html: str) -> Iterator[str]:
    for tag in markup.TOKEN.finditer(html):
        for name, *values in _ATTRIBUTE.findall(tag["attributes"] or ""):
            if name.lower() in ("href", "src", "data", "srcset"):
                yield unescape("".join(values)).strip()

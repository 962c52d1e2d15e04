"""In Jupyter, an address in HTML starts at the notebook's folder, and not at its page's."""

import posixpath
import re
from html import escape, unescape
from urllib.parse import unquote

from mkdocs.structure.files import File, Files

from pacgeo.notation import markup

_ADDRESS = re.compile(r"""(\s(?:href|src|data|poster)\s*=\s*["']?)([^"'#?:>]++)(?!:)""")


def from_its_folder(html: str, notebook: File, files: Files) -> str:
    """MkDocs has seen to Markdown's links, so an address that leads somewhere already is left."""
    published = {file.dest_uri for file in files}

    def rewritten(address: re.Match[str]) -> str:
        path = unquote(unescape(address[2]))
        here = posixpath.normpath(posixpath.join(posixpath.dirname(notebook.dest_uri), path))
        meant = files.get_file_from_path(
            posixpath.normpath(posixpath.join(posixpath.dirname(notebook.src_uri), path))
        )
        if not meant or here in published:
            return address[0]
        return address[1] + escape(meant.url_relative_to(notebook))

    def in_tag(token: re.Match[str]) -> str:
        return _ADDRESS.sub(rewritten, token[0]) if token["tag"] else token[0]

    return markup.TOKEN.sub(in_tag, html)

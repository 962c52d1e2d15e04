import base64
import io
import json
from pathlib import Path

import pytest
from matplotlib.figure import Figure
from PIL import Image
from support import snapshot, write

from pacgeo.site.commands import checked_book


def picture(kind, size=(60, 40)):
    Image.new("RGB", size, "teal").save(buffer := io.BytesIO(), kind)
    return buffer.getvalue()


def plotted():
    (figure := Figure(figsize=(3, 2))).add_subplot().plot([1, 2])
    figure.savefig(buffer := io.BytesIO(), format="svg")
    return buffer.getvalue()


def notebook():
    pasted = base64.b64encode(picture("GIF")).decode()
    table = '<style scoped>td {}</style><table border="1" class="dataframe"><tr><td>Frame</table>'
    code = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    text = "# Lab\n\n![Pasted](attachment:a.gif)"
    cells = [
        {"cell_type": "markdown", "metadata": {}, "source": text}
        | {"attachments": {"a.gif": {"image/gif": pasted}}},
        code | {"source": f"from IPython.display import HTML\nprint(6 * 7)\nHTML({table!r})"},
    ]
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells})


@pytest.fixture(scope="session")
def book_of(pool, tmp_path_factory):
    def checked(files, config="site_name: Test"):
        folder = write(tmp_path_factory.mktemp("book"), {"mkdocs.yml": config, **files})
        return checked_book(folder / "mkdocs.yml", pool)[0]

    return checked


@pytest.fixture(scope="session")
def awkward(book_of):
    """A book with all that an ordinary one may hold."""
    made = {
        "docs/lab.ipynb": notebook(),
        "docs/photo.png": picture("JPEG"),
        "docs/tall.png": picture("PNG", (300, 330)),
        "docs/new.webp": picture("WEBP"),
        "docs/plot.svg": plotted(),
    }
    return book_of(snapshot(Path(__file__).with_name("awkward")) | made)

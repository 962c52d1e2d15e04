import os

import pytest
from mkdocs.plugins import BasePlugin
from support import command, make_book

from pacgeo.site import rivals


def test_a_known_rival_gets_one_line(tmp_path):
    rival = {
        "rival.py": "from mkdocs.plugins import BasePlugin\nclass Plugin(BasePlugin): pass",
        "rival-1.dist-info/METADATA": "Name: rival\nVersion: 1",
        "rival-1.dist-info/entry_points.txt": "[mkdocs.plugins]\ni18n = rival:Plugin",
    }
    make_book(tmp_path, {"docs/index.md": "字", **rival}, options="{}\n  - i18n")
    path = f"{tmp_path}:{os.environ.get('PYTHONPATH', '')}"
    result = command("pacgeo build", tmp_path, cold=True, PYTHONPATH=path)
    (line,) = result.stderr.splitlines()
    assert (result.returncode, "mkdocs-static-i18n" in line, "translates:" in line) == (
        2,
        True,
        True,
    )


def test_an_error_in_another_plugin_is_laid_at_its_door():
    class Other(BasePlugin):
        def on_config(self, config):
            raise AttributeError("lang")

    with pytest.raises(AttributeError) as raised:
        Other().on_config(None)
    assert f"the plugin {__name__} fails with AttributeError: lang" in rivals.blame(raised.value)
    assert rivals.blame(ValueError()) is None

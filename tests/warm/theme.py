"""MkDocs lists Material's thousands of icons, and compiles its templates, for each build."""

from pathlib import Path

import material
from jinja2 import FileSystemBytecodeCache, FileSystemLoader
from mkdocs.theme import Theme

_MATERIAL = str(Path(material.__file__).with_name("templates"))


def share(folder):
    """From now on, this process and its forks do neither again."""
    # The icons are in a hidden folder, which MkDocs would drop from the list.
    names = {name for name in FileSystemLoader(_MATERIAL).list_templates() if name[0] != "."}
    compiled = FileSystemBytecodeCache(folder)  # which goes by a checksum of the source
    get_env = Theme.get_env

    def get_quick_env(theme):
        environment = get_env(theme)
        environment.bytecode_cache = compiled
        if _MATERIAL in theme.dirs:
            others = FileSystemLoader([each for each in theme.dirs if each != _MATERIAL])
            environment.loader.list_templates = lambda: sorted({*names, *others.list_templates()})
        return environment

    Theme.get_env = get_quick_env

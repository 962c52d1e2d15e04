"""Material shows a search box only for a plugin of its own name. The box itself is ours."""

from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin

UNUSED_FILES = "assets/javascripts/lunr/"

_SHIM = "https://unpkg.com/iframe-worker/shim"


def show_box(config: MkDocsConfig) -> None:
    if "material/search" not in config.plugins:
        stand_in: BasePlugin[Any] = BasePlugin()
        stand_in.config = {"enabled": True}  # all that Material's header reads of it
        config.plugins["material/search"] = stand_in


def drop_worker_shim(config: MkDocsConfig) -> None:
    """The offline plugin would fetch a shim for workers from another host. Our search has none."""
    if polyfills := config.extra.get("polyfills"):
        config.extra["polyfills"] = [each for each in polyfills if str(each) != _SHIM]


def is_offline(config: MkDocsConfig) -> bool:
    plugin = config.plugins.get("material/offline")
    return bool(plugin and plugin.config["enabled"])

"""mkdocs-jupyter's plugin, if it is listed too, would take notebooks over and run them again."""

from typing import Any

from mkdocs.config.defaults import MkDocsConfig

NAME = "mkdocs-jupyter"


def stand_down(config: MkDocsConfig) -> None:
    if plugin := config.plugins.get(NAME):
        plugin.config.update(include=[], cache=False)


def written_options(config: MkDocsConfig) -> dict[str, Any]:
    """The plugin's options as `mkdocs.yml` has them. For the others our defaults hold."""
    options: dict[str, Any] = {}
    if plugin := config.plugins.get(NAME):
        for written in plugin.config._Config__user_configs:
            options.update(written)
    return options

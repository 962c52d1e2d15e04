"""Other plugins that cannot work beside this one get one clear line."""

import traceback

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import ConfigurationError
from mkdocs.plugins import BasePlugin

from pacgeo.workers.events import describe


def refuse_known(config: MkDocsConfig) -> None:
    if "i18n" in config.plugins:
        raise ConfigurationError(
            "mkdocs-static-i18n builds the site once for each language, and pacgeo cannot check "
            "that; remove it, and give each translated page `translates:` in its front matter"
        )


def blame(error: Exception) -> str | None:
    """The line for an error that arose in another plugin's handler, if it did."""
    owners = (frame.f_locals.get("self") for frame, _ in traceback.walk_tb(error.__traceback__))
    modules = [type(each).__module__ for each in owners if isinstance(each, BasePlugin)]
    # The last is the plugin nearest to where the error was raised.
    if not modules or modules[-1].startswith("pacgeo."):
        return None
    name = modules[-1].removesuffix(".plugin")
    return f"the plugin {name} fails with {describe(error)}; `mkdocs build` shows where"

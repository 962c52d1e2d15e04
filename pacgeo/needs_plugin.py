"""A Markdown extension that stops any build in which pacgeo's plugin is not at work.

Zensical ignores the plugin, and would publish every block's source, unchecked. It does load
extensions. The plugin takes this one off the list, so it runs only where the plugin does not.
"""

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor


class _Refusal(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        raise RuntimeError(
            "pacgeo's plugin is not at work, so this book would be published unchecked, with all "
            "its code; list `pacgeo` under `plugins:`, and build with `pacgeo build`"
        )


class _NeedsPlugin(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.preprocessors.register(_Refusal(md), __name__, 1000)


def makeExtension() -> Extension:
    return _NeedsPlugin()

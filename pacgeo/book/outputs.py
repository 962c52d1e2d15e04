"""What a block printed, laid out by markdown-exec. Nothing runs here."""

import re
from typing import Any

from markdown_exec import base_format, validator

from pacgeo.book import printed
from pacgeo.page.fences import RUN_ONLY_OPTIONS, Fence

_SHOWN_FIGURE = re.compile(
    r'\n\n(<div><svg [^<>]* data-shown .*</svg></div>|<div class="pg-chart"[^<>]*></div>)\n\n'
)
# Themes style only the tables that have no class.
_PANDAS_TABLE = re.compile(r'<table (?:border="1" )?class="dataframe">')
# matplotlib's player for an animation takes the faces of its buttons from another host.
_ICON_FONT = re.compile(r"<link\s[^<>]*font-awesome[^<>]*>")
_ICON = re.compile(r'<i class="fa fa-([\w -]+)"></i>')
_SIGNS = {"minus": "−", "plus": "+", "play": "▸", "play fa-flip-horizontal": "◂", "pause": "‖"}
_SIGNS |= {"step-backward": "‹", "step-forward": "›", "fast-backward": "«", "fast-forward": "»"}


def accepts(language: str, inputs: dict[str, str], *more: Any) -> bool:
    """Whether a fence runs. One that is switched off is plain code, whatever its other options."""
    switched = "exec" in inputs
    if validator(language, inputs, *more):
        return True
    if switched:
        for option in RUN_ONLY_OPTIONS:
            inputs.pop(option, None)
    return False


def lay_out(block: Fence, output: str, md: Any, options: dict[str, Any]) -> str:
    figures: list[str] = []
    if _ICON_FONT.search(output):
        output = _ICON.sub(lambda icon: _SIGNS.get(icon[1], icon[0]), _ICON_FONT.sub("", output))
    if options["source"] == "console" or (options["result"] and not options["html"]):
        # This output is set as code, so its figures go after it.
        figures, output = _SHOWN_FIGURE.findall(output), _SHOWN_FIGURE.sub("", output)
    elif not options["result"]:
        output = _PANDAS_TABLE.sub("<table>", output)
        output = output if options["html"] else printed.as_markdown(output)
    options = options | {"workdir": None, "width": None}  # which the worker has seen to
    html = base_format(
        language=block.language, run=lambda *_, **__: output, code=block.shown, md=md, **options
    )
    return "".join([html, *figures]) if figures else html

"""A cell's matplotlib figures: inline as in Jupyter, but with alt text and no missing glyph."""

import sys
import warnings
from typing import Any


def show_inline(shell: Any) -> None:
    if "matplotlib" in sys.modules:  # loaded before the kernel began, and so with another backend
        shell.enable_matplotlib("inline")
    formatter = shell.display_formatter
    usual = formatter.format

    def formatted(value: object, *args: Any, **kwargs: Any) -> Any:
        module = sys.modules.get("matplotlib.figure")
        if not (module and isinstance(value, module.Figure)):
            return usual(value, *args, **kwargs)
        from pacgeo.run.capture import figures  # which imports matplotlib

        with warnings.catch_warnings(record=True, action="always") as complaints:
            forms, metadata = usual(value, *args, **kwargs)
        if any("missing from" in str(each.message) for each in complaints):
            return {"text/html": figures.as_html(value)}, {}  # whose text the browser draws
        for kind in forms.keys() & {"image/png", "image/jpeg"}:
            metadata[kind] = {"alt": figures.alt(value), **metadata.get(kind, {})}
        return forms, metadata

    formatter.format = formatted

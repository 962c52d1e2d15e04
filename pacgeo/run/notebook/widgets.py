"""A widget as the outputs that show its state at the end of the run."""

from collections.abc import Iterable, Iterator
from html import escape
from typing import Any

from pacgeo.run.notebook.displays import Output

_VIEW = "application/vnd.jupyter.widget-view+json"


def static(outputs: Iterable[Output], client: Any) -> Iterator[Output]:
    """The outputs, with each widget replaced. `client` is nbclient's, and has kept their states."""
    for output in outputs:
        model = output.get("data", {}).get(_VIEW, {}).get("model_id")
        yield from _shown(model, client) if model in client.widget_state else [output]


def _shown(model: str, client: Any) -> Iterator[Output]:
    state = client.widget_state[model]
    name = state.get("_model_name", "").removesuffix("Model")
    if name == "Output":
        yield from static([*state.get("outputs", ()), *client.comm_objects[model].outputs], client)
    elif "children" in state:
        titles = [*state.get("titles", ()), *[""] * len(state["children"])]
        for title, child in zip(titles, state["children"], strict=False):
            if title:
                yield _display("text/html", f"<p><b>{escape(title)}</b></p>")
            yield from _shown(child.removeprefix("IPY_MODEL_"), client)
    elif name in ("HTML", "HTMLMath"):
        yield _display("text/html", state["value"])
    elif name == "Image" and (buffers := client.widget_buffers.get(model)):
        yield _display(f"image/{state['format']}", next(iter(buffers.values()))["data"])
    elif state.get("_model_module") != "@jupyter-widgets/controls":
        yield _display(_VIEW, {})  # which no page can show, and so is reported
    elif text := ": ".join(filter(None, [state.get("description"), _value(name, state)])):
        yield _display("text/plain", text)


def _value(name: str, state: dict[str, Any]) -> str:
    if "_options_labels" in state:
        chosen = state["index"] if isinstance(state["index"], list) else [state["index"]]
        return ", ".join(state["_options_labels"][each] for each in chosen if each is not None)
    return "" if name == "Password" else str(state.get("value", ""))


def _display(kind: str, content: object) -> Output:
    return {"output_type": "display_data", "data": {kind: content}, "metadata": {}}

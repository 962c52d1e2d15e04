"""The controls of a form, as the text that they show and no more."""

from bs4 import Tag

from pacgeo.export.steps.xhtml import element

_CONTROLS = "button, input, textarea, select, datalist, optgroup, option, meter, progress"
_TICKED = {"checkbox": ("☐", "☑"), "radio": ("○", "●")}


def write_out(page: Tag) -> None:
    for area in page.select("area[alt]"):  # a part of a picture that leads somewhere
        area.replace_with(element("a", str(area["alt"]), href=str(area.get("href", ""))), " ")
    for control in page.select(_CONTROLS):
        control.insert_before(_text_of_attributes(control), " ")
        control.insert_after(" ")  # or two in a row would read as one word
        control.unwrap()


def _text_of_attributes(control: Tag) -> str:
    kind = str(control.get("type", "")).lower()
    if kind in _TICKED:
        return _TICKED[kind][control.has_attr("checked")]
    if kind in ("hidden", "password"):
        return ""
    names = ["label"] if control.get_text().strip() else ["label", "alt", "value", "placeholder"]
    return next((str(control[name]) for name in names if control.get(name)), "")

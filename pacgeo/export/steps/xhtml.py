"""HTML as people write it, made into the strict XHTML that an EPUB must hold."""

import re

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString, PreformattedString

XHTML = "http://www.w3.org/1999/xhtml"
MATHML = "http://www.w3.org/1998/Math/MathML"


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


_HEADINGS = _names("h1 h2 h3 h4 h5 h6")
_INLINE = _names(
    "a abbr b bdi bdo br cite code del em i img ins kbd mark math q rp rt ruby s samp small span"
    " strong sub sup u var wbr"
)
_BLOCKS = _HEADINGS | _names(
    "aside blockquote caption dd div dl dt figcaption figure hr li ol p pre section table tbody"
    " td tfoot th thead tr ul"
)
_HOLDS_ONLY_INLINE = _INLINE | _HEADINGS | {"p", "pre", "dt"}
_OTHER_BLOCKS = _names(
    "address article center dialog fieldset footer form header hgroup legend main menu nav summary"
)
_SAME_AS = {"acronym": "abbr", "dfn": "i", "strike": "s", "tt": "code"}
_DROPPED = "area, base, colgroup, link, meta, script, style, template:not([shadowrootmode]), title"
_PARENTS = {
    "li": "ol ul",
    "dd": "dl",
    "dt": "dl",
    "figcaption": "figure",
    "rt": "ruby",
    "rp": "ruby",
}
_CHILDREN = {"dl": "((<dt>)+(<dd>)+)*", "ruby": r"((<(?!r[pt]>)\w*>)+(<rt>|<rp><rt><rp>))+"}
_NEVER_WITHIN = {"a": "a", **dict.fromkeys(_HEADINGS, "th")}

_ANYTHING = "(?s).*"
_LANGUAGE = r"[A-Za-z]{2,8}(?:-[A-Za-z0-9]{1,8})*"
# What each attribute may hold, on any element or on one.
_ATTRIBUTES = {
    **dict.fromkeys(["class", "id", "style", "title", "a href", "img alt", "img src"], _ANYTHING),
    **dict.fromkeys(["td colspan", "td rowspan", "th colspan", "th rowspan"], r"[1-9]\d*"),
    "dir": "ltr|rtl|auto",
    "lang": _LANGUAGE,
    "li value": r"-?\d+",
    "ol reversed": "|reversed",
    "ol start": r"-?\d+",
    "ol type": "[1aAiI]",
}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def parse(html: str) -> Tag:
    """As a browser reads it, whatever tags it leaves open."""
    body = BeautifulSoup(f"<!doctype html><body>{html}", "html5lib").body
    assert body is not None
    return body


def element(name: str, text: str = "", **attributes: str) -> Tag:
    made = Tag(name=name, attrs=attributes, can_be_empty_element=name == "img")
    made.extend([text] if text else [])
    return made


def add_class(tag: Tag, name: str) -> None:
    tag["class"] = " ".join([*tag.get_attribute_list("class"), name])


def language_tag(written: str) -> str:
    tag = written.replace("_", "-")
    return tag if re.fullmatch(_LANGUAGE, tag) else "und"


def legal(text: str) -> str:
    return _NOT_IN_XML.sub("", text)


def make_strict(page: Tag) -> None:
    """Keep all the text, in elements and attributes that may stand where they do."""
    for found in [*page.select(_DROPPED), *page.find_all(string=_is_comment)]:
        found.extract()
    for caption in page.select("table > * ~ caption"):
        caption.name = "div"
        caption.find_parents("table")[0].insert_before(caption)
    for rows in page.select(":is(thead, tbody, tfoot) ~ thead, tfoot:not(:last-child)"):
        rows.name = "tbody"
    for tag in page.find_all(True):
        if tag.namespace == MATHML:
            _mend_maths(tag)
        else:
            _mend_name(tag)
            _mend_attributes(tag)
    for tag in page.select("ol, ul"):
        for stray in [each for each in _content(tag) if getattr(each, "name", "") != "li"]:
            stray.wrap(element("li", style="list-style: none"))
    for tag in page.select("p:empty:not([id])"):
        tag.extract()


def _is_comment(text: object) -> bool:
    return isinstance(text, PreformattedString)


def _content(tag: Tag) -> list[Tag | NavigableString]:
    return [
        each
        for each in tag.children
        if isinstance(each, Tag) or (isinstance(each, NavigableString) and each.strip())
    ]


def _mend_maths(tag: Tag) -> None:
    """Browsers read MathML Core, and an EPUB holds the older MathML 3."""
    tag.attrs = {
        name: re.sub(r"(?<=\d)rem$", "em", value) if isinstance(value, str) else value
        for name, value in tag.attrs.items()
        if re.fullmatch("(?!on|tabindex)[a-z]+", name)
    }
    styled = {name: tag[name] for name in ("displaystyle", "scriptlevel") if tag.has_attr(name)}
    if tag.name == "math":
        tag["xmlns"] = MATHML
    elif styled and tag.name in ("mrow", "mstyle"):
        tag.name = "mstyle"
    elif styled:
        tag.wrap(element("mstyle")).attrs = styled
        del tag["scriptlevel"]
        if tag.name != "mtable":  # which alone does not inherit it
            del tag["displaystyle"]


def _mend_name(tag: Tag) -> None:
    assert tag.parent is not None
    name, parent = _SAME_AS.get(tag.name, tag.name), tag.parent.name
    is_block = name in _BLOCKS | _OTHER_BLOCKS or (name != "a" and bool(tag.find(_BLOCKS)))
    if is_block and parent in _HOLDS_ONLY_INLINE:
        name = "span"
        add_class(tag, "pg-block")
    elif name not in (_BLOCKS if is_block else _INLINE) or not _fits(tag):
        name = "div" if is_block else "span"
    tag.name, tag.prefix = name, None


def _fits(tag: Tag) -> bool:
    assert tag.parent is not None
    if tag.name in _CHILDREN:
        children = "".join(f"<{each.name or ''}>" for each in _content(tag))
        return bool(re.fullmatch(_CHILDREN[tag.name], children))
    if tag.name == "figcaption":
        siblings = _content(tag.parent)
        if tag.find_previous_sibling(tag.name) or not (tag is siblings[0] or tag is siblings[-1]):
            return False
    if tag.name == "bdo":
        return tag.get("dir") in ("ltr", "rtl")
    if tag.name in _NEVER_WITHIN and tag.find_parent(_NEVER_WITHIN[tag.name]):
        return False
    return tag.parent.name in _PARENTS.get(tag.name, tag.parent.name).split()


def _mend_attributes(tag: Tag) -> None:
    assert tag.parent is not None
    written = {name: " ".join(tag.get_attribute_list(name)) for name in tag.attrs}
    if tag.name == "a" and "name" in written:
        written.setdefault("id", written["name"])
    if styles := _styles(tag.name, written):
        written["style"] = styles + written.get("style", "")
    if tag.name == "img":
        written.setdefault("alt", "")
    if tag.parent.name != "ol":
        written.pop("value", None)
    tag.attrs = {
        name: value
        for name, value in written.items()
        if (pattern := _ATTRIBUTES.get(name) or _ATTRIBUTES.get(f"{tag.name} {name}"))
        and re.fullmatch(pattern, value)
    }
    if tag.parent.namespace == MATHML:
        tag["xmlns"] = XHTML


def _styles(name: str, written: dict[str, str]) -> str:
    """What the attributes of old HTML said about looks, as CSS."""
    if name != "img":
        align = written.get("align", "")
        return f"text-align: {align};" if align in ("left", "center", "right") else ""
    for side in ("width", "height"):
        if size := re.fullmatch(r"(\d+(?:\.\d+)?)([a-z]+|%)?", written.get(side, "")):
            return f"{side}: {size[1]}{size[2] or 'px'};"
    return ""

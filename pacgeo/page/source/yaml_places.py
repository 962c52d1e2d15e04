"""Where a YAML file's keys and values were written."""

import contextlib
from collections.abc import Iterator

import yaml

from pacgeo.page.source.spans import Span


def entry(document: Span, key: str) -> Span | None:
    """The span of a key at the top level, with its value."""
    found = _last_entry(document, key)
    return _span(document, *found) if found else None


def values_under(document: Span, key: str) -> list[tuple[str, Span]]:
    """Each scalar under a key at the top level, however deep, that is not itself a key."""
    found = _last_entry(document, key)
    if not found:
        return []
    _, value = found
    return [(each.value, _span(document, each, each)) for each in _scalars(value)]


def _last_entry(document: Span, key: str) -> tuple[yaml.Node, yaml.Node] | None:
    """The nodes of a key and its value. If a key is repeated, YAML takes the last."""
    with contextlib.suppress(yaml.YAMLError):
        # Composing builds no object, so any tag will do. Front matter ends by opening another.
        root = next(yaml.compose_all(document.text, yaml.SafeLoader), None)
        if isinstance(root, yaml.MappingNode):
            for name, value in reversed(root.value):
                if name.value == key:
                    return name, value
    return None


def _scalars(node: yaml.Node) -> Iterator[yaml.ScalarNode]:
    if isinstance(node, yaml.ScalarNode):
        yield node
        return
    for item in node.value:
        yield from _scalars(item[1] if isinstance(node, yaml.MappingNode) else item)


def _span(document: Span, first: yaml.Node, last: yaml.Node) -> Span:
    start, end = first.start_mark.index, last.end_mark.index
    return Span(document.source, document.start + start, document.start + end)

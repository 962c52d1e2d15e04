"""One name has one meaning, throughout the generator."""

import ast
from collections import Counter

from support import REPOSITORY


def test_no_two_public_classes_or_types_share_a_name():
    folders = ("notation", "prose", "book", "site", "export")
    names = Counter()
    for path in (path for each in folders for path in REPOSITORY.glob(f"pacgeo/{each}/**/*.py")):
        for node in ast.parse(path.read_text("utf-8")).body:
            if isinstance(node, ast.ClassDef):
                names[node.name] += 1
            elif isinstance(node, ast.Assign):
                names.update(each.id for each in node.targets if isinstance(each, ast.Name))
    types = {
        name: count for name, count in names.items() if name[0].isupper() and not name.isupper()
    }
    assert [name for name, count in types.items() if count > 1] == []
    assert "Span" in types

"""The private characters that carry ties, and stand in for markup, through Markdown and TeX."""

import re

# One character from plane 15 opens a tie and numbers it; one from plane 16 closes it.
MAX_TIES = 0xFFFE
OPEN = "\U000f0000-\U000ffffd"
CLOSE = "\U00100000"
MARKS = "\U000f0000-\U0010ffff"

# Stand-ins within a passage.
OPAQUE = "\ufffc"  # inline code or an image
FORMULA = "\ufffb"
LINK_END = "\ufffa"


def mark(index: int) -> str:
    return chr(0xF0000 + index)


def index_of(char: str) -> int:
    return ord(char) - 0xF0000


def unmarked(text: str) -> str:
    return re.sub(f"[{MARKS}]", "", text)

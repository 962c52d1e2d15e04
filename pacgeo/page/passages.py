"""A piece of a rendered page, as the reader gets it."""

from typing import Literal, NamedTuple

Sort = Literal["prose", "tex", "address", "row", "tag", "note", "code"]
Identity = tuple[Sort, str, int]


class Passage(NamedTuple):
    """Its ties are still marked. `Page.locate` tells where any part of it was written.

    Prose is a paragraph, a cell or the like. An address is a link's or an image's. A table's row,
    an HTML tag, a footnote's text and a code span are as the author typed them.
    """

    sort: Sort
    text: str
    repeat: int  # how many before it have the same sort and text
    within: tuple[int, ...] = ()  # the ties whose text holds this formula or image
    display: bool = False
    heading: bool = False

    @property
    def tex(self) -> bool:
        return self.sort == "tex"

    @property
    def identity(self) -> Identity:
        """What tells it from the others, in any rendering of its page."""
        return self.sort, self.text, self.repeat

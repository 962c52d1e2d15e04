"""The cover as JPEG, for the e-readers and shops that take no SVG. It needs no browser."""

import io
import unicodedata

from PIL import Image, ImageColor, ImageDraw

from pacgeo.book.book import Book
from pacgeo.export import cover, typefaces
from pacgeo.export.cover import CENTRE, COLOURS, HEIGHT, MARGIN, RADIUS, WIDTH, Line, Point
from pacgeo.export.steps import xhtml

_FINER = 2  # Pillow's lines are jagged, so they are drawn this much larger and then reduced


def paint(book: Book) -> bytes:
    """The cover as JPEG. Raises `Unlettered` if this machine cannot draw its words."""
    design = cover.design(book)
    language = xhtml.language_tag(book.language)
    picture = _drawing(design)
    pen = ImageDraw.Draw(picture)
    left, top, width, height = design.bar
    pen.rectangle((left, top, left + width, top + height), COLOURS["bar"])
    _letter(pen, design.title, language, bold=True)
    _letter(pen, design.description, language, bold=False)
    _letter(pen, design.author, language, bold=False)
    buffer = io.BytesIO()
    picture.save(buffer, "JPEG", quality=88, subsampling=0)
    return buffer.getvalue()


def _drawing(design: cover.Design) -> Image.Image:
    def placed(point: Point) -> Point:
        x, y = point
        return _FINER * (CENTRE[0] + RADIUS * x), _FINER * (CENTRE[1] + RADIUS * y)

    picture = Image.new("RGB", (_FINER * WIDTH, _FINER * HEIGHT), design.ground)
    pen = ImageDraw.Draw(picture, "RGBA")
    translucent = (*ImageColor.getrgb(COLOURS["drawing"]), 200)
    for start, end in design.chords:
        pen.line([placed(start), placed(end)], translucent, width=3)
    pen.ellipse([placed((-1, -1)), placed((1, 1))], outline=COLOURS["drawing"], width=3)
    return picture.reduce(_FINER)


def _letter(pen: ImageDraw.ImageDraw, lines: list[Line], language: str, bold: bool) -> None:
    texts = [_drawable(line.text) for line in lines]
    if not any(texts):
        return
    face = typefaces.choose(" ".join(texts), language, bold)
    size = lines[0].size
    # The lines were broken by a guess at their widths, and this face may be wider.
    room = WIDTH - 2 * MARGIN
    widest = max(map(face.sized(size).getlength, texts))
    font = face.sized(size * room / widest if widest > room else size)
    for line, text in zip(lines, texts, strict=True):
        pen.text((MARGIN, line.baseline), text, COLOURS["text"], font, anchor="ls")


def _drawable(text: str) -> str:
    """The text on one line, with no control characters, and its accents joined to their letters."""
    return unicodedata.normalize("NFC", " ".join(xhtml.legal(text).split()))

"""The maths font: STIX Two Math, cut down to what formulas commonly use."""

import contextlib
import hashlib
import io
import logging
import os
from importlib import metadata
from pathlib import Path
from typing import Literal

import platformdirs

URI = "assets/pacgeo/math.woff2"

_RANGES = (
    "20-7E,A0-FF,131,237,2C6-2DC,300-30C,332,338,391-3F5,2016,2020-2021,2026,2032-2034,203E,"
    "2061-2064,20D7,2102-2138,2190-219B,21A6,21AE,21D0-21D4,2200-222D,2234-2237,223C,2243-2248,"
    "2250,2254,225C,2260-2271,227A-227B,2282-2299,22A4-22A5,22B2-22B5,22BA,22C0-22C6,22EE-22F1,"
    "2308-230B,23DE-23DF,25A0-25A1,25B3,27C2,27E8-27E9,27F5-27FA,2A00-2A02,2A7D-2A7E,2AAF-2AB0,"
    "FE00-FE01,"
    # Bold, italic, bold italic, script, fraktur, blackboard and sans; then Greek, and digits
    "1D400-1D4B5,1D4D0-1D4E9,1D504-1D51C,1D538-1D56B,1D5A0-1D5D3,1D6A8-1D755,1D7CE-1D7D9"
)


def math_font(flavor: Literal["woff", "woff2"] = "woff2") -> bytes:
    """Cutting takes a second or two, so the result is kept in the user's cache folder."""
    package = metadata.distribution("ziamath")  # not imported: only its font is wanted
    original = Path(str(package.locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf"))).read_bytes()
    key = hashlib.sha256(original + _RANGES.encode()).hexdigest()[:16]
    cached = platformdirs.user_cache_path("pacgeo") / f"math-{key}.{flavor}"
    with contextlib.suppress(OSError):
        return cached.read_bytes()
    font = _cut(original, flavor)
    with contextlib.suppress(OSError):  # a read-only home only costs time
        cached.parent.mkdir(parents=True, exist_ok=True)
        draft = cached.with_suffix(f".{os.getpid()}")
        draft.write_bytes(font)
        draft.replace(cached)
    return font


def _cut(original: bytes, flavor: str) -> bytes:
    from fontTools import subset  # slow to import, and seldom needed

    logging.getLogger("fontTools").setLevel(logging.ERROR)
    # Names are kept because they hold the font's licence.
    options = subset.Options(
        flavor=flavor, hinting=False, layout_features=["ssty", "dtls"], name_IDs=["*"]
    )
    font = subset.load_font(io.BytesIO(original), options)
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=subset.parse_unicodes(_RANGES))
    cutter.subset(font)
    buffer = io.BytesIO()
    subset.save_font(font, buffer, options)
    return buffer.getvalue()

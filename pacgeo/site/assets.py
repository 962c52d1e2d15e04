"""The theme's styles and scripts, written one job to a file and served as one of each."""

from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

from pacgeo.book import maths, statements

STYLE, SCRIPT = "assets/pacgeo/book.css", "assets/pacgeo/book.js"
PLOTLY = "assets/pacgeo/plotly.min.js"  # which charts.js loads

_FOLDER = Path(__file__).with_name("theme") / "assets" / "pacgeo"
# The files' stems, in the order in which they are joined.
_STYLES = "paper frame text asides figures charts scrollers ties search ledger print"
_SHARED = "page place matching forms finding ranking excerpts"  # whose names the jobs may use
_JOBS = "frame drawer scrollers cards explorers charts copying search landing returning switching"


def join(files: Files, config: MkDocsConfig) -> None:
    """Replace the small files by the joined ones, unless the author has a file at that address."""
    for file in list(files):
        if file.abs_src_path and Path(file.abs_src_path).parent.parent == _FOLDER:
            files.remove(file)
    for uri, content in ((STYLE, _style()), (SCRIPT, _script())):
        if uri not in files.src_uris:
            files.append(File.generated(config, uri, content=content))


def _style() -> str:
    shared_with_exports = [sheet.read_text("utf-8") for sheet in (maths.STYLE, statements.STYLE)]
    return "\n".join([*shared_with_exports, *_read("styles/{}.css", _STYLES)])


def _script() -> str:
    shared = _read("scripts/{}.js", _SHARED)
    jobs = [_in_own_scope(job) for job in _read("scripts/{}.js", _JOBS)]
    return _in_own_scope("\n".join([*shared, *jobs]) + "\n")


def _in_own_scope(script: str) -> str:
    return "(() => {\n" + script + "})();\n"


def _read(pattern: str, names: str) -> list[str]:
    return [(_FOLDER / pattern.format(name)).read_text("utf-8") for name in names.split()]

"""pacgeo against its peers, in one run: `python tests/benchmarks/speed.py [REPEATS] [reports]`."""

import compileall
import contextlib
import os
import shutil
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from functools import partial
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).parent.parent))
import support
from books import FIGURE, generate, generate_maths, generate_report
from support import REPOSITORY, program, serving

REPEATS = int(sys.argv[1]) if len(sys.argv) > 1 else 5
EDITS = 9

support.PATIENCE = 900  # a server's first build of the largest book takes minutes


def timed(line, folder, **options):
    began = time.perf_counter()
    result = subprocess.run(line, cwd=folder, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return time.perf_counter() - began


def cold(tool, book):
    shutil.rmtree(book / "site", ignore_errors=True)
    return timed([program(tool), "build"], book)


def floor(pages, manner):
    here = Path(__file__).parent
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    line = [sys.executable, "floor.py", str(pages), manner]
    return timed(line, here, input=FIGURE, env=one_thread)


def medians(*measures):
    """Interleaved, so that a slow spell of the machine falls on all alike."""
    rounds = [[measure() for measure in measures] for _ in range(REPEATS)]
    return [statistics.median(column) for column in zip(*rounds, strict=True)]


def edit_to_page(tool, book, edits=EDITS):
    (path,) = book.glob("docs/p000.*")
    draft = path.read_text("utf-8")
    times = []
    with serving(book, tool, cold=True) as server:
        for count in range(edits):
            time.sleep(1 + count / edits / 2)  # lands at different points of any polling cycle
            word = "改" * (count + 1) + "稿"
            began = time.perf_counter()
            path.write_text(draft.replace("初稿", word), "utf-8")
            server.shows(word, "/p000/")
            times.append(time.perf_counter() - began)
    return statistics.median(times)


def watched_build(book):
    """Its time, and the largest resident size of any one process, in megabytes."""
    began = time.perf_counter()
    process = psutil.Popen([program("pacgeo"), "build"], cwd=book, stdout=subprocess.DEVNULL)
    sizes = []
    while process.poll() is None:
        with contextlib.suppress(psutil.Error):
            sizes.extend(each.memory_info().rss for each in (process, *process.children(True)))
        time.sleep(0.2)
    assert process.returncode == 0
    return time.perf_counter() - began, max(sizes) / 1e6


def megabytes(book):
    return sum(path.stat().st_size for path in book.glob("site/**/*") if path.is_file()) / 1e6


def row(measure, ours, theirs, unit="s"):
    print(
        f"| {measure} | {ours:.3g} {unit} | {theirs:.3g} {unit} | {ours / theirs:.2g} |", flush=True
    )


def main(root):
    for folder in (sysconfig.get_path("purelib"), REPOSITORY / "pacgeo"):
        compileall.compile_dir(folder, quiet=2, workers=0)
    print("| Measure | pacgeo | Against | Ratio |\n|---|---|---|---|")
    reports(root)
    if "reports" not in sys.argv:
        figures_and_maths(root)


def reports(root):
    for count, kind, rival in (
        (40, "pages", "the plain stack"),
        (12, "notebooks", "mkdocs-jupyter"),
    ):
        books = {
            tool: generate_report(root, tool, count, notebooks=kind == "notebooks")
            for tool in ("pacgeo", "mkdocs")
        }
        ours, theirs = medians(*(partial(cold, tool, book) for tool, book in books.items()))
        row(f"Cold build of a report of {count} {kind}, against {rival}", ours, theirs)
        if kind == "pages" and shutil.which("quarto"):
            row("…against Quarto", ours, quarto(generate_report(root, "quarto", count)))
        row(
            "…and an edit served, against that rival's build",
            edit_to_page("pacgeo", books["pacgeo"], 5),
            theirs,
        )


def quarto(book):
    return timed(["quarto", "render"], book, env=os.environ | {"QUARTO_PYTHON": sys.executable})


def figures_and_maths(root):
    ours = {pages: generate(root, "pacgeo", pages) for pages in (20, 200, 2000)}
    plain = {pages: generate(root, "mkdocs", pages) for pages in (20, 200)}

    small, plain_small, checked = medians(
        partial(cold, "pacgeo", ours[20]),
        partial(cold, "mkdocs", plain[20]),
        partial(timed, [program("pacgeo"), "check", "docs/p000.md"], ours[20]),
    )
    row("Cold build of 20 pages, against the plain stack", small, plain_small)
    if shutil.which("quarto"):
        row("…against Quarto", small, quarto(generate(root, "quarto", 20)))
    maths = {tool: generate_maths(root, tool, 200) for tool in ("pacgeo", "mkdocs")}
    times = medians(*(partial(cold, tool, book) for tool, book in maths.items()))
    row("Cold build of 200 pages of maths, against the plain stack", *times)
    large, plain_large, warm, isolated = medians(
        partial(cold, "pacgeo", ours[200]),
        partial(cold, "mkdocs", plain[200]),
        partial(floor, 200, "warm"),
        partial(floor, 200, "fresh"),
    )
    row("Cold build of 200 pages, against the plain stack", large, plain_large)
    row("…against the warm floor", large, warm)
    row("…against the isolated floor", large, isolated)
    largest, peak = watched_build(ours[2000])
    row("Cold build of 2,000 pages, against our 200", largest, large)
    row("…and its size", megabytes(ours[2000]), megabytes(ours[200]), "MB")
    row("Check of one page, against the plain build of 20", checked, plain_small)

    quick = edit_to_page("pacgeo", ours[20])
    row(
        "Edit to page served at 20 pages, against the plain stack",
        quick,
        edit_to_page("mkdocs", plain[20], 3),
    )
    row("…at 2,000 pages, against our 20", edit_to_page("pacgeo", ours[2000]), quick)
    long, short = (generate(root, "pacgeo", 1, sections) for sections in (100, 10))
    times = medians(*(partial(cold, "pacgeo", book) for book in (long, short)))
    row("One page of 100 figures, against ours of 10", *times)

    print(f"\nLargest process, at 2,000 pages: {peak:.0f} MB")
    (real,) = medians(partial(timed, [program("pacgeo"), "build", "-d", root / "real"], REPOSITORY))
    print(f"This book: {real:.1f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))

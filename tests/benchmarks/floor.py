"""The least that a build could cost: PAGES figures, whose code is on standard input, drawn on two
cores with no site written. They are drawn in `warm` processes, or each in a `fresh` fork."""

import contextlib
import gc
import io
import multiprocessing
import sys


def draw(code):
    with contextlib.redirect_stdout(io.StringIO()):
        exec(code, {})


if __name__ == "__main__":
    import matplotlib.pyplot as plt

    plt.switch_backend("agg")
    template, pages, manner = sys.stdin.read(), int(sys.argv[1]), sys.argv[2]
    codes = [template.format(seed=seed, n=0) for seed in range(pages)]
    if manner == "fresh":
        draw(codes[0])  # so that no fork loads a font or a backend
        gc.freeze()
    context = multiprocessing.get_context("fork")
    with context.Pool(2, maxtasksperchild=1 if manner == "fresh" else None) as pool:
        pool.map(draw, codes, chunksize=1)

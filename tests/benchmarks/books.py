"""Generated books: the same pages for pacgeo, for the plain stack and for Quarto."""

import json
import random
import re

from nbformat import v4, writes
from support import block, notebook_of, write

SITE = "site_name: Benchmark\ntheme: {name: material, language: zh, font: false}\n"
CONFIG = {
    "pacgeo": {"mkdocs.yml": SITE + "plugins: [pacgeo]"},
    "mkdocs": {
        "mkdocs.yml": SITE
        + "markdown_extensions: [pymdownx.superfences]\n"
        + "plugins: [search, {markdown-exec: {languages: [python]}}]"
    },
    "quarto": {
        "_quarto.yml": "project: {type: website}\nwebsite: {sidebar: {contents: auto}}\n"
        "execute: {daemon: false, echo: false}"
    },
}
FIGURE = """
import io
import matplotlib.pyplot as plt
import numpy as np

values{n} = [{seed} + k / 8 for k in range(10)]
def draw():
    x = np.linspace(0, 6, 200)
    figure, axes = plt.subplots(figsize=(4.2, 3))
    axes.plot(x, np.sin(x + {seed}))
    axes.set(xlabel="x", ylabel="y")
    buffer = io.StringIO()
    figure.savefig(buffer, format="svg")
    plt.close(figure)
    return "<svg" + buffer.getvalue().partition("<svg")[2]
print(draw())
"""


def section(tool, seed, n):
    """Ten numbers and one figure. Only pacgeo's numbers are tied."""
    number = "[{0}](=values{1}[{2}])" if tool == "pacgeo" else "{0}"
    sentence = "样本越多，界就越紧；照上面的式子算下来，这一项是 {}，与前一项相差不多。\n\n"
    prose = "".join(sentence.format(number.format(seed + k / 8, n, k)) for k in range(10))
    code = FIGURE.format(seed=seed, n=n)
    if tool == "quarto":
        code = code.replace("print(draw())", "from IPython.display import HTML\nHTML(draw())")
        return f"## 一节\n\n{prose}```{{python}}{code}```\n"
    return "## 一节\n\n" + prose + block(code, 'html="on"')


def generate(root, tool, pages, sections=1):
    suffix = "qmd" if tool == "quarto" else "md"
    files = {
        f"docs/p{seed:03}.{suffix}": "# 一页\n\n初稿。\n\n"
        + "\n".join(section(tool, seed, n) for n in range(sections))
        for seed in range(pages)
    }
    return write(root / f"{tool}-{pages}-{sections}", {**CONFIG[tool], **files})


MATHS_CONFIG = {
    "pacgeo": SITE + "plugins: [pacgeo]",
    "mkdocs": SITE
    + "markdown_extensions: [admonition, attr_list, footnotes, md_in_html, tables,\n"
    + "  pymdownx.details, pymdownx.superfences, {pymdownx.arithmatex: {generic: true}}]\n"
    + "plugins: [search]",
}
SYMBOLS = [*"abfghkmnpqstuvwxyz", *[r"\alpha", r"\beta", r"\lambda", r"\mu", r"\sigma", r"\theta"]]
# A, B and C stand for symbols. As in real books, most formulas are short.
INLINE = [
    *("A", "A", "A", "A", "A_i", "A_{ij}", "A^2", r"\mathbf{A}", r"\hat A", r"A \in \mathbb{R}^B"),
    *("A(B)", "A + B", r"A \le B", r"O(A \log B)", r"\frac{A}{B}", r"\|A - B\|_2", "A = B C"),
    *(r"P(A \mid B, C)", r"\{A_1, \dots, A_B\}", r"\sum_{i=1}^{A} B_i C_i", r"\sqrt{A^2 + B^2}"),
]
DISPLAYED = [
    r"A(B) = \frac{1}{\sqrt{2\pi C^2}} \exp\left(-\frac{(B - A)^2}{2 C^2}\right)",
    r"\frac{\partial A}{\partial B} = \sum_{j=1}^{C} \frac{\partial A}{\partial C_j} B_j^\top",
    r"\begin{aligned} A &= \int_0^\infty B e^{-C t}\,dt \\ &\le \max_i \log B_i \end{aligned}",
    r"\begin{pmatrix} A & B \\ B & C \end{pmatrix} \begin{pmatrix} A \\ C \end{pmatrix} = 0",
    r"A_{t+1} = \begin{cases} A_t - B \nabla C & \text{if } B > 0 \\ A_t & \text{else} \end{cases}",
]
SENTENCES = [
    "Suppose that {} is known, and write {} for what remains of the sum.",
    "It follows from the **last step** that {}, whatever the choice of {}.",
    "样本越多，界就越紧；把 {} 代入上面的式子，就得到 {}。",
    "The function `fit` returns {} and stops once {} no longer changes.",
]
LISTING = """```python
def fit(samples, rate=0.1):
    weights = [0.0] * len(samples[0])
    for step in range(100):
        # One pass over the data.
        for x in samples:
            error = sum(w * v for w, v in zip(weights, x)) - x[-1]
            weights = [w - rate * error * v for w, v in zip(weights, x)]
    return weights
```"""


def page_of_maths(seed):
    """A hundred formulas, of which ten are displayed, and three listings."""
    chance = random.Random(seed)
    symbols = chance.sample(SYMBOLS, 10)

    def formula(shapes):
        meant = dict(zip("ABC", chance.sample(symbols, 3), strict=True))
        return re.sub("[ABC]", lambda letter: meant[letter[0]], chance.choice(shapes))

    def paragraph():
        sentences = chance.choices(SENTENCES, k=3)
        return " ".join(s.format(f"${formula(INLINE)}$", f"${formula(INLINE)}$") for s in sentences)

    parts = ["# A page"]
    for section in range(5):
        parts += ["## A section", paragraph(), f"$$\n{formula(DISPLAYED)}\n$$"]
        parts += [paragraph(), f"$$\n{formula(DISPLAYED)}\n$$", paragraph()]
        if section % 2 == 0:
            parts.append(LISTING)
    return "\n\n".join(parts) + "\n"


def generate_maths(root, tool, pages):
    files = {f"docs/c{seed // 20}/p{seed:03}.md": page_of_maths(seed) for seed in range(pages)}
    return write(root / f"{tool}-maths", {"mkdocs.yml": MATHS_CONFIG[tool], **files})


ANALYSIS = """
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
import statsmodels.formula.api as smf
from sklearn.linear_model import Ridge

x = np.random.default_rng({seed}).normal(size=200)
data = pd.DataFrame({{"x": x, "y": {seed} + 3 * x + np.sin(9 * x) / 100}})
slope = smf.ols("y ~ x", data).fit().params["x"]
shrunk = Ridge().fit(data[["x"]], data["y"]).coef_[0]
sns.scatterplot(data, x="x", y="y")
"""
PRINTING = """
import io
buffer = io.StringIO()
plt.savefig(buffer, format="svg")
plt.close()
print("<svg" + buffer.getvalue().partition("<svg")[2])
"""


def generate_report(root, tool, pages, *, notebooks=False):
    """Pages or notebooks that each fit two models and draw a figure, with the usual libraries."""
    files = dict(CONFIG[tool])
    numbers = ("[3.0](=slope)", "[3.0](=shrunk)") if tool == "pacgeo" else ("3.0", "3.0")
    prose = "# 一页\n\n初稿。The slope is {}, or {} when it is shrunk.\n\n".format(*numbers)
    if notebooks and tool == "mkdocs":
        plugin = "mkdocs-jupyter: {execute: true, cache: false}"
        files["mkdocs.yml"] = SITE + f"plugins: [search, {plugin}]"
    for seed in range(pages):
        code, name = ANALYSIS.format(seed=seed), f"docs/p{seed:03}"
        if tool == "quarto":
            files[f"{name}.qmd"] = f"{prose}```{{python}}{code}```\n"
        elif notebooks:
            files[f"{name}.ipynb"] = valid(notebook_of(prose + block(code)))
        else:
            files[f"{name}.md"] = prose + block(code + PRINTING, 'html="on"')
    return write(root / f"{tool}-report-{pages}", files)


def valid(notebook):
    makers = {"code": v4.new_code_cell, "markdown": v4.new_markdown_cell}
    cells = [
        makers[each["cell_type"]]("".join(each["source"])) for each in json.loads(notebook)["cells"]
    ]
    return writes(v4.new_notebook(cells=cells))

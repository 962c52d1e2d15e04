"""How Quarto, MyST and Sphinx write things, and how pacgeo writes the same."""

import re

_TIE = "tie it, as in [3](=name)"
_OTHERWISE = "write it in plain Markdown"

_BLOCK = 'write ```python exec="on", with source="above" to show the code too'
_MATHS = r"write $…$ or $$…$$, with \label{name} for a number"
_ASIDE = 'write !!! note "Title", with its body indented'
_LINK = "write a link, as in [Figure 1](#name)"
ASIDES = "admonition|note|tip|hint|warning|caution|danger|important|attention|error|seealso"
_STATEMENTS = "dropdown|exercise.*|solution.*|prf:.*"
_NO_CODE = f"{ASIDES}|{_STATEMENTS}|math|(?:glue:)?figure|image"
_OURS = {
    "python|py|python3|ipython3?|code-cell|jupyter-execute": _BLOCK,
    "r|julia|ojs|bash|sh|sql": 'only Python runs, in ```python exec="on"',
    "math": _MATHS,
    "eq|eqref": r"write \eqref{name}, and \label{name} in the formula",
    "ref|numref|doc|term|download|prf:ref": _LINK,
    "label|eqlabel": r"write {#name} after a heading, or \label{name} in a formula",
    "cite.*|footcite.*": "write [@key] with mkdocs-bibtex, or a footnote",
    "eval|glue.*": _TIE,
    "figure|image": "write ![text](file), and under it a /// caption block",
    "code|code-block|sourcecode|mermaid": "name the language with no braces, as in ```python",
    f"{ASIDES}|{_STATEMENTS}|callout.*": _ASIDE,
}
# ```{python}, ```{code-cell} ipython3 and ```{r setup}, but no list of attributes
_DIRECTIVE = re.compile(r"[`~]+\s*\{\s*(?P<name>=?[A-Za-z][\w:-]*+)(?!=)(?![^}]*\s\.[A-Za-z])")


def complaint(written: str, name: str) -> str:
    """The message for a directive or a role of this `name`, with our way to write it."""
    ways = (way for names, way in _OURS.items() if re.fullmatch(names, name.lower()))
    advice = next(ways, _OTHERWISE)
    return f"{written} is another generator's syntax, which pacgeo does not read; {advice}"


def of_fence(header: str) -> str | None:
    directive = _DIRECTIVE.match(header)
    return complaint(f"{{{directive['name']}}}", directive["name"]) if directive else None


def holds_no_code(header: str, body: str) -> bool:
    """Whether a fence is surely nothing that its own generator would run."""
    directive = _DIRECTIVE.match(header)
    if not directive or re.search("```|~~~", body):
        return False
    return bool(re.fullmatch(_NO_CODE, directive["name"]))

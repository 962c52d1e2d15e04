"""Pages of HTML nested at random, in which each word occurs once."""

import itertools
import random
import re

WORD = re.compile(r"Q\d{5}Z")

# In these, each @ becomes a word, each & more HTML, and each ^ a style.
LEAVES = [
    "<p ^>@ @ <b ^>@</b></p>",
    "<p ^>@ @ @ @ @ @ @ @ @ @ @ @ @ @</p>",
    "<pre ^>@\n@\n@ @ @ @ @ @ @ @ @ @ @ @</pre>",
    "<button ^>@ <i>@</i></button><button>@</button>",
    '<select ^><option>@<optgroup label="@"><option selected>@<option label="@"></select>',
    '<input ^ value="@"><input placeholder="@"><input type="submit" value="@">',
    '<input list="l"><datalist id="l"><option value="@"></datalist>',
    '<label ^><input type="radio" checked>@</label><output>@</output>',
    "<textarea ^ rows=1>@\n@\n@</textarea>",
    '<progress value="1">@</progress><meter value="1">@</meter>',
    '<video src="https://example.org/v">@</video><object data="https://example.org/o">@</object>',
    '<map name="m"><area alt="@" href="https://example.org/">@</map>',
    "<bdo ^>@</bdo><marquee>@</marquee>",
    '<math style="direction: rtl"><mtext>@</mtext></math>',
    '<ol reversed ^><li value="4">@<li ^>@</ol><ul><li value="4">@</ul>',
    "<table ^><caption>@<tr ^><th ^>@<td ^>@<tr><td>@<td>@</table>",
]
HOLDERS = [
    "<div ^>&&</div>",
    "<div ^>@ &&&</div>",
    "<span ^>& @</span>",
    "<dialog ^>&</dialog>",
    "<div popover ^>&</div>",
    '<div hidden="until-found">&</div>',
    "<canvas ^>&</canvas>",
    "<noscript>&</noscript>",
    "<fieldset ^><legend>@</legend>&</fieldset>",
    "<details ^><summary>@</summary>&</details>",
    "<blockquote ^>&</blockquote>",
]
STYLES = [
    "max-height: 1em; overflow: auto",
    "height: 8px; overflow-y: scroll",
    "block-size: 0; overflow: clip",
    "width: 3em; overflow: hidden; white-space: nowrap; text-overflow: ellipsis",
    "white-space: pre",
    "width: 2000px",
    "min-width: 200em",
    "position: absolute; left: -9999px",
    "position: fixed; top: 200vh",
    "margin-left: -100em",
    "margin-left: 900px",
    "text-indent: -9999px",
    "transform: scale(0)",
    "clip-path: inset(100%)",
    "contain: strict",
    "content-visibility: hidden",
    "display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 1; overflow: hidden",
    "display: flex",
    "display: inline-block",
    "float: right",
    "font-size: 0",
    "opacity: 0",
    "color: transparent",
    "direction: rtl",
    "DIRECTION: RTL !important; unicode-bidi: embed",
    "direction: ltr; unicode-bidi: bidi-override",
    "unicode-bidi: plaintext",
    "font-weight: bold;; color; : red; top: )",
    "background: url(a.png); color: white",
]


class Writer:
    def __init__(self, seed):
        self._chance = random.Random(seed)
        self._numbers = itertools.count()
        self._rules = []

    def page(self):
        self._rules = []
        html = "\n\n".join(f"<div>{self._html(depth=2)}</div>" for _ in range(3))
        return f"# {self._word()}\n\n{html}\n\n<style>{' '.join(self._rules)}</style>\n"

    def _html(self, depth):
        fillers = {"@": self._word, "^": self._style, "&": lambda: self._html(depth - 1)}
        pattern = self._chance.choice(HOLDERS if depth else LEAVES)
        return re.sub("[@^&]", lambda slot: fillers[slot[0]](), pattern)

    def _word(self):
        return f"Q{next(self._numbers):05}Z"

    def _style(self):
        """In an attribute, or in a rule of the page's sheet."""
        style = "; ".join(self._chance.sample(STYLES, 2))
        if self._chance.random() < 0.7:
            return f'style="{style}"'
        name = f"r{len(self._rules)}"
        self._rules.append(f"#{name} {{ {style} }}")
        return f'id="{name}"'

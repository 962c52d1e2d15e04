import pytest
from support import from_finding


@pytest.mark.parametrize(
    "text",
    [
        "Suppose n<m and m>k here.",
        "Suppose a<b and b>c, in <b>bold</b>.",
        "Suppose n<p and p>k here.",
        "Suppose n <col or col> k here.",
        "Suppose x<y-z and z>w here.",
        "So x<y>z.",
        "Keep them in a List<int> for now.",
        "A Vec<T>.",
        "An Optional<Path>.",
        "A List<Link>.",
        "A List<Object>.",
        "A Map<string, int>.",
        "Go to <your-name> now.",
        "| a |\n|---|\n| List<int> |",
        "# Set<str>",
        "A lone ` and a List<int>.",
        "After ``a`b`` a List<int>.",
        "After `a\nb` a List<int>.",
    ],
)
def test_prose_that_would_vanish(check, text):
    (finding,) = check(text).findings
    assert finding.rule == "tag"
    assert from_finding(finding) == text[text.index("<") :].partition("\n")[0]


@pytest.mark.parametrize(
    "text", ["n<m `x` m>k", "n<m $x$ m>k", "<SCRIPT>", "Use <Code> here.", "Use <code> here."]
)
def test_the_finding_is_where_the_tag_was_written(check, text):
    finding = check(f"A <code>closed</code> one.\n\n{text}").findings[0]
    assert (finding.rule, finding.line, finding.column) == ("tag", 3, text.index("<") + 1)


@pytest.mark.parametrize(
    "text",
    [
        "a<br>b<BR>c<br/>d<wbr>e<hr noshade>",
        "x<sub>i</sub> and <B>loud</B>, <kbd>Ctrl</kbd>",
        'An <a name="here">anchor, <center>and <b>bold that is never closed.',
        "<ul><li>one<li>two</ul>\n\n<p>one<p>two",
        "<table><tr><td nowrap>a<td>b</table>",
        '<details open markdown><summary>a</summary><input type="checkbox" checked></details>',
        '<video controls muted><source src="a.webm"></video>',
        '<svg viewBox="0 0 1 1"><path d="M0 0"/><g><text>a</text></g><feBlend/></svg>',
        "So <math><mi>x</mi><mspace/><mo>=</mo><mi>y</mi></math>.",
        'A <my-chart lazy wide>chart</my-chart>, <my-icon/>, <my-tip for="a">.',
        "If n < m and m > k, or `List<int>`, $n<m, m>k$, List&lt;int>, <https://a.org>, n<m.",
        "<!-- List<int> -->\n\n<script>if (a<b && b>c) {}</script>",
    ],
)
def test_markup_passes(check, text):
    assert check(text).findings == []

"""What a block prints keeps its lines only where it is laid out."""

from pacgeo.book.printed import as_markdown


def test_a_line_as_long_as_a_large_chart_does_not_stall_the_table_after_it():
    line, table = "x" * 1_000_000, "  a  b\n  1  2"
    kept = f'<pre class="pg-output"><code>{table}</code></pre>\n'
    assert as_markdown(f"{line}\n\n{table}\n") == f"{line}\n\n{kept}"

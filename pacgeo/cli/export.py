"""`pacgeo export`."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import click

from pacgeo.check.warm_up import page_pool
from pacgeo.cli import books, options
from pacgeo.cli.failures import Misuse, using_config, writing
from pacgeo.export import chromium
from pacgeo.export.papers import PAPERS


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.argument(
    "paths", metavar="[PAGE]...", nargs=-1, type=click.Path(exists=True, path_type=Path)
)
@options.config_file
@click.option("--lang", metavar="LANG", help="The edition, if not the book's own language.")
@click.option(
    "--paper",
    type=click.Choice(list(PAPERS), case_sensitive=False),
    help="A PDF's paper, in place of A5 for a book and A4 for an article.",
)
@options.fresh
def export(
    file: Path,
    paths: Sequence[Path],
    config_file: Path | None,
    lang: str | None,
    paper: str | None,
    fresh: bool,
) -> None:
    """Check the book, then write it as FILE, an .epub or a .pdf.

    With PAGEs, check only those, and write them as an article: a title block and the text, with no
    cover, contents or ledger.
    """
    if file.suffix.lower() not in (".epub", ".pdf"):
        raise Misuse(f"the name {file} tells no format; end it in .epub or .pdf")
    is_pdf = file.suffix.lower() == ".pdf"
    if paper and not is_pdf:
        raise Misuse("an EPUB takes the size of its reader's screen; drop --paper, or write a .pdf")
    if lang and paths:
        raise Misuse("an article is in the language of its pages; drop --lang, and name those")
    pages = books.named_pages(paths)
    if config_file is None:
        config_file = books.for_article(pages) if pages else books.required()
    if is_pdf:
        chromium.find()  # a missing browser is reported before the book is run
    with closing(page_pool(fresh=fresh)) as pool, using_config(config_file):
        books.warm_up(pool, config_file, pages)
        from pacgeo.check import report
        from pacgeo.export import formats
        from pacgeo.site import commands as site

        book, verdicts = site.checked_book(config_file, pool, pages)
    with writing(file):
        if pages:
            formats.write_article(book, pages, file, paper)
        else:
            formats.write(book, lang, file, paper)
    click.echo(f"{report.summary(verdicts)}\nExported {report.shown(file)}")

"""`pacgeo build`."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pacgeo.check.warm_up import page_pool
from pacgeo.cli import books, options
from pacgeo.cli.failures import using_config
from pacgeo.export import chromium

if TYPE_CHECKING:
    from pacgeo.book.book import Book


@click.command()
@options.config_file
@click.option(
    "-d", "--site-dir", type=click.Path(file_okay=False, path_type=Path), help="Where to write."
)
@click.option("--exports", is_flag=True, help="Also offer each edition as EPUB and PDF.")
@options.fresh
def build(config_file: Path | None, site_dir: Path | None, exports: bool, fresh: bool) -> None:
    """Check the book, then write the site. On a finding the old site stays."""
    config_file = config_file or books.required()
    if exports:
        chromium.find()  # a missing browser is reported before the book is run
    with closing(page_pool(fresh=fresh)) as pool, using_config(config_file):
        books.warm_up(pool, config_file)
        from pacgeo.check import report
        from pacgeo.site import commands as site

        folder, verdicts = site.build(config_file, site_dir, pool, _export if exports else None)
    click.echo(f"{report.summary(verdicts)}\nBuilt {report.shown(folder)}")


def _export(book: "Book", tag: str) -> dict[str, bytes]:
    from pacgeo.export import formats

    return formats.every_format(book, tag)

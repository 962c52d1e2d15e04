"""`pacgeo check`: judge pages, fix them if asked, compare them with a revision, and report."""

import math
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pacgeo.check.compare.checkout import Revision
from pacgeo.check.warm_up import page_pool
from pacgeo.cli import books, options
from pacgeo.cli.failures import Misuse, using_config, writing
from pacgeo.workers.faults import is_ours
from pacgeo.workers.pool import MAX_TIMEOUT, Pool

if TYPE_CHECKING:
    from pacgeo.check.compare.comparison import Request, Review
    from pacgeo.check.settings import Settings
    from pacgeo.check.verdict import Verdict

_Adjust = Callable[["Settings"], "Settings"]  # lays the command's flags over a book's settings


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
@options.config_file
@click.option("--format", "style", type=click.Choice(["text", "json", "github"]), default="text")
@click.option("--fix", is_flag=True, help="Rewrite stale numbers in the spelling they had.")
@click.option("--diff", is_flag=True, help="Show what --fix would change, and write nothing.")
@click.option(
    "--suggest", is_flag=True, help="Propose ties for untied numerals; --fix writes them."
)
@click.option("--against", metavar="REF", help="Also say what moved since that git revision.")
@click.option("--allow-untied", is_flag=True, help="Do not report numerals that have no tie.")
@click.option(
    "--timeout",
    type=click.FloatRange(0, MAX_TIMEOUT, min_open=True),
    metavar="SECONDS",
    help="Each page's time limit, in place of the book's (30 by default).",
)
@options.fresh
def check(
    paths: Sequence[Path],
    config_file: Path | None,
    style: str,
    fix: bool,
    diff: bool,
    suggest: bool,
    against: str | None,
    allow_untied: bool,
    timeout: float | None,
    fresh: bool,
) -> None:
    """Run pages and report every finding. With no PATHS, the whole book."""
    if fix and diff:
        raise click.UsageError("--diff previews --fix; give one of them")
    if suggest and allow_untied:
        raise click.UsageError("--suggest ties what --allow-untied passes over; give one of them")
    if timeout is not None and math.isnan(timeout):
        raise click.UsageError("--timeout takes a number of seconds")
    config_file = config_file or books.for_check(paths)
    pages = books.named_pages(paths)  # none stands for the whole book
    if not pages and not config_file:
        pages = books.named_pages([Path()])
    root = books.root_of(config_file)
    revision = None if against is None else Revision.named(against, root)

    def adjust(settings: "Settings") -> "Settings":
        return replace(
            settings,
            allow_untied=["*"] if allow_untied else settings.allow_untied,
            suggest=suggest,
            timeout=timeout or settings.timeout,
        )

    with closing(page_pool(fresh=fresh)) as pool, ExitStack() as old_revision:
        books.warm_up(pool, config_file, pages)
        from pacgeo.check import report

        reviewer = None
        if revision:
            from pacgeo.check.compare import comparison

            request = comparison.Request(config_file, root, pages if paths else [])
            judge_old = partial(_judge_revision, adjust=adjust, fresh=fresh)
            reviewer = old_revision.enter_context(
                comparison.reviewing(revision, request, judge_old)
            )
        judge = _judge(config_file, root, pages, pool, adjust)
        verdicts = judge()
        if fix or diff:
            # An aside that a suggestion has rewritten may bring more numerals to light.
            for _ in range(2 if suggest else 1):
                has_written = _mend(verdicts, write=fix, to_stderr=style != "text")
                if not has_written:
                    break
                verdicts = judge()
        review = reviewer(verdicts) if reviewer else None
    # Standard output has the diff or the report, never both, so that it can be piped.
    _report(verdicts, review, style, to_stderr=diff and style == "text")
    sys.exit(1 if report.findings_of(verdicts) else 0)


def _judge(
    config_file: Path | None, root: Path, pages: list[Path], pool: Pool, adjust: _Adjust
) -> Callable[[], list["Verdict"]]:
    """A function that checks the pages. Called again, it runs only those that have changed."""
    if config_file is None:
        from pacgeo.check import shared_files
        from pacgeo.check.checker import Checker
        from pacgeo.check.settings import Settings
        from pacgeo.run.notebook.runner import NotebookRunner

        settings = adjust(Settings(root, run_notebook=NotebookRunner()))
        checker = Checker(settings, pool)
        return lambda: shared_files.judge(checker.check(pages))

    from pacgeo.site.building.modes import CheckMode
    from pacgeo.site.commands import inspect

    mode = CheckMode(pool, adjust)

    def judge_in_book() -> list["Verdict"]:
        with using_config(config_file):
            return inspect(config_file, mode, pages)

    return judge_in_book


def _judge_revision(
    old: "Request", modules: list[Path], *, adjust: _Adjust, fresh: bool
) -> list["Verdict"]:
    """Check the checkout of an earlier revision, in workers that import its own `modules`."""
    from pacgeo.check.compare.comparison import Incomparable

    with closing(page_pool(fresh=fresh, modules=modules)) as pool:
        books.warm_up(pool, old.config_file, old.pages)
        try:
            judge = _judge(old.config_file, old.root, old.pages, pool, adjust)
            return judge()
        except Exception as error:  # of its configuration, or of its hooks
            if is_ours(error) and not isinstance(error, Misuse):
                raise
            raise Incomparable(str(error)) from None


def _mend(verdicts: list["Verdict"], *, write: bool, to_stderr: bool) -> bool:
    """Write the fixes, or else show them as a diff. Returns whether a file may have changed."""
    from pacgeo.check import agreed_fixes, fix, report

    agreed, disputed = agreed_fixes.split(verdicts)
    for place in dict.fromkeys(report.where(finding.span.place) for finding in disputed):
        click.echo(f"{place}: not fixed: the pages that include this text disagree", err=True)
    changes = fix.changes(agreed)
    for change in changes:
        try:
            if write:
                change.write()
                click.echo("\n".join(change.sentences()), err=to_stderr)
            else:
                click.echo(change.diff(), err=to_stderr)
        except fix.Refused as error:
            click.echo(f"{report.shown(change.file.path)}: not fixed: {error}", err=True)
    return write and bool(changes)


def _report(
    verdicts: list["Verdict"], review: "Review | None", style: str, *, to_stderr: bool
) -> None:
    from pacgeo.check import report
    from pacgeo.check.compare import wording

    if review and style == "json":
        click.echo(report.as_json(verdicts, against=wording.as_data(review)))
        return
    if review:
        worded = wording.as_text(review) if style == "text" else wording.as_github(review)
        click.echo(worded, err=to_stderr)
    click.echo(report.FORMATS[style](verdicts), err=to_stderr)
    if style == "github" and (job_summary := os.environ.get("GITHUB_STEP_SUMMARY")):
        with writing(job_summary), open(job_summary, "a", encoding="utf-8") as stream:
            stream.write(report.as_job_summary(verdicts))
            if review:
                stream.write(wording.as_job_summary(review))

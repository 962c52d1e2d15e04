"""Two runs of a book, side by side."""

import contextlib
import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from pacgeo.check.compare import outputs, ties
from pacgeo.check.compare.checkout import Checkout, NoRevision, Revision
from pacgeo.check.compare.moves import Move
from pacgeo.check.verdict import Verdict
from pacgeo.page.source.disk import start_of
from pacgeo.page.source.files import pages_under

_NO_PAGE = (".yml", ".yaml")  # the navigation has a verdict too


@dataclass(frozen=True)
class Review:
    revision: Revision
    moves: list[Move] = field(default_factory=list)
    obstacle: str = ""  # why nothing could be compared


class Request(NamedTuple):
    """What a check is asked for."""

    config_file: Path | None
    root: Path
    pages: list[Path]  # none for all of them


class Incomparable(Exception):
    """The book cannot be run at that revision."""


Reviewer = Callable[[Sequence[Verdict]], Review]  # which is given today's verdicts


@contextlib.contextmanager
def reviewing(
    revision: Revision, run: Request, check: Callable[[Request, list[Path]], Sequence[Verdict]]
) -> Iterator[Reviewer]:
    """Run the old book. It goes first, so that today's run has the last word on any file.

    `check` runs it, with its modules taken from the folders that it is given.
    """
    with contextlib.ExitStack() as stack:
        try:
            checkout = stack.enter_context(revision.checked_out())
            then = _old_verdicts(checkout, run, check)
        except (NoRevision, Incomparable) as error:
            obstacle = str(error) if isinstance(error, Incomparable) else f"not compared; {error}"
            yield lambda _: Review(revision, obstacle=obstacle)
        else:
            yield lambda now: Review(revision, _moves(then, now, checkout, run.root))


def _old_verdicts(
    checkout: Checkout, run: Request, check: Callable[[Request, list[Path]], Sequence[Verdict]]
) -> Sequence[Verdict]:
    old_root = checkout.twin_of(run.root)
    old_config = checkout.twin_of(run.config_file) if run.config_file else None
    if not (old_config or old_root).exists():
        raise Incomparable("the book did not exist then, so nothing is compared")
    named = [twin for twin in map(checkout.twin_of, run.pages) if twin.is_file()]
    is_whole_book = old_config and not run.pages  # whose configuration lists its pages
    pages = named if run.pages or is_whole_book else pages_under(old_root)
    checkout.lend_kept_results(run.root)
    try:
        old_run = Request(old_config, old_root, pages)
        return check(old_run, checkout.module_folders()) if pages or is_whole_book else []
    except Incomparable as error:
        reason = str(error).replace(f"{checkout.folder}{os.sep}", "")
        raise Incomparable(f"not compared, as the book fails there: {reason}") from None


def _moves(
    then: Sequence[Verdict], now: Sequence[Verdict], checkout: Checkout, root: Path
) -> list[Move]:
    folders = checkout.twin_of(root), root
    olds = {_name(each, folders[0]): each for each in then if each.path.suffix not in _NO_PAGE}
    found: list[Move] = []
    for new in (each for each in now if each.path.suffix not in _NO_PAGE):
        old = olds.pop(_name(new, root), None)
        own = list(_of_page(old, new, folders))
        for path in checkout.todays(old.read.keys() - old.wrote)[:1] if old else ():
            note = f"there it reads today's {os.path.relpath(path, root)}, by an absolute path"
            own.append(Move("not compared", new.source.place(0), note=note))
        found += sorted(own, key=lambda move: move.place.offset)
    for name, old in olds.items():
        if old.page:
            found += ties.gone(ties.all_of(old), start_of(root / name).place)
    return sorted(found, key=lambda move: not move.has_turned)


def _name(verdict: Verdict, root: Path) -> str:
    return os.path.relpath(verdict.path, root)


def _of_page(then: Verdict | None, now: Verdict, folders: tuple[Path, Path]) -> Iterator[Move]:
    if then is None or then.page:
        yield from ties.exempted(then, now)
    if then is None:
        return
    if cause := _failure(then):
        reason = cause.replace(f"{folders[0]}{os.sep}", "")
        yield Move("not compared", now.source.place(0), note=f"it fails there: {reason}")
    elif _failure(now):
        yield Move("not compared", now.source.place(0), note="it fails now")
    else:
        yield from ties.moved(then, now)
        yield from outputs.moved(then, now, folders)
        yield from _unevaluated(then, now)


def _failure(verdict: Verdict) -> str:
    """Why the page's code did not run to its end, if it did not."""
    page = verdict.page
    if page and len(verdict.outputs) == len(page.blocks) and not page.is_held_back:
        return ""
    for each in verdict.findings:
        if each.rule in ("code", "fence", "unreadable"):
            return each.message.rpartition("; ")[0] or each.message  # without its advice
    return ""


def _unevaluated(then: Verdict, now: Verdict) -> Iterator[Move]:
    """The ties that have a value now, and failed then."""
    old_ties = then.page.ties.items() if then.page else ()
    failed = {tie.code for index, tie in old_ties if index not in then.evaluations}
    for each in ties.all_of(now):
        if each.tie.code in failed:
            failed.remove(each.tie.code)
            yield Move("not compared", each.tie.span.place, each.code, note="it fails there")

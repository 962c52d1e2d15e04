"""Loading a call's result from the store, or else running the call and recording its files."""

import os
from collections.abc import Callable, Iterator
from typing import Any

from pacgeo.experiments.call import Call, ExperimentError
from pacgeo.experiments.children import Children
from pacgeo.experiments.client import Failure, Kept
from pacgeo.experiments.decorator import FRESH
from pacgeo.experiments.digests import Digests
from pacgeo.experiments.outputs import OutputList
from pacgeo.experiments.store import Hit, Miss, Store
from pacgeo.experiments.survey import BookFolder, Coverage, files_among
from pacgeo.workers import dependencies
from pacgeo.workers.dependencies import STORE, Touched
from pacgeo.workers.events import Emit
from pacgeo.workers.stamps import stamp

Attempt = Callable[[Emit, str], bytes | Failure]  # the text says why it runs again, if it does


class Keeper:
    """Loads or runs one call.

    It notes the book's files even without `keep`, since a kept experiment may be the caller.
    """

    def __init__(self, call: Call, book: BookFolder, emit: Emit) -> None:
        self._call, self._book, self._emit = call, book, emit
        self._digests = Digests(book.root / STORE)
        self._events: list[object] = []

    def result(self, run: Attempt, *, keep: bool) -> bytes | Failure:
        if failure := self._unmatched_input():
            return failure
        result = self._kept(run) if keep else self._observed(run, None, "")
        with dependencies.unwatched():
            self._digests.save()
            for event in self._inputs_touched():
                self._emit(event)
        return result

    def _kept(self, run: Attempt) -> bytes | Failure:
        store = Store(self._book, self._call, self._digests)
        with store.locked():
            found = Miss() if os.environ.get(FRESH) else store.load()
            if isinstance(found, Hit):
                for event in (*found.events, Kept(self._call.key)):
                    self._note(event)
                return found.result
            result = self._observed(run, self._digests, found.reason)
            with dependencies.unwatched():
                store.replace(None if isinstance(result, Failure) else result, self._events)
        return result

    def _observed(self, run: Attempt, digests: Digests | None, reason: str) -> bytes | Failure:
        """Run the experiment, and note the book's files as they were and those that it writes."""
        inputs = self._call.inputs
        before = self._book.survey(Coverage(inputs), digests.of if digests else None)
        self._digests.save()  # other calls need not wait for this run to end
        outputs, children = OutputList(self._book.root, self._call.key), Children()

        def observe(event: object) -> Any:
            if isinstance(event, Touched) and not event.borrowed:
                with dependencies.unwatched():
                    self._list_if_output(event, outputs)
            return self._note(event)

        result = run(observe, reason)
        self._note(before.narrowed(Coverage(inputs, children.were_started())))
        with dependencies.unwatched():
            outputs.finish(self._digests)
        return result

    def _list_if_output(self, event: Touched, outputs: OutputList) -> None:
        """List the file as an output, if the experiment wrote it.

        A file that its code only names is an output too, if a run made it and nobody edited it.
        """
        name = self._book.name_of(event.path)
        if os.path.isabs(name):
            return
        made_unseen = event.use == "changed" and event.stamp is None
        made_earlier = event.use == "looked at" and outputs.is_earlier(name, self._digests)
        if event.use == "wrote" or made_unseen or made_earlier:
            outputs.add(name)

    def _note(self, event: object) -> Any:
        self._events.append(event)
        return self._emit(event)

    def _unmatched_input(self) -> Failure | None:
        for pattern in self._call.inputs or ():
            if not self._book.matches(pattern):
                self._emit(Touched(os.path.abspath(self._book.root / pattern), None))
                message = (
                    f"the input {pattern!r} of {self._call.function} matches nothing; "
                    "give its path from the folder of mkdocs.yml"
                )
                return Failure.of(ExperimentError(message), self._book.root)
        return None

    def _inputs_touched(self) -> Iterator[Touched]:
        """An event for each file and folder of `inputs`, so that `serve` notices a change."""
        matches = [path for each in self._call.inputs or () for path in self._book.matches(each)]
        files = sorted(set(map(self._book.name_of, files_among(matches))))
        for name in [*matches, *files]:
            path = os.path.abspath(self._book.root / name)
            yield Touched(path, stamp(path), "declared")

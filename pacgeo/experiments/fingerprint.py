"""All that a kept result depends on: recording it after a run, and comparing it later."""

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pacgeo.experiments import variables
from pacgeo.experiments.digests import ABSENT, Digests
from pacgeo.experiments.installed import Installed
from pacgeo.experiments.outputs import Outputs
from pacgeo.experiments.products import is_built_site, is_export
from pacgeo.experiments.survey import BookFolder, Coverage, Survey
from pacgeo.experiments.variables import Variable
from pacgeo.workers import dependencies
from pacgeo.workers.dependencies import Touched
from pacgeo.workers.stamps import is_scratch, stamp

_OutputTest = Callable[[str, Coverage], bool]


@dataclass(frozen=True)
class Fingerprint:
    """What a result depended on. Each table gives a digest by the name of a package or a file."""

    inputs: tuple[str, ...] | None
    installed: dict[str, str]
    sources: dict[str, str] | None  # editable installs' code, which a child process may import
    seen: dict[str, str]  # the files that Python was seen to use
    surveyed: dict[Coverage, dict[str, str]]  # the files of its survey, and of its callees' surveys
    wrote: frozenset[str]
    variables: dict[str, str]  # of the environment, that it read


class Disturbance(NamedTuple):
    """A file that changed during a run. Nothing tells whether a library or the author did it."""

    name: str
    same_bytes: bool = False


class CurrentState:
    """The book and what is installed, as they are now."""

    def __init__(self, book: BookFolder, digests: Digests) -> None:
        self._book, self._digests = book, digests
        self._installed = Installed()
        self._environment = dict(os.environ)  # before the run can change it

    def survey(self, coverage: Coverage) -> Survey:
        return self._book.survey(coverage, self._digests.of)

    def differences(
        self, then: Fingerprint, inputs: tuple[str, ...] | None, surveys: Sequence[Survey]
    ) -> Iterator[str]:
        """Say what is not as it was, given a new survey of each of the fingerprint's coverages."""
        if inputs != then.inputs:
            yield "its inputs are listed differently"
        yield from _differences(then.installed, self._installed.contents)
        for name, digest in then.variables.items():
            if digest != variables.digest(name, self._environment):
                yield f"the environment variable {name} changed"
        yield from _differences(then.seen, {name: self._digest(name) for name in then.seen})
        is_output = self._output_test(then.wrote)
        for survey in surveys:
            before = then.surveyed[survey.coverage]
            now = {
                name: digest
                for name, digest in survey.digests.items()
                if name in before or not is_output(name, survey.coverage)
            }
            yield from _differences(before, now)
        if then.sources is not None:
            yield from _differences(then.sources, self._sources())

    def after_run(
        self, inputs: tuple[str, ...] | None, events: Sequence[object]
    ) -> tuple[Fingerprint, list[Disturbance]]:
        """The fingerprint of a run that emitted `events`, and the files that changed under it."""
        # A file that is only listed in `inputs` is left to the surveys.
        touched = [each for each in events if isinstance(each, Touched) and each.use != "declared"]
        surveys = [each for each in events if isinstance(each, Survey)]
        wrote = frozenset(self._book.name_of(each.path) for each in touched if each.use == "wrote")
        # A file that it both wrote and read, such as a download, is hashed as the run left it.
        paths = [*dependencies.of(touched), *(each.path for each in touched if each.use == "read")]
        seen = {name: self._digest(name) for name in map(self._book.name_of, paths)}

        now = {coverage: self.survey(coverage) for coverage in {each.coverage for each in surveys}}
        is_output = self._output_test(wrote)
        surveyed = {coverage: _without_outputs(now[coverage], is_output) for coverage in now}
        disturbances = [
            *map(Disturbance, self._edited(touched, wrote)),
            *_disturbances(surveys, now, is_output),
        ]
        started_a_process = any(
            coverage.inputs is None and coverage.with_python for coverage in now
        )
        sources = self._sources() if started_a_process else None
        contents = self._installed.contents
        names = (each.name for each in events if isinstance(each, Variable))
        read = {name: variables.digest(name, self._environment) for name in names}
        return Fingerprint(inputs, contents, sources, seen, surveyed, wrote, read), disturbances

    def _edited(self, touched: list[Touched], wrote: frozenset[str]) -> Iterator[str]:
        """The files that it was seen to use, and that someone else may have changed since."""
        for path, then in dependencies.of(touched).items():
            if stamp(path) != then:
                yield self._book.name_of(path)
        for each in touched:
            name = self._book.name_of(each.path)
            in_no_survey = os.path.isabs(name)
            if each.use == "changed" and each.stamp and in_no_survey and name not in wrote:
                yield name

    def _output_test(self, wrote: frozenset[str]) -> _OutputTest:
        """A test of whether a file was made by an experiment or by pacgeo, and so is no data.

        Call this after the survey, or an output written in between would count as data.
        """
        outputs = Outputs(self._book.root, self._digests)

        def is_output(name: str, coverage: Coverage) -> bool:
            path = os.path.abspath(os.path.join(self._book.root, name))
            if self._book.name_of(path) in wrote:
                return True
            if coverage.inputs is not None:  # the author says that it matters, whoever wrote it
                return False
            return name in outputs or is_export(path)

        return is_output

    def _digest(self, name: str) -> str:
        if name:
            return self._digests.of(self._book.root / name)
        # Libraries list the book's own folder, to which a build adds the site or an export.
        entries = []
        for entry in sorted(os.listdir(self._book.root)):
            path = str(self._book.root / entry)
            if not (is_scratch(entry) or is_built_site(path) or is_export(path)):
                entries.append(entry)
        return str(entries)

    def _sources(self) -> dict[str, str]:
        return self._installed.sources(self._digests, but=str(self._book.root))


def _without_outputs(survey: Survey, is_output: _OutputTest) -> dict[str, str]:
    digests = survey.digests.items()
    return {name: digest for name, digest in digests if not is_output(name, survey.coverage)}


def _differences(then: dict[str, str], now: dict[str, str]) -> Iterator[str]:
    for name in then | now:
        before, after = then.get(name, ABSENT), now.get(name, ABSENT)
        if before == after:
            continue
        shown = name or "the book's folder"
        if before == ABSENT:
            yield f"{shown} is new"
        elif after == ABSENT:
            yield f"{shown} is gone"
        else:
            yield f"{shown} changed"


def _disturbances(
    surveys: Sequence[Survey],
    now: dict[Coverage, Survey],
    is_output: _OutputTest,
) -> Iterator[Disturbance]:
    """The files that are not `now` as they were in the `surveys` that were made before the run."""
    # An unkept experiment's survey has no digests, so take them from its kept caller's.
    digests = {
        (name, survey.stamps[name]): digest
        for survey in surveys
        for name, digest in survey.digests.items()
    }
    for before in surveys:
        after = now[before.coverage]
        for name in before.stamps | after.stamps:
            then = before.stamps.get(name)
            same_bytes = digests.get((name, then)) == after.digests.get(name, ABSENT)
            same_stamp = then == after.stamps.get(name)
            untouched = same_stamp and (same_bytes or not before.digests)
            if not untouched and not is_output(name, before.coverage):
                yield Disturbance(name, same_bytes)

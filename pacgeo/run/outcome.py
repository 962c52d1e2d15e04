"""What running a page gives, and what it reports along the way."""

from dataclasses import dataclass, field

from pacgeo.page.findings import Finding
from pacgeo.provenance.candidates import Candidates
from pacgeo.provenance.evaluation import Evaluation

MAX_OUTPUT = 10_000_000  # bytes, over all of a page's blocks


@dataclass(frozen=True)
class Running:
    """The span that is about to run, in case the worker never reports again."""

    start: int
    length: int


@dataclass
class Outcome:
    outputs: list[str] = field(default_factory=list)  # of the blocks that finished
    evaluations: dict[int, Evaluation] = field(default_factory=dict)  # by tie
    candidates: Candidates = field(default_factory=Candidates)
    module_names: set[str] = field(default_factory=set)  # in the modules behind its ties
    failures: list[Finding] = field(default_factory=list)

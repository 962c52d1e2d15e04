"""The examples in the README and the manual, and a reader who types them in."""

import os
import re
import subprocess
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path

import warm
from support import REPOSITORY, write

MANUAL = REPOSITORY / "docs/manual"
PAGES = {path.stem: path for path in [REPOSITORY / "README.md", *sorted(MANUAL.glob("*.md"))]}

_FENCE = re.compile(r"(?ms)^( *)(`{3,}|~{3,})(\w*)([^\n]*)\n(.*?)^\1\2$")
_GIT = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_AUTHOR_NAME": "test",
    "GIT_AUTHOR_EMAIL": "test@example.org",
    "GIT_COMMITTER_NAME": "test",
    "GIT_COMMITTER_EMAIL": "test@example.org",
}


@dataclass(frozen=True)
class Example:
    page: str
    line: int
    language: str
    file: str | None  # its `title`: where the reader is told to save it
    text: str

    def __repr__(self):
        return f"{self.page}.md:{self.line}"


def examples_on(page):
    """Each fence that the page shows. One marked `exec` is not shown: every build runs it."""
    text = PAGES[page].read_text("utf-8")
    for fence in _FENCE.finditer(text):
        _, _, language, options, body = fence.groups()
        if 'exec="on"' not in options:
            line = text.count("\n", 0, fence.start()) + 1
            title = re.search(r'title="(.*?)"', options)
            yield Example(page, line, language, title and title[1], textwrap.dedent(body))


EXAMPLES = [each for page in PAGES for each in examples_on(page)]


def example(page, words):
    """The one example on `page` that contains `words`."""
    found = [each for each in EXAMPLES if each.page == page and words in each.text]
    assert len(found) == 1, f"{words!r} should be in one example of {page}.md, and is in {found}"
    return found[0]


def walkthrough(page):
    """All of a page's examples in order, except those that install packages."""
    return [each for each in EXAMPLES if each.page == page and "pip install" not in each.text]


class Reader:
    """Does what the examples say, in a folder, with the programs in `programs` on the PATH."""

    def __init__(self, folder, programs=None):
        self.folder = folder
        folders = [programs] if programs else [warm.programs(), Path(sys.executable).parent]
        path = os.pathsep.join([*map(str, folders), os.environ["PATH"]])
        self.environment = {**os.environ, **_GIT, "PATH": path}
        self.environment.pop("GITHUB_STEP_SUMMARY", None)

    def follow(self, steps):
        for step in steps:
            if step.language == "diff":
                self._edit(step)
            elif step.file:
                write(self.folder, {step.file: step.text})
            elif step.language == "console":
                self._compare(step)
            else:
                assert step.language == "sh", f"{step} is no command, and names no file"
                self._type(step)

    def run(self, script, status=0):
        """What a shell script prints on either stream."""
        result = subprocess.run(
            ["sh", "-ec", script],
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=1200,
        )
        assert result.returncode == status, f"$ {script}\n{result.stdout}"
        return result.stdout

    def _type(self, step):
        """Run the commands, and stay in the folder that they end in."""
        self.folder = Path(self.run(f"{step.text}pwd").splitlines()[-1])

    def _edit(self, step):
        lines = step.text.splitlines(keepends=True)
        old = "".join(line[1:] or "\n" for line in lines if line[0] != "+")
        new = "".join(line[1:] or "\n" for line in lines if line[0] != "-")
        text = (self.folder / step.file).read_text("utf-8")
        assert text.count(old) == 1, f"{step} does not apply to:\n{text}"
        write(self.folder, {step.file: text.replace(old, new)})

    def _compare(self, step):
        """Run the command after `$`. It must print the lines below, however they are wrapped."""
        prompt, shown = step.text.split("\n", 1)
        has_findings = "0 findings" not in " ".join(shown.split())
        printed = self.run(prompt.removeprefix("$ "), status=1 if has_findings else 0)
        assert _words(printed) == _words(shown), f"{step} now prints:\n{printed}"


def _words(output):
    return re.sub(r"\([0-9a-f]{7}\)", "(a commit)", output).split()

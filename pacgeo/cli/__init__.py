"""The `pacgeo` command: its entry point here, and a module for each subcommand.

Slow imports wait inside the functions. So `--help` is quick, and a command starts its workers
first, which then load their libraries while it loads its own.
"""

import codecs
import gc
import io
import logging
import os
import signal
import sys
import traceback

import click

from pacgeo.check.compare.checkout import NoRevision
from pacgeo.cli import build, check, export, new, serve
from pacgeo.cli.failures import Misuse
from pacgeo.export.errors import Unexportable
from pacgeo.workers.faults import Fault, is_ours


@click.group(
    commands=[check.check, build.build, export.export, serve.serve, new.new],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="pacgeo")
def commands() -> None:
    """Publish a book in which no number can drift from the code.

    Checking or building a page runs its code. Exit status: 0 clean, 1 findings, 2 any other error.
    """
    os.environ.setdefault("NO_MKDOCS_2_WARNING", "1")
    logging.basicConfig(format="%(levelname)s: %(message)s", level=logging.WARNING)


def main() -> None:
    _use_utf8()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that cleaning up happens
    gc.set_threshold(20_000)  # a build keeps most of what it makes
    try:
        commands()
    except (Unexportable, NoRevision) as error:
        Misuse(str(error)).show()
        sys.exit(Misuse.exit_code)
    except Exception as error:
        if is_ours(error):
            click.echo(Fault.of(error), err=True)
        else:  # a hook's, a template's or an extension's, which its traceback names
            traceback.print_exc()
        sys.exit(Misuse.exit_code)
    finally:
        gc.freeze()  # or Python would sweep it all once more on the way out


def _use_utf8() -> None:
    """Name files and write to pipes in UTF-8. A terminal keeps its own encoding."""
    if os.name == "posix" and codecs.lookup(sys.getfilesystemencoding()).name == "ascii":
        # In a bare C locale, Python could not even name a Chinese file, so it is started again.
        os.execve(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]], os.environ)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")

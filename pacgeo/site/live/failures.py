"""Why a build stopped. MkDocs logs its reasons, and then raises only that it gave up."""

import logging
import sys
import threading
from collections.abc import Callable
from logging.handlers import BufferingHandler

from mkdocs.exceptions import MkDocsException

from pacgeo.check import report
from pacgeo.workers.events import describe


def of(build: Callable[[], None]) -> list[str]:
    """Run `build`. If it fails, return the reasons, with the gravest first."""
    log = BufferingHandler(capacity=sys.maxsize)
    log.setLevel(logging.WARNING)  # which stops a strict build
    logging.getLogger("mkdocs").addHandler(log)
    try:
        build()
    except (Exception, SystemExit) as error:
        raised = str(error) if isinstance(error, MkDocsException) else describe(error)
        report.announce(f"The build stopped: {raised}")
        # Requests log too, from other threads.
        own = [each for each in log.buffer if each.thread == threading.get_ident()]
        errors = [each.getMessage() for each in own if each.levelno >= logging.ERROR]
        warnings = [each.getMessage() for each in own if each.levelno < logging.ERROR]
        return [*errors, raised, *warnings]
    finally:
        logging.getLogger("mkdocs").removeHandler(log)
    return []

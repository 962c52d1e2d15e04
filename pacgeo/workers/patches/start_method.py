"""A process that multiprocessing started has its start method set, and may not choose again."""

import multiprocessing


def leave_open() -> None:
    """Let a page choose, as a script may. Until it does, its children start as it did itself."""
    context = multiprocessing.get_context()
    vars(multiprocessing.context._default_context)["_default_context"] = context
    multiprocessing.set_start_method(None, force=True)

"""MkDocs's server rebuilds everything on each save, and stalls on an error. We replace its loop."""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any

# For when a build has failed before it wrote the theme's error page.
_BARE = '<!doctype html><meta charset=utf-8><meta name=viewport content="width=device-width"><p>{}'


def take_over(server: Any, *, step: Callable[[], None], amend: Callable[[str, str], str]) -> None:
    """Call `step` until the server stops, and serve each page as `amend(file, html)` gives it.

    `file` is the page's path within the site, such as `essays/pac/index.html`.
    MkDocs sends an error page without its script that reloads, so that is added here.
    """
    serve, inject = server._serve_request, server._inject_js_into_html
    usual_error = server.error_handler
    request = threading.local()  # each has a thread of its own

    def noting_the_file(environ: dict[str, Any], start_response: Any) -> Any:
        path = environ["PATH_INFO"].encode("latin-1").decode(errors="ignore")  # as WSGI has UTF-8
        if path.endswith("/"):
            path += "index.html"
        request.file = path.removeprefix(server.mount_path)
        request.epoch = server._visible_epoch  # taken first, so that no later change is missed
        return serve(environ, start_response)

    def amended(page: bytes, epoch: int) -> Any:
        html = amend(request.file, page.decode(errors="surrogateescape"))
        return inject(html.encode(errors="surrogateescape"), epoch)

    def error_page(code: int) -> Any:
        request.file = f"{code}.html"
        return amended(usual_error(code) or _BARE.format(code).encode(), request.epoch)

    def loop() -> None:
        server.observer.unschedule_all()
        while not server._shutdown:
            step()

    server._serve_request, server._inject_js_into_html = noting_the_file, amended
    server.error_handler, server._build_loop = error_page, loop


@contextlib.contextmanager
def changing(server: Any) -> Iterator[None]:
    """Requests wait during the change, and browsers reload after it."""
    with server._epoch_cond:
        server._wanted_epoch = max(server._visible_epoch + 1, round(time.monotonic() * 1000))
    yield
    with server._epoch_cond:
        server._visible_epoch = server._wanted_epoch
        server._epoch_cond.notify_all()

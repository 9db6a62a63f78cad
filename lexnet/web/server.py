"""`lexnet web`: serves the page on this machine's loopback address."""

import asyncio
import html
import socket
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import anyio.to_thread
import uvicorn

from lexnet.errors import InputError, LexnetError
from lexnet.files import remove
from lexnet.network import Network
from lexnet.web.query import Query
from lexnet.web.routes import make_app
from lexnet.web.site import Site
from lexnet.web.views import VIEWS

USUAL_PORT = 8765

_MOST_CONNECTIONS = 500
_THREADS = 7
"""One more than a browser asks for at once. Each thread keeps the most memory that it has used."""


def serve(
    network: Network, port: int | None, announce: Callable[[str], object], *, browser: bool
) -> None:
    """Serve until the process is interrupted. `announce` gets the address, with its token."""
    with _listen(port) as listener, TemporaryDirectory(prefix="lexnet-") as scratch:
        site = Site(network, Path(scratch), listener.getsockname()[1])
        address = f"http://127.0.0.1:{site.port}/?token={site.token}"
        config = uvicorn.Config(
            make_app(site),
            log_level="warning",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            limit_concurrency=_MOST_CONNECTIONS,
            timeout_graceful_shutdown=2,
        )
        announce(address)
        if browser:
            threading.Thread(target=_open_browser, args=(address, site), daemon=True).start()
        threading.Thread(target=_warm_up, args=(site,), daemon=True).start()
        try:
            with suppress(KeyboardInterrupt):
                asyncio.run(_run(uvicorn.Server(config), listener))
        finally:
            if site.dropped:
                remove(site.dropped)


async def _run(server: uvicorn.Server, listener: socket.socket) -> None:
    anyio.to_thread.current_default_thread_limiter().total_tokens = _THREADS
    await server.serve([listener])


def _listen(port: int | None) -> socket.socket:
    for each in [USUAL_PORT, 0] if port is None else [port]:
        with suppress(OSError):
            listener = socket.create_server(("127.0.0.1", each))
            # Otherwise each answer would wait 40 ms for the browser to acknowledge its headers.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise InputError(f"Port {port} is in use, or is not allowed. Choose another.")


def _open_browser(address: str, site: Site) -> None:
    """Hand over the token in a private file: every user can read a program's arguments."""
    page = site.scratch / "open.html"
    page.write_text(f'<meta http-equiv="refresh" content="0; url={html.escape(address)}">')
    webbrowser.open(page.as_uri())


def _warm_up(site: Site) -> None:
    """Load what a search and a word's page need, while the user still looks at the empty page."""
    for view in ("words", "graph", "measures", "neighbors"):
        with suppress(LexnetError):
            VIEWS[view](site, Query([("q", "water"), ("w", "water")]))

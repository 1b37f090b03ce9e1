"""The page's server. Only this machine can reach it, and only with the secret in its address."""

import json
import logging
import secrets
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from kg.errors import InputError, KgError

log = logging.getLogger(__name__)

LARGEST = 1 << 20  # bytes in a request
Answer = tuple[str, bytes]  # a media type, and the content
Route = Callable[[dict[str, Any]], Answer]


class Server(ThreadingHTTPServer):
    """As a context manager it serves in the background."""

    def __init__(self, port: int, page: bytes, routes: Mapping[str, Route]) -> None:
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except (OSError, OverflowError) as error:
            raise InputError(f"Cannot use port {port} ({error}); choose another --port.") from error
        self.page, self.routes, self.secret = page, routes, secrets.token_urlsafe(16)
        self.url = f"http://127.0.0.1:{self.server_port}/{self.secret}/"
        self.turn = threading.Lock()  # or two requests could both want to write

    def __enter__(self) -> Server:
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = 30

    def do_GET(self) -> None:
        if self._route() == "":
            self._send(200, "text/html; charset=utf-8", self.server.page)
        else:
            self._refuse(403, "Open the whole address that `kg view` printed.")

    def do_POST(self) -> None:
        route, size = self.server.routes.get(self._route() or ""), self.headers["Content-Length"]
        if not route or self.headers.get_content_type() != "application/json":
            return self._refuse(403, "Open the whole address that `kg view` printed.")
        if not (size and size.isdecimal() and int(size) <= LARGEST):
            return self._refuse(413, "The request is too large.")
        try:
            request = json.loads(self.rfile.read(int(size)))
            with self.server.turn:
                answer = route(request)
        except (KgError, OSError, json.JSONDecodeError) as error:
            return self._refuse(400, str(error))
        except Exception:
            log.exception("kg failed on a request of the page")
            return self._refuse(500, "kg failed on this request.")
        return self._send(200, *answer)

    def log_message(self, *arguments: Any) -> None:
        """Every path holds the secret."""

    def _route(self) -> str | None:
        """Another host name is a rebound one, and another origin is another site's page."""
        host, own = self.headers.get("Host", ""), f"http://{self.headers['Host']}"
        secret, slash, route = self.path[1:].partition("/")
        allowed = (
            host.partition(":")[0] in ("127.0.0.1", "localhost")
            and self.headers.get("Origin", own) == own
            and secrets.compare_digest(secret.encode(), self.server.secret.encode())
        )
        return route if allowed and slash else None

    def _refuse(self, status: int, message: str) -> None:
        self._send(status, "text/plain; charset=utf-8", message.encode(errors="replace"))

    def _send(self, status: int, kind: str, content: bytes) -> None:
        with suppress(ConnectionError):  # the page may have moved on
            self.send_response(status)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(content)))
            self.send_header("Cache-Control", "no-store")
            self.send_header("Content-Security-Policy", "frame-ancestors 'none'")
            self.send_header("Referrer-Policy", "no-referrer")
            self.send_header("X-Content-Type-Options", "nosniff")
            self.end_headers()
            self.wfile.write(content)

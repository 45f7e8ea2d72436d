"""A real HTTP server on loopback, which logs its requests and can be told to misbehave."""

import json
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Request:
    path: str
    fields: dict  # of the query and the form
    headers: dict
    arrived: float
    answered: float = 0
    status: int = 0
    body: bytes = b""  # of the reply


@dataclass
class Reply:
    body: bytes = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    cut_at: int | None = None  # hang up after so many bytes of the body
    stall: float = 0
    pace: float = 0  # seconds between the body's lines
    repeats: int = 1
    stream: Iterator[bytes] | None = None  # in place of the body. The connection breaks when it ends


def json_reply(value, **options):
    return Reply(json.dumps(value).encode(), **options)


ERROR_PAGE = Reply(b"<!DOCTYPE html><html><body>Something went wrong</body></html>")
CHALLENGE = b"<!DOCTYPE html><title>Just a moment...</title>"
FAULTS: dict[str, Callable[[Reply], Reply]] = {
    "429": lambda _: Reply(status=429, headers={"Retry-After": "0"}),
    "503": lambda _: Reply(b"busy", 503),
    "stall": lambda reply: replace(reply, stall=0.5),
    "cut": lambda reply: replace(reply, cut_at=len(reply.body) // 2),
    "html": lambda _: ERROR_PAGE,
}


class Server:
    """`routes` maps the start of a path to a Reply or to a function of the Request."""

    def __init__(self):
        self.routes = {}
        self.log = []
        self.tamper = lambda request, reply: reply
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _handler(self))
        self._http.handle_error = lambda *_: None
        self.port = self._http.server_port
        self.url = f"http://127.0.0.1:{self.port}"
        self.options = ["--base-url", self.url, "--delay", "0"]

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()

    def fail_every(self, nth, *faults):
        """Spoil every nth reply, starting with the first, with these faults in turn."""

        def tamper(_, reply):
            turn, remainder = divmod(len(self.log) - 1, nth)
            return reply if remainder else FAULTS[faults[turn % len(faults)]](reply)

        self.tamper = tamper

    def answer(self, request):
        self.log.append(request)
        matches = [start for start in self.routes if request.path.startswith(start)]
        route = self.routes[max(matches, key=len)] if matches else Reply(b"{}", 404)
        return self.tamper(request, route(request) if callable(route) else route)

    def requests(self, part):
        return [request for request in self.log if part in request.path]


def _handler(server):
    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self):
            arrived = time.monotonic()
            address = urlsplit(self.path)
            form = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
            request = Request(
                address.path, dict(parse_qsl(f"{address.query}&{form}")), dict(self.headers), arrived
            )
            reply = server.answer(request)
            request.status, request.body = reply.status, reply.body
            time.sleep(reply.stall)
            self.close_connection = reply.cut_at is not None
            if reply.stream:
                self.send_stream(reply.stream)
                return
            with suppress(ConnectionError):
                self.send_response(reply.status)
                for name, value in {
                    "Content-Length": len(reply.body) * reply.repeats,
                    **reply.headers,
                }.items():
                    self.send_header(name, str(value))
                request.answered = time.monotonic()
                self.end_headers()
                body = reply.body[: reply.cut_at]
                for part in (body.splitlines(keepends=True) if reply.pace else [body]) * reply.repeats:
                    self.wfile.write(part)
                    time.sleep(reply.pace)

        do_POST = do_GET

        def send_stream(self, stream):
            self.close_connection = True
            with suppress(ConnectionError):
                self.send_response(200)
                self.send_header("Transfer-Encoding", "chunked")
                self.end_headers()
                for part in stream:
                    self.wfile.write(b"%x\r\n%b\r\n" % (len(part), part))

        def log_message(self, *_):
            pass

    return Handler

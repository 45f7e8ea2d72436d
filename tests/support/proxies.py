"""A SOCKS5 proxy on loopback, which leads to one server on loopback whatever host is asked for."""

import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress


@contextmanager
def socks_proxy(server, greeting=b"\5\0"):
    """Gives its address, and the list of the hosts asked for."""
    hosts = []

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            self.request.recv(256)
            self.request.sendall(greeting)
            if asked := self.request.recv(256):
                hosts.append(socket.inet_ntoa(asked[4:8]) if asked[3] == 1 else asked[5:-2].decode())
                self.request.sendall(b"\5\0\0\1" + bytes(6))
                with socket.create_connection(("127.0.0.1", server.port)) as far, suppress(ConnectionError):
                    _relay(self.request, far)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as proxy:
        proxy.daemon_threads, proxy.block_on_close = True, False
        threading.Thread(target=proxy.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"127.0.0.1:{proxy.server_address[1]}", hosts
        finally:
            proxy.shutdown()


def _relay(near, far):
    while True:
        for end in select.select([near, far], [], [])[0]:
            if not (data := end.recv(1 << 16)):
                return
            (far if end is near else near).sendall(data)

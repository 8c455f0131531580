"""The browsers' only way off the loopback address. It knows one name, and leads it back there.

A page at that name is not a secure context, as on home Wi-Fi. Any other host is turned away.
"""

import socket
from contextlib import contextmanager, suppress
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Thread
from urllib.parse import urlsplit

NAME = "cards.test"


class _Relay(StreamRequestHandler):
    timeout = 30

    def handle(self):
        # With the server away the connection just closes, so the browser gets no answer at all.
        with suppress(OSError, ValueError):
            method, address, version = self.rfile.readline().decode().split()
            lines = list(iter(lambda: self.rfile.readline().strip(), b""))
            url = urlsplit(address)
            if (url.scheme, url.hostname) == ("http", NAME) and url.port:
                path = address.removeprefix(f"http://{url.netloc}")
                self.relay(url.port, f"{method} {path} {version}".encode(), lines)
            else:
                self.wfile.write(b"HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n")

    def relay(self, port, first, lines):
        """One request to a connection, because the browser's next may be for another port."""
        named = [(line.partition(b":")[0].lower(), line) for line in lines]
        size = sum(
            int(line.partition(b":")[2]) for name, line in named if name == b"content-length"
        )
        kept = [line for name, line in named if not name.endswith(b"connection")]
        request = b"\r\n".join([first, *kept, b"Connection: close", b"", self.rfile.read(size)])
        with socket.create_connection(("127.0.0.1", port), self.timeout) as server:
            server.sendall(request)
            while part := server.recv(65536):
                self.wfile.write(part)


class _Proxy(ThreadingTCPServer):
    daemon_threads = True
    # A page asks for its scripts all at once.
    request_queue_size = 64


@contextmanager
def running_proxy():
    """Gives the port that it listens on."""
    with _Proxy(("127.0.0.1", 0), _Relay) as proxy:
        Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield proxy.server_address[1]
        finally:
            proxy.shutdown()

"""Waitress, made to refuse a large body unread, wait for no client and stop gently."""

import contextlib
import signal
import socket
import sys
import time
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server
from waitress.task import ThreadedTaskDispatcher

from scorekeeper.web.access import largest_body

STOP_SECONDS = 30
_LINGER_SECONDS = 30
# A client that has only just connected is about to send its request.
_FRESH_SECONDS = 0.25
SILENT_SECONDS = 120
# Each turn of the loop looks at every connection. With many open, a pause lets one turn gather
# several requests.
_CROWD, _PAUSE_SECONDS = 40, 0.04


class _Parser(HTTPRequestParser):
    """Hands an oversized request to the app without its body, for the app's own 413."""

    # Waitress's type stubs have these wrong.
    command: Any
    path: str
    headers: dict[str, str]

    def __init__(self, adj: Any, channel: "_Channel") -> None:
        super().__init__(adj)
        self.channel = channel

    def received(self, data: bytes) -> int:
        consumed = super().received(data)
        if self.error or self.body_rcv is None:
            return consumed
        # Chunks carry framing, which must not be a way to send without end.
        size = max(self.content_length, len(self.body_rcv), self.body_bytes_received // 8)
        app = self.channel.app
        ordinary = app.config["MAX_CONTENT_LENGTH"]
        if size <= ordinary or size <= largest_body(app, self.command, self.path):
            return consumed
        self.headers.update(CONTENT_LENGTH=str(size), CONNECTION="close")
        self.completed, self.expect_continue = True, False
        self.channel.left_unread = True
        return len(data)


class _Channel(HTTPChannel):
    app: Flask
    left_unread = False

    def parser_class(self, adj: Any) -> _Parser:  # type: ignore[override]
        return _Parser(adj, self)

    def handle_close(self) -> None:
        if self.left_unread and self.socket:
            self.left_unread = False
            with contextlib.suppress(OSError):
                self.socket.shutdown(socket.SHUT_WR)
                _Lingering(self.socket.dup(), self._map)  # type: ignore[attr-defined]
        super().handle_close()


class _Lingering(wasyncore.dispatcher):
    """Drops what is still arriving. Closing on it would reset the connection, answer and all."""

    def __init__(self, sock: socket.socket, sockets: Any) -> None:
        super().__init__(sock, sockets)
        self.deadline = time.monotonic() + _LINGER_SECONDS

    def handle_read(self) -> None:
        self.recv(256 * 1024)

    def writable(self) -> bool:
        return time.monotonic() > self.deadline

    def handle_write(self) -> None:
        self.close()

    def handle_close(self) -> None:
        self.close()


class Waitress:
    """Serves until SIGTERM or Ctrl+C, then finishes the requests in flight."""

    def __init__(self, app: Flask, listener: socket.socket) -> None:
        self.sockets: dict[int, Any] = {}
        self.signals = 0
        server: Any = create_server(
            app,
            map=self.sockets,
            sockets=[listener],
            connection_limit=1000,
            # The parser above holds each route to its own limit.
            max_request_body_size=sys.maxsize,
            # The app decides which proxy to believe, and first use has to notice any at all.
            clear_untrusted_proxy_headers=False,
            # A thread never waits for a client to read. What is unsent waits in a temporary file.
            outbuf_high_watermark=sys.maxsize,
            cleanup_interval=1,
            recv_bytes=256 * 1024,
            ident="Scorekeeper",
        )
        server.channel_class = type("Channel", (_Channel,), {"app": app})
        server.maintenance = self._drop_the_silent
        # Polls are most of the requests. Threads that take turns at them spend a third of their
        # time handing over, so they get one thread of their own, and never hold up a save.
        self.polls = ThreadedTaskDispatcher()
        self.polls.set_thread_count(1)
        server.add_task = self._add_task
        self.server = server
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, self._on_signal)

    def run(self) -> None:
        while not self.signals:
            self._turn(1)
            if len(self.sockets) > _CROWD:
                time.sleep(_PAUSE_SECONDS)
        self._turn(0)
        # The server's own close() would also close the pipe by which its threads wake this loop.
        wasyncore.dispatcher.close(self.server)
        deadline = time.monotonic() + STOP_SECONDS
        # A second signal means now.
        while self.server.active_channels and self.signals == 1 and time.monotonic() < deadline:
            self._turn(0.05)
            for channel in list(self.server.active_channels.values()):
                if _is_idle(channel):
                    channel.handle_close()
        for threads in (self.server.task_dispatcher, self.polls):
            threads.shutdown(timeout=1)
        wasyncore.close_all(self.sockets)

    def _turn(self, seconds: float) -> None:
        wasyncore.loop(seconds, use_poll=True, map=self.sockets, count=1)

    def _add_task(self, channel: Any) -> None:
        is_poll = getattr(channel.requests[0], "path", "").endswith("/revision")
        (self.polls if is_poll else self.server.task_dispatcher).add_task(channel)

    def _drop_the_silent(self, now: float) -> None:
        """Waitress closes a connection at its next write, which a stalled one never reaches."""
        for channel in list(self.server.active_channels.values()):
            if not channel.requests and abs(now - channel.last_activity) > SILENT_SECONDS:
                channel.handle_close()

    def _on_signal(self, _number: int, _frame: object) -> None:
        self.signals += 1
        if self.signals == 1:
            self.server.pull_trigger()


def _is_idle(channel: Any) -> bool:
    busy = channel.requests or channel.request or channel.total_outbufs_len
    return not busy and time.time() - channel.creation_time > _FRESH_SECONDS

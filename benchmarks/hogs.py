"""How long a hand takes to save while other clients hold downloads open, export and import."""

import socket
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPConnection
from pathlib import Path
from statistics import median

from benchmarks.ratios import floor_server
from benchmarks.tables import Phone, serving
from tests.support.server import Server

CLIENTS = 8
EXPORT = "/api/v1/export"
_MOST_SECONDS = 600
_SAVE_EVERY_SECONDS = 0.1


def measure(small: Path, large: Path) -> None:
    print("| Beside the saves | Answers | Median save | Slowest save | Write floor |")
    print("|---|---|---|---|---|")
    with serving(large) as server, ExitStack() as stalled:
        archive = _ask(server, "GET", EXPORT)[1]
        _beside(server, f"{CLIENTS} exports at once", lambda: _ask(server, "GET", EXPORT)[0])
        _beside(server, f"{CLIENTS} downloads that stall", lambda: _stall(server, stalled))
    with serving(small) as server:
        name = f"{CLIENTS} imports at once"
        _beside(server, name, lambda: _ask(server, "POST", "/api/v1/import", archive)[0])


def _beside(server: Server, name: str, hog: Callable[[], int]) -> None:
    phone, saves, floors = Phone(server), [], []
    phone.start_game(0)
    with floor_server() as floor, ThreadPoolExecutor(CLIENTS) as pool:
        hogs = [pool.submit(hog) for _ in range(CLIENTS)]
        while not all(one.done() for one in hogs):
            if len(phone.game["hands"]) == 20:
                phone.start_game(0)
            saves.append(phone.save_hand())
            floors.append(floor.time("/", {}))
            time.sleep(_SAVE_EVERY_SECONDS)
    answers = sorted(Counter(one.result() for one in hogs).items())
    figures = (
        f"{seconds * 1000:.0f} ms" for seconds in (median(saves), max(saves), median(floors))
    )
    print(
        f"| {name} | {', '.join(f'{n} × {code}' for code, n in answers)} | {' | '.join(figures)} |"
    )


def _ask(server: Server, method: str, path: str, body: bytes | None = None) -> tuple[int, bytes]:
    connection = HTTPConnection("127.0.0.1", server.port, timeout=_MOST_SECONDS)
    try:
        connection.request(method, path, body, {"Authorization": f"Bearer {server.key}"})
        answer = connection.getresponse()
        return answer.status, answer.read()
    finally:
        connection.close()


def _stall(server: Server, held: ExitStack) -> int:
    """Ask until the export starts to arrive. Then stop reading, with another request behind it."""
    request = (
        f"GET {EXPORT} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {server.key}\r\n\r\n"
    )
    behind = "GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"
    deadline, status = time.monotonic() + _MOST_SECONDS, 503
    while status == 503 and time.monotonic() < deadline:
        time.sleep(1)
        client = socket.create_connection(("127.0.0.1", server.port), timeout=_MOST_SECONDS)
        client.sendall((request + behind).encode())
        status = int(client.recv(12)[9:])
        if status == 503:
            client.close()
    held.enter_context(client)
    # Long enough for some saves to meet it stalled.
    time.sleep(3)
    return status

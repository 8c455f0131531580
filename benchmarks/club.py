"""One process on a busy night: how soon it is ready, what it can hold, and in how much memory."""

import compileall
import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles

import scorekeeper
from benchmarks.tables import Phone, serving
from scorekeeper.config import bundled
from tests.support.server import Server

TABLES = 50
PHONES_A_TABLE = 4
# Some twenty times the pace of a real table.
SECONDS_A_HAND = 10
_SCRIPT = (bundled("static") / "js/sync/live.js").read_text(encoding="utf-8")
POLL_SECONDS = int(re.findall(r"POLL_MS = (\d+)", _SCRIPT)[0]) / 1000


class _Hands:
    """When each table last sent a hand, and how long each phone took to show one."""

    def __init__(self) -> None:
        self.sent: dict[int, float] = {}
        self.delays: list[float] = []


def measure(history: Path, seconds: int) -> None:
    # As an install or a first start leaves it, even where Python is told to write no bytecode.
    compileall.compile_dir(Path(scorekeeper.__file__).parent, quiet=1)
    with serving(history) as server:
        starts = []
        for _ in range(5):
            server.kill()
            began = time.perf_counter()
            assert server.start().http.open("/healthz").status_code == 200
            starts.append(time.perf_counter() - began)
        print(f"Ready to answer in {median(starts):.2f} s (median of five starts)")
        phones = [Phone(server, seed) for seed in range(TABLES * PHONES_A_TABLE)]
        for at, phone in enumerate(phones):
            phone.game = phones[at - 1].game if at % PHONES_A_TABLE else phone.start_game(12)
        for path in ("/history", "/players", "/rules", "/games/new"):
            phones[0].time(path)
        hands = _Hands()
        busy, began = _processor_seconds(server), time.monotonic()
        with ThreadPoolExecutor(len(phones)) as pool:
            runs = [
                pool.submit(_play, phone, at, began, seconds, hands)
                for at, phone in enumerate(phones)
            ]
        busy = (_processor_seconds(server) - busy) / (time.monotonic() - began)
        errors = [run.exception() for run in runs if run.exception()]
        times = [taken for run in runs if not run.exception() for taken in run.result()]
        print(
            f"{TABLES} tables of {PHONES_A_TABLE} phones for {seconds} s: {len(times):,} requests, "
            f"{len(errors)} errors, median {median(times) * 1000:.1f} ms, "
            f"99th percentile {quantiles(times, n=100)[98] * 1000:.0f} ms, {busy:.0%} of one core"
        )
        print(f"A hand reached every phone at its table within {max(hands.delays):.2f} s")
        status = Path(f"/proc/{server.process.pid}/status").read_text()
        print(f"Peak memory {int(status.partition('VmHWM:')[2].split()[0]) / 1024:.0f} MB")
        if errors:
            raise SystemExit(f"The first error: {errors[0]!r}")


def _play(phone: Phone, at: int, began: float, seconds: int, hands: _Hands) -> list[float]:
    """Poll as the page does, and fetch it when it has changed. One phone a table also scores."""
    times, seen, offset = [], b"", phone.random.random() * POLL_SECONDS
    table, place = divmod(at, PHONES_A_TABLE)
    for turn in range(int(seconds / POLL_SECONDS)):
        time.sleep(max(began + turn * POLL_SECONDS + offset - time.monotonic(), 0))
        if place == 0 and (turn * POLL_SECONDS + table) % SECONDS_A_HAND < POLL_SECONDS:
            hands.sent[table] = time.monotonic()
            times.append(phone.save_hand())
        times.append(phone.time(f"/api/v1{phone.game['url']}/revision"))
        seen, before = phone.body, seen
        if before and seen != before:
            times.append(phone.time(phone.game["url"]))
            hands.delays.append(time.monotonic() - hands.sent[table])
    return times


def _processor_seconds(server: Server) -> float:
    fields = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / 100

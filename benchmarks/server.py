"""The server under load, on loopback: errors, memory, the cost of HTTP, and a count during an attribution.

Linux only, as it reads the server's memory from /proc.
"""

import http.client
import json
import os
import random
import secrets
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from benchmarks.measure import Figure, cpu_seconds, report
from textkit.demo.data import load_demo
from textkit.referee.judge import judge
from textkit.web.http.access import REFEREE_VARIABLE

CLIENTS = 8
REQUESTS = 2000
WARM_UP_REQUESTS = 400
TIMED_CHECKS = 300
WAITING_ATTRIBUTIONS = 48  # more than the server's 40 threads


@dataclass(frozen=True)
class Call:
    route: str
    body: dict[str, object]
    status: int = 200


@dataclass(frozen=True)
class Server:
    pid: int
    port: int
    token: str

    def connect(self) -> closing[http.client.HTTPConnection]:
        return closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=600))

    def answers(self, connection: http.client.HTTPConnection, call: Call) -> bool:
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {self.token}"}
        connection.request("POST", f"/v1/{call.route}", json.dumps(call.body).encode(), headers)
        response = connection.getresponse()
        return bool(json.loads(response.read())) and response.status == call.status

    def errors(self, calls: Sequence[Call]) -> int:
        with self.connect() as connection:
            return sum(not self.answers(connection, call) for call in calls)

    def errors_in_parallel(self, calls: Sequence[Call]) -> int:
        with ThreadPoolExecutor(CLIENTS) as clients:
            return sum(clients.map(self.errors, (calls[start::CLIENTS] for start in range(CLIENTS))))

    def cpu_seconds(self) -> float:
        user, system = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def megabytes(self) -> float:
        """Resident, with the attribution worker's."""
        threads = Path(f"/proc/{self.pid}/task").glob("*/children")
        pids = [self.pid, *(child for thread in threads for child in thread.read_text().split())]
        pages = sum(int(Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in pids)
        return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


@contextmanager
def started() -> Iterator[Server]:
    token = secrets.token_urlsafe(16)
    with TemporaryDirectory() as data:
        command = [
            sys.executable,
            "-m",
            "textkit",
            "serve",
            "--port=0",
            "--no-browser",
            "--json",
            "--data",
            data,
        ]
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, env=os.environ | {REFEREE_VARIABLE: token}
        ) as run:
            try:
                assert run.stdout
                banner = json.loads(b"".join(takewhile(lambda line: line != b"}\n", run.stdout)) + b"}")
                yield Server(run.pid, urlsplit(banner["url"]).port or 0, token)
            finally:
                run.terminate()


def mixed_calls(count: int, rng: random.Random) -> list[Call]:
    """Each post has a sentence of its own, so that a cache that only grows would show."""
    demo = load_demo()
    sources = [{"text": old.text, "author": old.author} for old in demo.archive]

    def one() -> Call:
        text = rng.choice(demo.posts[:-1]).text + "".join(rng.sample(demo.archive[0].text, 30))
        calls = [
            Call("count", {"text": text}),
            Call("check", {"text": text, "roster": demo.roster}),
            Call("check", {"text": text, "library": True}),
            Call("compare", {"text": text, "sources": sources}),
            Call("metre", {"text": demo.posts[-1].text}),
            Call("votes", {"text": demo.vote_thread, "alive": demo.roster}),
            Call("check", {"text": text, "rules": "无"}, 422),
            Call("who", {"text": text, "known": demo.known}),
        ]
        return rng.choices(calls, weights=(25, 20, 15, 10, 10, 10, 5, 5))[0]

    return [one() for _ in range(count)]


def under_load(server: Server) -> list[Figure]:
    rng = random.Random(1)
    sources = [{"text": old.text, "author": old.author} for old in load_demo().archive]
    errors = server.errors([Call("library/add", {"sources": sources})])
    errors += server.errors_in_parallel(mixed_calls(WARM_UP_REQUESTS, rng))
    before, began = server.megabytes(), time.perf_counter()
    errors += server.errors_in_parallel(mixed_calls(REQUESTS, rng))
    seconds, after = time.perf_counter() - began, server.megabytes()
    return [
        Figure(f"errors in {REQUESTS} mixed requests from {CLIENTS} clients", errors, at_most=0),
        Figure("requests a second", REQUESTS / seconds),
        Figure("memory after warming up, server and worker (MB)", before),
        Figure("memory after the load, over that", after / before, at_most=1.05),
    ]


def cost_of_http(server: Server) -> list[Figure]:
    """The client's whole wait against the bare call, in turns, so that other load weighs on both alike."""
    text = load_demo().posts[0].text
    judge(text)
    direct, served, own_cpu, server_cpu = [], [], 0.0, server.cpu_seconds()
    with server.connect() as connection:
        for _ in range(TIMED_CHECKS):
            began = time.perf_counter()
            own_cpu += cpu_seconds(lambda: judge(text))
            between = time.perf_counter()
            assert server.answers(connection, Call("check", {"text": text}))
            served.append(time.perf_counter() - between)
            direct.append(between - began)
    in_python, over_http = statistics.median(direct), statistics.median(served)
    return [
        Figure("a warm check in Python, no library, CPU (ms)", 1000 * own_cpu / TIMED_CHECKS),
        Figure(
            "the server's CPU for it, over that", (server.cpu_seconds() - server_cpu) / own_cpu, at_most=2
        ),
        Figure("the median wait for it over HTTP, over the wait in Python", over_http / in_python, at_most=2),
    ]


def count_beside_attribution(server: Server) -> list[Figure]:
    demo = load_demo()
    who = Call("who", {"text": demo.posts[0].text, "known": demo.known})
    waits, began = [], time.perf_counter()
    with ThreadPoolExecutor(WAITING_ATTRIBUTIONS) as clients, server.connect() as connection:
        queue = [clients.submit(server.errors, [who]) for _ in range(WAITING_ATTRIBUTIONS)]
        while not all(job.done() for job in queue):
            asked = time.perf_counter()
            assert server.answers(connection, Call("count", {"text": demo.posts[0].text}))
            waits.append(time.perf_counter() - asked)
            time.sleep(0.02)
    assert not any(job.result() for job in queue)
    return [
        Figure(f"{WAITING_ATTRIBUTIONS} attributions sent at once (s)", time.perf_counter() - began),
        Figure("a count meanwhile, median (ms)", 1000 * statistics.median(waits), at_most=50),
        Figure("a count meanwhile, slowest (ms)", 1000 * max(waits), at_most=500),
    ]


def main() -> None:
    with started() as server:
        figures = [*under_load(server), *cost_of_http(server), *count_beside_attribution(server)]
    report(figures)


if __name__ == "__main__":
    main()

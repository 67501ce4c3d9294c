"""Attribution waits its turn in another process, while everything else is answered."""

import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import anyio
import pytest

from tests.web.clients import own_server, result
from textkit.web.answers import answer
from textkit.web.http import worker

pytestmark = pytest.mark.slow


def test_work_runs_in_another_process():
    assert anyio.run(worker.in_worker, os.getpid) != os.getpid()


def test_a_count_is_answered_while_attributions_wait(tmp_path, monkeypatch):
    waiting, released = [], threading.Event()
    more_than_the_threads = 45

    async def held(work, *arguments):
        waiting.append(work)
        while not released.is_set():
            await anyio.sleep(0.05)
        return answer({})

    monkeypatch.setattr(worker, "in_worker", held)
    with own_server(tmp_path) as client, ThreadPoolExecutor(more_than_the_threads) as clients:
        ask = partial(client.post, "/v1/who", json={"text": "风"})
        queue = [clients.submit(ask) for _ in range(more_than_the_threads)]
        try:
            while len(waiting) < len(queue) and not any(job.done() for job in queue):
                time.sleep(0.02)
            assert result(client.post("/v1/count", json={"text": "风云"}))["han"] == 2
            assert not any(job.done() for job in queue)
        finally:
            released.set()

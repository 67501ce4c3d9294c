"""The browser build, in Chromium at phone width: `python -m benchmarks.browser OUT prose.train.jsonl`.

OUT is what tools.build_site wrote. The other file has one JSON object a line, with `author` and `text`.
Every time is elapsed time in a new browser with an empty cache, and the least of three. Linux only.
"""

import argparse
import json
import re
import shutil
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, Page

from benchmarks.measure import Figure, process_cost, report
from textkit.demo.data import load_demo
from textkit.text.han import han_count, han_offsets
from tools.build_site import SINGLE_FILE, SITE
from tools.local_page import PHONE, chromium, hosting, new_page
from tools.site import pins, staging

PLAYERS, KNOWN_HAN, POST_HAN, RUNS = 36, 2000, 800, 3
PASTE = "(box, text) => { box.value = text; box.dispatchEvent(new Event('input', { bubbles: true })); }"
BARE_PAGE = """<script type="module">
new Worker("bare.js", { type: "module" }).onmessage = ({ data }) => document.body.append(data);
</script>"""
BARE_WORKER = """import { loadPyodide } from "./pyodide.mjs";
postMessage((await loadPyodide()).runPython("'started'"));"""


@dataclass(frozen=True)
class Visit:
    seconds: float
    downloaded_megabytes: float
    peak_megabytes: float


def _peak_megabytes(browser: Browser) -> float:
    """Of the process that holds the page and its worker."""
    listed = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    statuses = (
        Path(f"/proc/{each['id']}/status").read_text() for each in listed if each["type"] == "renderer"
    )
    return max(int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) for status in statuses) * 1024 / 1e6


def visit(address: str, use: Callable[[Page], None], folder: Path | None = None) -> Visit:
    """From asking for the address until `use` has its answer. `folder` holds what is served there."""
    with chromium() as browser:
        page, asked = new_page(browser, PHONE), set()
        page.context.on("request", lambda request: asked.add(request.url))
        began = time.perf_counter()
        page.goto(address, wait_until="commit")
        use(page)
        seconds = time.perf_counter() - began
        names = [url.removeprefix(address) or "index.html" for url in asked if url.startswith(address)]
        size = sum((folder / name).stat().st_size for name in names) if folder else 0
        return Visit(seconds, size / 1e6, _peak_megabytes(browser))


def quickest(address: str, use: Callable[[Page], None], folder: Path | None = None) -> Visit:
    return min((visit(address, use, folder) for _ in range(RUNS)), key=lambda each: each.seconds)


def bare_start(scratch: Path) -> float:
    for name, content in staging.members(pins.PYODIDE):
        (scratch / name).write_bytes(content)
    (scratch / "index.html").write_text(BARE_PAGE, encoding="utf-8")
    (scratch / "bare.js").write_text(BARE_WORKER, encoding="utf-8")
    with hosting(scratch) as address:
        return quickest(address, lambda page: page.get_by_text("started").wait_for()).seconds


def _enter(page: Page) -> None:
    page.wait_for_selector('[data-slot="session"][data-role]', state="attached")


def rule(page: Page) -> None:
    _enter(page)
    page.fill("#home textarea", load_demo().posts[0].text)
    page.wait_for_selector("#check textarea[data-markup]", state="attached")


def write_night(data: Path, folder: Path) -> None:
    """A check-in thread, and a post by its first player from a later part of their writing."""
    texts: dict[str, str] = defaultdict(str)
    for row in map(json.loads, data.read_text(encoding="utf-8").splitlines()):
        texts[row["author"]] += row["text"]
    chosen = [text for text in texts.values() if han_count(text) > KNOWN_HAN + POST_HAN][:PLAYERS]
    if len(chosen) < PLAYERS:
        raise SystemExit(f"{data} has fewer than {PLAYERS} authors with enough text.")
    floors = [
        f"{number}楼 玩家{number}FY 2026-03-01 20:{number:02}\n{text[: han_offsets(text)[KNOWN_HAN]]}"
        for number, text in enumerate(chosen, 1)
    ]
    (folder / "thread.txt").write_text("\n\n".join(floors), encoding="utf-8")
    (folder / "post.txt").write_text(chosen[0][han_offsets(chosen[0])[-POST_HAN] :], encoding="utf-8")


def guess(night: Path) -> Callable[[Page], None]:
    def use(page: Page) -> None:
        _enter(page)
        page.click('nav a[href="#/style"]')
        for label, name in ("报到楼", "thread.txt"), ("杀帖", "post.txt"):
            field = page.locator(f'#style label:has(> span:text-is("{label}")) > textarea')
            # Playwright's own `fill` types a long text far more slowly than a paste.
            field.evaluate(PASTE, (night / name).read_text(encoding="utf-8"))
        page.click("#style button.primary")
        page.wait_for_selector("#style .who-bars")

    return use


def native_guess(night: Path) -> float:
    asked = ["who", str(night / "post.txt"), "--known", str(night / "thread.txt")]
    costs = [process_cost([sys.executable, "-m", "textkit", *asked]) for _ in range(RUNS)]
    if any(cost.status for cost in costs):
        raise SystemExit("The command could not guess.")
    return min(cost.wall_seconds for cost in costs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("out", type=Path)
    parser.add_argument("data", type=Path)
    arguments = parser.parse_args()
    if not shutil.which("chromium"):
        raise SystemExit("There is no chromium on PATH.")
    site, single = arguments.out / SITE, (arguments.out / SINGLE_FILE).resolve()
    with TemporaryDirectory() as name, hosting(site) as address:
        scratch = Path(name)
        write_night(arguments.data, scratch)
        bare, ruling = bare_start(scratch), quickest(address, rule, site)
        from_disk = quickest(single.as_uri(), rule)
        native, guessed = native_guess(scratch), quickest(address, guess(scratch), site)
    report(
        [
            Figure("first ruling: MB downloaded", ruling.downloaded_megabytes, at_most=12),
            Figure("bare Pyodide's start: seconds", bare),
            Figure("first ruling: times bare Pyodide's start", ruling.seconds / bare, at_most=2),
            Figure("first ruling from the single file: the same", from_disk.seconds / bare, at_most=2),
            Figure("guess by the command, cold: seconds", native),
            Figure("first guess: times the command's", guessed.seconds / native, at_most=4),
            Figure("first guess: MB downloaded", guessed.downloaded_megabytes),
            Figure("first guess: peak MB of the page's process", guessed.peak_megabytes, at_most=600),
            Figure("single file: MB", single.stat().st_size / 1e6, at_most=70),
        ]
    )


if __name__ == "__main__":
    main()

"""Cutting /app into parts, by what each kind of request is seen to open."""

import json
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from gzip import compress
from pathlib import Path

from textkit.demo.data import load_demo
from tools.site.staging import in_pyodide

START = "start"
# A file of data larger than this waits until it is itself needed.
_LARGE_BYTES = 100_000
Requests = list[tuple[str, object]]


@dataclass(frozen=True)
class Plan:
    """`contents` lists each part's files and sizes, and `needs` the parts for each pattern of address."""

    contents: dict[str, list[tuple[str, int]]]
    start: list[str]
    needs: dict[str, list[str]]


def _samples() -> dict[str, Requests]:
    """The build fails if the browser's Python cannot answer one of these. START comes first."""
    demo = load_demo()
    prose, poem = {"text": demo.posts[0].text}, {"text": demo.posts[-1].text}
    return {
        START: [("/page/preview", prose), ("/page/check", prose)],
        "^/page/(metre|lookup)": [("/page/metre", poem), ("/page/lookup", {"text": "看"})],
        "^/page/compare": [("/page/compare", prose | {"sources": [prose]})],
        "/(who|same-hand|team-check)$": [("/page/who", prose | {"threads": [demo.check_in_thread]})],
        "^/(page|v1)/games": [("/v1/games", {}), ("/v1/games", None)],
    }


def _part_of(path: str, size: int, users: list[int]) -> str:
    """`users` are the places of the samples that opened the file. Files with the same users go together."""
    _, _, top, *rest = path.split("/")
    is_code = path.endswith((".pyc", ".so")) or top == "templates"
    if size > _LARGE_BYTES and not is_code:
        return "/".join(rest)
    if users:
        return START if users[0] == 0 else "+".join(map(str, users))
    if top == "packages":
        return rest[0].partition(".")[0]
    return "/".join(rest[:-1][:2]) if rest[0] in ("corpora", "models") else top


def plan(work: Path, app: Path) -> Plan:
    paths = sorted(path for path in app.rglob("*") if path.is_file())
    files = {f"/{path.relative_to(work).as_posix()}": path.stat().st_size for path in paths}
    opened = {
        name: set(in_pyodide(work, job="trace", files=files, requests=requests))
        for name, requests in _samples().items()
    }
    part_of = {
        path: _part_of(path, size, [place for place, used in enumerate(opened.values()) if path in used])
        for path, size in files.items()
    }
    contents = defaultdict(list)
    for path, part in part_of.items():
        contents[part].append((path, files[path]))
    needs = {name: sorted({part_of[path] for path in used}) for name, used in opened.items()}
    return Plan(dict(contents), needs.pop(START), needs)


def packed(work: Path, cut: Plan, others: dict[str, bytes]) -> dict[str, bytes]:
    """Every part, gzipped. `others` are those that are no files of Python's."""
    whole = others | {"contents": json.dumps(cut.contents, separators=(",", ":")).encode()}
    for name, files in cut.contents.items():
        whole[name] = b"".join((work / path.removeprefix("/")).read_bytes() for path, _ in files)
    with ThreadPoolExecutor() as pool:
        return dict(zip(whole, pool.map(lambda part: compress(part, mtime=0), whole.values()), strict=True))

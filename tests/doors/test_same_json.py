"""Python, the command and /v1 give the same JSON for the same inputs, and the same text for the forum."""

import re
import shlex
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pytest

import textkit
from tests.doors.scenarios import OLD_LIBRARY, ONLY_OVER_HTTP, PLAYERS, SCENARIOS
from tests.web.clients import REFEREE, as_file, own_server, result
from textkit.demo.data import save_demo
from textkit.demo.play import play_until_the_vote
from textkit.report.json import plain
from textkit.reuse.sources.loading import load_sources
from textkit.web.routes import routes_under
from tools.build_reference import all_commands

ROUTES = {f"{route.method} {route.path}" for route in routes_under("v1")}
STEPS = [step for steps in SCENARIOS.values() for step in steps]


@dataclass
class Place:
    """What one door stores."""

    folder: Path

    @property
    def game_path(self):
        return self.folder / "局.fy"

    @property
    def game(self):
        return textkit.Game(self.game_path)

    @cached_property
    def library(self):
        return textkit.Library(self.folder / "文库")


def with_files(value, as_read):
    if isinstance(value, dict):
        return {key: with_files(each, as_read) for key, each in value.items()}
    if isinstance(value, list):
        return [with_files(each, as_read) for each in value]
    return as_read(value) if isinstance(value, Path) else value


def for_python(keys):
    files = [source["text"] for source in keys.get("sources", ())]
    read = Path.read_bytes if "content" in keys else textkit.read
    return with_files(keys, read) | ({"sources": list(load_sources(files))} if files else {})


def steady(value):
    """Without the moments at which each door did its work."""
    if isinstance(value, dict):
        return {key: steady(each) for key, each in value.items() if key != "at"}
    return list(map(steady, value)) if isinstance(value, list) else value


@pytest.mark.slow
@pytest.mark.parametrize("name", ["one post", "library", "style", "game", "player"])
def test_every_door_gives_the_same(name, fengyun, tmp_path, monkeypatch):
    monkeypatch.chdir(save_demo(tmp_path / "演示").folder)
    Path("roster.txt").write_text("\n".join(PLAYERS), encoding="utf-8")
    OLD_LIBRARY.write_bytes((Path(__file__).parents[1] / "reuse/cases/format-1/library.sqlite3").read_bytes())
    if name == "player":
        Path("copy.fy").write_bytes(play_until_the_vote(tmp_path / "演示.fy").copy().content)
    in_python, by_command, address = Place(tmp_path / "a"), Place(tmp_path / "b"), {"name": "poetry"}
    in_python.folder.mkdir()
    by_command.folder.mkdir()
    paths = {"game": by_command.game_path, "library": by_command.folder / "文库"}

    with own_server(tmp_path / "c", token=REFEREE) as client, closing(in_python.library):

        def ask(route, keys):
            method, path = route.format(**address).split()
            sent = with_files(keys, lambda file: as_file(file.read_bytes(), file.name))
            return result(client.request(method, path, **{"json" if method == "POST" else "params": sent}))

        for step in SCENARIOS[name]:
            words = [word.format(**paths) for word in shlex.split(step.command.replace("\\", "/"))]
            returned = step.python(in_python, **for_python(step.keys))
            printed, answered = fengyun(*words, "--json").json, ask(step.route, step.keys)
            assert steady(plain(returned)) == steady(printed), step.command
            if step.prints:
                assert steady(answered) == steady(printed), step.command
            else:
                address["game"] = answered["id"]
            if f"{step.route}/forum" in ROUTES:
                text = textkit.forum_text(returned, "ubb")
                assert ask(f"{step.route}/forum", step.keys | {"markup": "ubb"}) == {"text": text}
                assert fengyun(*words, "--ubb").out.strip() == text.strip(), step.command


def test_no_route_is_left_out():
    tried = {step.route + twin for step in STEPS for twin in ("", "/forum")}
    assert ROUTES - tried == ONLY_OVER_HTTP


def test_no_command_is_left_out():
    commands = {path.removeprefix("fengyun ") for path, _ in all_commands()}
    tried = {re.match(r"(?:game |library )?\S+", step.command)[0] for step in STEPS}
    assert commands - tried - {"fengyun", "game", "library"} == {
        "demo",
        "serve",
        "game backup",
        "library backup",
    }

"""The 对局 view: each action answers with what happened, and with the board as it then stands."""

from typing import Any

from textkit.game.results import Night
from textkit.operations.game import Game
from textkit.report import game_night
from textkit.report.game import fate
from textkit.report.votes import page as votes
from textkit.web.answers import Reply
from textkit.web.caller import Caller
from textkit.web.page.rendering import for_forum, rendered
from textkit.web.routing import Asked, Routes
from textkit.web.uploads import File
from textkit.web.v1.games import COMMANDS, HEAVY

routes = Routes("/page/games", referee=True)
DEMO_ID = "demo"


def _guesses_html(guesses: Any) -> str:
    from textkit.report.style.page import fragment

    return fragment(guesses)


def _percent(probability: float) -> str:
    from textkit.report.style.words import percent

    return percent(probability)


def _board(caller: Caller, result: object = None) -> Reply:
    game = caller.game()
    return rendered(
        "answers/game.html",
        result=result,
        result_type=type(result).__name__,
        game=game.status(secrets=caller.is_referee),
        posts=game.posts() if caller.is_referee else None,
        check_ins=game.check_ins().rows if caller.is_referee else (),
        fate=fate,
        percent=_percent,
        tally_html=votes.fragment,
        guesses_html=_guesses_html,
        for_forum=for_forum,
    )


@routes.on("POST", "/demo")
def open_demo(caller: Caller) -> dict[str, str]:
    from textkit.demo.play import play_until_the_vote

    if DEMO_ID not in caller.folder.game_paths():
        caller.folder.add_game(play_until_the_vote, DEMO_ID)
    return {"id": DEMO_ID}


@routes.on("POST", "/open")
def open_file(caller: Caller, file: File) -> dict[str, str]:
    return {"id": caller.folder.add_game(lambda path: Game.restore(path, file.content()))}


@routes.on("GET", "/{game}", referee=False)
def board(caller: Caller) -> Reply:
    return _board(caller)


@routes.on("POST", "/{game}/put-away")
def put_away(caller: Caller) -> dict[str, str]:
    caller.folder.put_away(caller.path["game"])
    return {}


@routes.on("GET", "/{game}/sheet", asks=Game.preview)
def sheet(asked: Asked[Night]) -> bytes:
    return game_night.spreadsheet(asked.run(), "xlsx")


def _act(caller: Caller, asked: Asked[object]) -> Reply:
    return _board(caller, asked.run())


for (_method, _name), _operation in COMMANDS.items():
    routes.on(_method, f"/{{game}}/{_name}", asks=_operation, heavy=_name in HEAVY)(_act)

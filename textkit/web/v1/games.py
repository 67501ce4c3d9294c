"""The games in the data folder. A player's token shows who is in and out; all else is the referee's."""

from collections.abc import Callable

from textkit.game.results import Overview
from textkit.operations.folder import GameEntry, GameList
from textkit.operations.game import Game
from textkit.web.caller import Caller
from textkit.web.routing import Asked, Method, Routes
from textkit.web.v1.forum import add_forum_twins

routes = Routes("/v1/games", referee=True)
# Each is named after its `fengyun game` command. The page has the same ones, and draws their results.
COMMANDS: dict[tuple[Method, str], Callable[..., object]] = {
    ("POST", "set"): Game.configure,
    ("POST", "roster"): Game.roster,
    ("POST", "player"): Game.player,
    ("POST", "check-in"): Game.check_in,
    ("GET", "check-in"): Game.check_ins,
    ("POST", "import"): Game.import_thread,
    ("POST", "submit"): Game.submit,
    ("POST", "record"): Game.record,
    ("GET", "posts"): Game.posts,
    ("GET", "show"): Game.show,
    ("POST", "recheck"): Game.recheck,
    ("POST", "overrule"): Game.overrule,
    ("POST", "withdraw"): Game.withdraw,
    ("GET", "night"): Game.preview,
    ("POST", "who"): Game.who,
    ("POST", "votes"): Game.votes,
    ("POST", "out"): Game.out,
    ("POST", "revive"): Game.revive,
    ("GET", "copy"): Game.copy,
    ("POST", "reveal"): Game.reveal,
    ("GET", "score"): Game.score,
    ("POST", "archive"): Game.archive,
}
HEAVY = ("who",)


@routes.on("GET", "", referee=False)
def games(caller: Caller) -> GameList:
    """List the games, the last changed first."""
    return caller.folder.games()


@routes.on("POST", "", asks=Game.new, supplies=("path", "library"))
def new(caller: Caller, asked: Asked[Game]) -> GameEntry:
    """Start a game."""
    return caller.folder.entry(caller.folder.add_game(lambda path: asked.run(path=path)))


@routes.on("GET", "/{game}", referee=False)
def status(caller: Caller, secrets: bool = False) -> Overview:
    """Where a game stands. `secrets` adds roles, codenames' holders and real accounts, for the referee."""
    game = caller.game()
    if secrets:
        caller.require_referee("看身份、代号的主人和真身")
    return game.status(secrets=secrets)


for (_method, _name), _operation in COMMANDS.items():
    routes.on(_method, f"/{{game}}/{_name}", heavy=_name in HEAVY)(_operation)
routes.on("GET", "/{game}/backup")(Game.backup)
add_forum_twins(routes, "/night", "/votes", "/who")


@routes.on("GET", "/{game}/copy/file")
def copy_file(caller: Caller, round: int | None = None) -> bytes:
    """The game file for players that `copy` describes."""
    return caller.game().copy(round).content

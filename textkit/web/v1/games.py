"""The games in the data folder. A player's token shows what has been published; all else is the referee's."""

from collections.abc import Callable

from textkit.game.results import Overview
from textkit.operations.folder import GameEntry, GameList
from textkit.operations.game import Game
from textkit.web.caller import Caller
from textkit.web.routing import Asked, Method, Routes
from textkit.web.v1.forum import add_forum_twins

routes = Routes("/v1/games", referee=True)
# Each is named after its `fengyun game` command. The page has the same POSTs, and draws their results.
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
    ("POST", "edit"): Game.edit,
    ("POST", "recheck"): Game.recheck,
    ("POST", "overrule"): Game.overrule,
    ("POST", "keep-overrule"): Game.keep_overrule,
    ("POST", "drop-overrule"): Game.drop_overrule,
    ("POST", "withdraw"): Game.withdraw,
    ("POST", "restore"): Game.restore_post,
    ("GET", "tonight"): Game.tonight,
    ("GET", "schedule"): Game.schedule,
    ("POST", "schedule"): Game.set_schedule,
    ("POST", "open-round"): Game.open_round,
    ("POST", "close-round"): Game.close_round,
    ("POST", "reset-round"): Game.reset_round,
    ("GET", "night"): Game.preview,
    ("POST", "publish"): Game.publish,
    ("GET", "published"): Game.night,
    ("GET", "texts"): Game.texts,
    ("POST", "unpublish"): Game.unpublish,
    ("POST", "who"): Game.who,
    ("GET", "guess-notes"): Game.guess_notes,
    ("POST", "team-check"): Game.team_check,
    ("POST", "votes"): Game.votes,
    ("POST", "record-vote"): Game.record_vote,
    ("POST", "out"): Game.out,
    ("POST", "revive"): Game.revive,
    ("POST", "edit-exit"): Game.edit_exit,
    ("POST", "remove-exit"): Game.remove_exit,
    ("POST", "read-as"): Game.read_as,
    ("GET", "journal"): Game.journal,
    ("GET", "copy"): Game.copy,
    ("POST", "take-in"): Game.take_in,
    ("GET", "note"): Game.notes,
    ("POST", "note"): Game.note,
    ("POST", "reveal"): Game.reveal,
    ("POST", "unreveal"): Game.unreveal,
    ("GET", "score"): Game.score,
    ("POST", "archive"): Game.archive,
    ("GET", "backup"): Game.backup,
}
HEAVY = ("who", "team-check")
_FOR_PLAYERS = ("published",)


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
    return game.status(secrets=secrets, published_only=not caller.is_referee)


for (_method, _name), _operation in COMMANDS.items():
    routes.on(_method, f"/{{game}}/{_name}", referee=_name not in _FOR_PLAYERS, heavy=_name in HEAVY)(
        _operation
    )
add_forum_twins(routes, "/night", "/publish", "/published", "/texts", "/votes", "/who")


@routes.on("GET", "/{game}/copy/file")
def copy_file(caller: Caller, round: int | None = None) -> bytes:
    """The game file for players that `copy` describes."""
    return caller.game().copy(round).content

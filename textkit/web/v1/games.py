"""The games in the data folder. A player's token shows who is in and out; all else is the referee's."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, get_type_hints

from fastapi import APIRouter, Query, Response

from textkit.errors import TextkitError
from textkit.game.publishing.night import night
from textkit.game.results import Keeper, Night, Overview
from textkit.game.settings import create_game, overview
from textkit.game.store.file import GameFile
from textkit.text.names import DEFAULT_SUFFIX
from textkit.web import inputs
from textkit.web.access import REFEREE, IsReferee, referee_only
from textkit.web.answers import answer
from textkit.web.folder import DataFolder, Folder, Game
from textkit.web.game_actions import PROMISED, Action
from textkit.web.inputs import Body, Day, Name, Names, Rules
from textkit.web.schemas import returns

router = APIRouter(prefix="/games")


@dataclass(frozen=True)
class GameEntry:
    """`title` is None where the file cannot be read; asking for the game then says why."""

    id: str
    title: str | None


@dataclass(frozen=True)
class GameList:
    games: tuple[GameEntry, ...]


class NewGame(Body):
    title: Name = ""
    rules: Rules = "standard"
    suffix: Name = DEFAULT_SUFFIX
    keeper: Keeper = "referee"
    referees: Names = []
    codenames: Names = []
    first_night: Day | None = None


def list_games(folder: DataFolder) -> GameList:
    entries = []
    for id, path in folder.game_paths().items():
        try:
            entries.append(GameEntry(id, overview(GameFile(path)).title))
        except TextkitError:
            entries.append(GameEntry(id, None))
    return GameList(tuple(entries))


@router.get("", responses=returns(GameList))
def games(folder: Folder) -> Response:
    """List the games, the last changed first."""
    return answer(list_games(folder))


@router.post("", responses=returns(GameEntry), dependencies=[REFEREE])
def game_new(request: NewGame, folder: Folder) -> Response:
    """Start a game."""
    settings = request.model_dump(exclude={"rules"})
    id = folder.add_game(partial(create_game, rules=inputs.rule_set(request.rules), **settings))
    return answer(GameEntry(id, overview(folder.game(id)).title))


@router.get("/{game}", responses=returns(Overview))
def game_show(game_file: Game, is_referee: IsReferee, secrets: bool = False) -> Response:
    """Where a game stands. `secrets` adds roles, codenames' holders and real accounts, for the referee."""
    if secrets and not is_referee:
        raise referee_only("看身份、代号的主人和真身")
    return answer(overview(game_file, secrets=secrets))


@router.get("/{game}/night", responses=returns(Night), dependencies=[REFEREE])
def game_night(
    game_file: Game, round: Annotated[int, Query(ge=0)] | None = None, reveal: bool = False
) -> Response:
    """A round's rulings, fit to publish unless `reveal` adds the senders. Round 0 is the check-in."""
    return answer(night(game_file, round, reveal=reveal))


def _add_route(name: str, action: type[Action]) -> None:
    def act(request: Action, game_file: Game, folder: Folder) -> Response:
        return answer(request.run(game_file, folder))

    act.__annotations__["request"] = action
    router.add_api_route(
        f"/{{game}}/{name}",
        act,
        methods=["POST"],
        name=f"game_{name.replace('-', '_')}",
        description=action.__doc__,
        responses=returns(get_type_hints(action.run)["return"]),
        dependencies=[REFEREE],
    )


for _name, _action in PROMISED.items():
    _add_route(_name, _action)

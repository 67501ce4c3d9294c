"""The 对局 view: each action answers with what happened, and with the board as it then stands."""

from functools import partial

from anyio import to_thread
from fastapi import APIRouter, Response

from textkit.game.players.check_ins import check_in_table
from textkit.game.posts.history import get_post, list_posts
from textkit.game.publishing.night import night
from textkit.game.publishing.player_copy import player_copy
from textkit.game.settings import overview
from textkit.game.store.file import GameFile, save_new
from textkit.game.who import who as guess_round
from textkit.report import game_night, style_forum, style_page, votes
from textkit.report.game import fate
from textkit.report.style_words import percent
from textkit.web.access import REFEREE, IsReferee
from textkit.web.answers import answer
from textkit.web.folder import Folder, Game
from textkit.web.game_actions import PAGE_ONLY, PROMISED, Action
from textkit.web.inputs import Body, File, Names, Number
from textkit.web.page import demo
from textkit.web.page.rendering import for_forum, rendered
from textkit.web.worker import in_worker

router = APIRouter(prefix="/page/games")


class GuessRequest(Body):
    round: Number | None = None
    exclude: Names = []
    shared: Names = []
    uses_left: Number | None = None


def _board(game: GameFile, is_referee: bool, result: object = None) -> Response:
    return rendered(
        "answers/game.html",
        result=result,
        result_type=type(result).__name__,
        game=overview(game, secrets=is_referee),
        posts=list_posts(game) if is_referee else None,
        check_ins=check_in_table(game).rows if is_referee else (),
        fate=fate,
        percent=percent,
        tally_html=votes.fragment,
        tally_text=lambda tally: for_forum(partial(votes.forum_text, tally)),
        guesses_html=style_page.fragment,
        guesses_text=lambda guesses: for_forum(partial(style_forum.forum_text, guesses)),
        night_text=lambda night: for_forum(partial(game_night.forum_text, night)),
    )


def _download(content: bytes) -> Response:
    return Response(content, media_type="application/octet-stream")


@router.post("/demo", dependencies=[REFEREE])
def open_demo(folder: Folder) -> Response:
    if demo.GAME_ID not in folder.game_paths():
        folder.add_game(demo.play_until_the_vote, demo.GAME_ID)
    return answer({"id": demo.GAME_ID})


@router.post("/open", dependencies=[REFEREE])
def open_file(file: File, folder: Folder) -> Response:
    return answer({"id": folder.add_game(lambda path: overview(save_new(path, file.content())))})


@router.get("/{game}")
def board(game_file: Game, is_referee: IsReferee) -> Response:
    return _board(game_file, is_referee)


@router.post("/{game}/put-away", dependencies=[REFEREE])
def put_away(game: str, folder: Folder) -> Response:
    folder.put_away(game)
    return answer({})


@router.post("/{game}/who", dependencies=[REFEREE])
async def who(request: GuessRequest, game_file: Game) -> Response:
    guesses = await in_worker(partial(guess_round, game_file, **request.model_dump()))
    return await to_thread.run_sync(_board, game_file, True, guesses)


@router.get("/{game}/post", dependencies=[REFEREE])
def post(game_file: Game, number: int) -> Response:
    return _board(game_file, True, get_post(game_file, number))


@router.get("/{game}/night", dependencies=[REFEREE])
def rulings(game_file: Game, round: int | None = None, reveal: bool = False) -> Response:
    return _board(game_file, True, night(game_file, round, reveal=reveal))


@router.get("/{game}/sheet", dependencies=[REFEREE])
def sheet(game_file: Game, round: int | None = None, reveal: bool = False) -> Response:
    return _download(game_night.spreadsheet(night(game_file, round, reveal=reveal), "xlsx"))


@router.get("/{game}/copy", dependencies=[REFEREE])
def copy(game_file: Game, round: int | None = None) -> Response:
    return _download(player_copy(game_file, through_round=round).content)


@router.get("/{game}/backup", dependencies=[REFEREE])
def backup(game_file: Game) -> Response:
    with game_file.reading() as database:
        return _download(database.serialize())


def _add_route(name: str, action: type[Action]) -> None:
    def act(request: Action, game_file: Game, folder: Folder) -> Response:
        return _board(game_file, True, request.run(game_file, folder))

    act.__annotations__["request"] = action
    router.add_api_route(f"/{{game}}/{name}", act, methods=["POST"], name=name, dependencies=[REFEREE])


for _name, _action in (PROMISED | PAGE_ONLY).items():
    _add_route(_name, _action)

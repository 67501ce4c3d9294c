"""The 对局 view: its screens, and what each action answers with."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from textkit.demo.data import load_demo
from textkit.errors import TextkitError
from textkit.game.results import Scorecard, StepAction
from textkit.game.rounds.results import DUE_LABELS, ROUND_LABELS
from textkit.operations.game import Game
from textkit.report.forum import Markup
from textkit.report.game import words
from textkit.report.game.forum import post_text, standing_text
from textkit.report.game.sheet import spreadsheet
from textkit.report.style import team
from textkit.report.votes import page as votes
from textkit.web.answers import Reply, not_found
from textkit.web.caller import Caller
from textkit.web.page.rendering import for_forum, rendered
from textkit.web.routing import Asked, Routes
from textkit.web.uploads import File
from textkit.web.v1.games import COMMANDS, HEAVY

routes = Routes("/page/games", referee=True)
DEMO_ID = "demo"
# Each screen is a macro in one of templates/game/, and lies under one tab.
SCREENS = {
    "tonight": ("tonight", "tonight"),
    **dict.fromkeys(("submit", "record", "discussion"), ("posts", "tonight")),
    **dict.fromkeys(("publish", "votes", "overtime", "tie"), ("rounds", "tonight")),
    **dict.fromkeys(("who", "team"), ("guessing", "tonight")),
    **dict.fromkeys(("posts", "post", "edit", "check_in"), ("posts", "posts")),
    **dict.fromkeys(("players", "player", "roster", "out", "spellings"), ("players", "players")),
    **dict.fromkeys(("more", "settings", "journal", "take_in", "ending"), ("more", "more")),
    "plan": ("rounds", "more"),
}
# The other steps are one press of a button, as is an exit whose player is known.
_SCREEN_OF_STEP: dict[StepAction, str] = {
    "roster": "roster",
    "check_in": "check_in",
    "set_date": "plan",
    "submit": "submit",
    "record": "record",
    "review": "post",
    "confirm_overrule": "post",
    "return_post": "post",
    "publish": "publish",
    "out": "out",
    "count_votes": "votes",
    "overtime": "overtime",
    "decide_tie": "tie",
    "reveal": "ending",
}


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
def show_screen(
    caller: Caller,
    screen: str = "tonight",
    round: int | None = None,
    number: int | None = None,
    alias: str | None = None,
) -> Reply:
    game = caller.game()
    if not caller.is_referee:
        status = game.status(published_only=True)
        nights = [game.night(each) for each in reversed(status.published_rounds)]
        return rendered("game/public.html", status=status, nights=nights, words=words, for_forum=for_forum)
    if screen not in SCREENS:
        raise not_found()
    group, tab = SCREENS[screen]
    schedule = game.schedule()
    return rendered(
        "game/screen.html",
        **_values(game),
        game=game,
        game_id=caller.path["game"],
        group=group,
        tab=tab,
        screen=screen,
        round=round,
        number=number,
        alias=alias,
        schedule=schedule,
        last_round=max((each.round for each in schedule.rounds), default=0) + 1,
        card=_scorecard(game) if screen == "ending" else None,
        **(_in_the_demo(round) if caller.path["game"] == DEMO_ID else {"clock": None, "prefilled": {}}),
    )


@routes.on("POST", "/{game}/put-away")
def put_away(caller: Caller) -> dict[str, str]:
    caller.folder.put_away(caller.path["game"])
    return {}


@routes.on("GET", "/{game}/sheet")
def sheet(caller: Caller, round: int) -> bytes:
    return spreadsheet(caller.game().night(round), "xlsx")


def _act(caller: Caller, asked: Asked[object]) -> Reply:
    result = asked.run()
    return rendered(
        "game/results.html",
        **_values(caller.game()),
        result=result,
        kind=type(result).__name__,
        changes=getattr(getattr(result, "recorded", result), "changes", ()),
        tally_html=votes.fragment,
        guesses_html=_guesses_html,
        team_html=team.fragment,
    )


for (_method, _name), _operation in COMMANDS.items():
    if _method == "POST":
        routes.on(_method, f"/{{game}}/{_name}", asks=_operation, heavy=_name in HEAVY)(_act)


def _values(game: Game) -> dict[str, object]:
    status = game.status(secrets=True)
    return {
        "status": status,
        "is_referees": status.keeper == "referee",
        "aliases": sorted(player.alias for player in status.players),
        "living": sorted(player.alias for player in status.players if not player.exit),
        "words": words,
        "for_forum": for_forum,
        "texts": game.texts,
        "post_for_forum": lambda post, round: _in_each_markup(partial(post_text, post, round)),
        "standing": lambda: _in_each_markup(partial(standing_text, game.status(published_only=True))),
        "screen_of_step": _SCREEN_OF_STEP,
        "due_labels": DUE_LABELS,
        "round_labels": ROUND_LABELS,
    }


def _in_each_markup(write: Callable[[Markup], str]) -> dict[Markup, str]:
    return {markup: write(markup) for markup in get_args(Markup)}


def _scorecard(game: Game) -> Scorecard | None:
    try:
        return game.score()
    except TextkitError as error:
        if error.code != "not_revealed":
            raise
        return None


def _in_the_demo(round: int | None) -> dict[str, object]:
    """Its clock stands at the evening of its posts, and its vote thread is at hand."""
    demo = load_demo()
    vote = {"text": demo.vote_thread, "closes": f"{demo.vote_closes:%Y-%m-%dT%H:%M:%S}"}
    return {"clock": demo.posts[-1].arrived, "prefilled": vote if round == demo.round else {}}


def _guesses_html(guesses: Any) -> str:
    from textkit.report.style.page import fragment

    return fragment(guesses)

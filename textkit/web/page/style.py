"""The answers of 文风."""

from functools import partial

from fastapi import APIRouter, Response

from textkit.errors import TextkitError
from textkit.report import style_forum, style_page
from textkit.web.page.rendering import for_forum, rendered
from textkit.web.v1.style import SameHandRequest, WhoRequest
from textkit.web.worker import in_worker

router = APIRouter(prefix="/page")


@router.post("/who")
async def who(request: WhoRequest) -> Response:
    if not (request.threads or request.known):
        hint = "请贴入报到楼，或在“逐人贴入文字”里给每位玩家贴一些文字。"
        raise TextkitError("no_known_text", "还没有玩家的文字可比。", hint)
    guesses = await in_worker(request.run)
    forum = for_forum(partial(style_forum.forum_text, guesses))
    return rendered("answers/who.html", report=style_page.fragment(guesses), forum=forum)


@router.post("/same-hand")
async def same_hand(request: WhoRequest) -> Response:
    if len(request.entries) != 2:
        message = f"要正好两篇帖才能比，现在是 {len(request.entries)} 篇。"
        raise TextkitError("bad_request", message, "请用“再添一篇杀帖”或“去掉”，只留两篇。")
    first, second = (entry.text for entry in request.entries)
    pair = SameHandRequest(first=first, second=second, **request.given("ignore", "rules"))
    result = await in_worker(pair.run)
    forum = for_forum(partial(style_forum.same_hand_text, result))
    return rendered("answers/who.html", report=style_page.same_hand_fragment(result), forum=forum)

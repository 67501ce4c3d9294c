"""The answers of 文风."""

from textkit.errors import TextkitError
from textkit.guessing.guess import Guesses
from textkit.guessing.hands import PostReader
from textkit.operations.guessing import same_hand
from textkit.referee.rules.load import load_rules
from textkit.report.style import page as style_page
from textkit.web.answers import Reply
from textkit.web.page.rendering import for_forum, rendered
from textkit.web.routing import Asked, Routes
from textkit.web.v1 import style as v1

routes = Routes("/page")
# Both buttons send the view's one form.
_FORM = v1.routes.at("POST", "/who")


@routes.on("POST", "/who", asks=_FORM, heavy=True)
def who(asked: Asked[Guesses]) -> Reply:
    if not (asked.arguments.get("threads") or asked.arguments.get("known")):
        hint = "请贴入报到楼，或在“逐人贴入文字”里给每位玩家贴一些文字。"
        raise TextkitError("no_known_text", "还没有玩家的文字可比。", hint)
    guesses = asked.run()
    return rendered("answers/who.html", report=style_page.fragment(guesses), forum=for_forum(guesses))


@routes.on("POST", "/same-hand", asks=_FORM, heavy=True)
def compare_hands(asked: Asked[Guesses]) -> Reply:
    entries = asked.arguments.get("entries", ())
    settings = {key: asked.arguments[key] for key in ("ignore", "rules") if key in asked.arguments}
    reader = PostReader(load_rules(settings.get("rules", "standard")), codenames=settings.get("ignore", ()))
    posts = [post for entry in entries for post in reader.split(entry.text).posts]
    if len(posts) != 2:
        message = f"要正好两篇帖才能比，现在是 {len(posts)} 篇。"
        raise TextkitError("bad_request", message, "请用“再添一篇杀帖”或“去掉”，只留两篇。")
    result = same_hand(posts[0], posts[1], **settings)
    return rendered("answers/who.html", report=style_page.same_hand_fragment(result), forum=for_forum(result))

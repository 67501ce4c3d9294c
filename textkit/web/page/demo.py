"""The demo as the page needs it: what to type into each form, and a game played up to the vote."""

from pathlib import Path

from textkit.demo.data import Demo, DemoPost, load_demo
from textkit.game.players.check_ins import import_check_ins
from textkit.game.players.roster import import_roster, mark_out
from textkit.game.posts.submissions import submit
from textkit.game.settings import create_game
from textkit.referee.rules.load import load_rules
from textkit.reuse.results import Source

GAME_ID = "demo"
# By codename, the posts that have most to show in each view.
_OLD_POST, _COPIED, _POEM = "夏荷", "美酒", "盛世"
_WITH_A_LONE_KNIGHT = "grand54"  # the preset that has a 孤侠


def form_values() -> dict[str, object]:
    demo = load_demo()
    posts = {post.codename: post for post in demo.posts}
    own_rules = load_rules(demo.rules)
    rules = {"toml": own_rules.source, "name": own_rules.title}
    sources = [{"text": old.text, "author": old.author, "title": old.title} for old in demo.archive]

    def beside_sources(post: DemoPost, key: str) -> dict[str, object]:
        return {"text": post.text, "author": post.writer, key: sources}

    return {
        "check": beside_sources(posts[_OLD_POST], "against")
        | {"rules": rules, "roster": demo.roster, "codenames": demo.codenames},
        "reuse": beside_sources(posts[_COPIED], "sources"),
        "metre": {"text": posts[_POEM].text.partition("\n")[2].lstrip()},
        "style": {
            "threads": [{"text": demo.check_in_thread}],
            "entries": [{"text": post.text} for post in demo.posts],
            "round": demo.round,
            "rules": _WITH_A_LONE_KNIGHT,
        },
        "game": _vote(demo),
    }


def _vote(demo: Demo) -> dict[str, object]:
    closes = f"{demo.vote_closes:%Y-%m-%dT%H:%M:%S}"
    return {"text": demo.vote_thread, "closes": closes, "seats": demo.seats, "votes_each": demo.votes_each}


def play_until_the_vote(path: Path) -> None:
    demo = load_demo()
    game = create_game(path, title="演示局", rules=demo.rules, suffix=demo.suffix, codenames=demo.codenames)
    archive = [Source(author=old.author, title=old.title, text=old.text) for old in demo.archive]
    import_roster(game, "\n".join(demo.roster).encode())
    import_check_ins(game, demo.check_in_thread, against=archive)
    sent = [
        submit(game, p.text, sender=p.writer, received=p.arrived, against=archive).post for p in demo.posts
    ]
    expelled = [post.sender for post in sent if post.sender and post.history[-1].penalty == "out"]
    targets = (post.ruling.post.target for post in sent if post.status == "pass")
    mark_out(game, expelled, "penalty")
    mark_out(game, [target for target in targets if target and target not in expelled], "killed")

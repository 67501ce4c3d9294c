"""What the demo types into each form of the page."""

from textkit.demo.data import DemoPost, load_demo
from textkit.referee.rules.load import load_rules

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
    }

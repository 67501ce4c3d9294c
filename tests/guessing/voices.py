"""The demo's model-written texts, cut and recombined."""

from textkit.demo.data import load_demo
from textkit.referee.post.parser import parse_post

DEMO = load_demo()
BODIES = {post.writer: parse_post(post.text).body for post in DEMO.posts}
FOUR = {alias: DEMO.known[alias] for alias in ("梅子黄", "惊堂木", "冷杉", "麦秸垛")}


def halves(writer):
    paragraphs = [line for line in BODIES[writer].splitlines() if line.strip()]
    middle = len(paragraphs) // 2
    return "\n".join(paragraphs[:middle]), "\n".join(paragraphs[middle:])


def posted(body, codename, kind="杀帖", target=None, round="二"):
    return f"【第{round}轮{kind}】代号：{codename}" + (f"　杀：{target}FY" if target else "") + f"\n\n{body}"


def chance(hand, alias):
    return next(one.probability for one in hand.attribution.ranking if one.author == alias)


def ranked(hand):
    return [one.author for one in hand.attribution.ranking]


def codes(result):
    return [notice.code for notice in result.notices]

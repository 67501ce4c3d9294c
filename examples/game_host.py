"""A game host in Python: it keeps a game from check-in to reveal, and plays out the kills itself.

fengyun demo --save demo
python examples/game_host.py demo
"""

import sys
import tempfile
import tomllib
from pathlib import Path
from typing import Any

import textkit


def check_in(game: textkit.Game, folder: Path, facts: dict[str, Any]) -> None:
    game.roster(facts["roster"])

    # A host has its forum's floors as data. A saved page, through `textkit.read`, would do as well.
    def floors(file: str) -> list[textkit.Floor]:
        return [
            textkit.Floor(author=alias, text=textkit.read(folder / "known" / alias / file).text)
            for alias in facts["roster"]
        ]

    print(f"{len(game.check_in(floors('报到帖.txt')).rows)} 人报到")
    game.import_thread(floors("闲帖.txt"))


def play_round(game: textkit.Game, folder: Path, facts: dict[str, Any]) -> None:
    round = facts["round"]
    for post in facts["posts"]:
        text = textkit.read(folder / "posts" / post["file"])
        kept = game.submit(text, sender=post["writer"], received=post["arrived"]).post
        # The game only rules. What a kill does, with its bombs and mirrors, is the host's to decide.
        if kept.status == "pass" and kept.ruling.post.target:
            game.out([kept.ruling.post.target], "killed", round=round)
        elif kept.history[-1].penalty == "out":
            game.out([post["writer"]], "penalty", round=round)
    # A kept post names its sender. Only the forum text is fit for the players' eyes.
    print(textkit.forum_text(game.publish(round)))
    game.who(round)

    count = game.votes(textkit.read(folder / "votes.txt"), round=round, record=True, **facts["vote"])
    print(count.tally.summary)


def play(path: Path, folder: Path, library: textkit.Library) -> None:
    facts = tomllib.loads((folder / "game.toml").read_text(encoding="utf-8"))
    game = textkit.Game.new(
        path,
        rules=folder / "rules.toml",
        referees=[facts["referee"]],
        codenames=[post["codename"] for post in facts["posts"]],
        library=library,
    )
    check_in(game, folder, facts)
    play_round(game, folder, facts)
    print("在场：" + "、".join(sorted(player.alias for player in game.status().players if not player.exit)))
    for score in game.reveal().scores:
        print(f"{score.codename}是{score.writer}，文风猜的是{score.guessed}")
    print(f"入库 {game.archive(library).added} 篇")


def main(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch, textkit.Library(Path(scratch) / "library") as library:
        library.add(
            textkit.Source(author=path.parent.name, title=path.stem, text=textkit.read(path).text)
            for path in sorted(folder.glob("archive/*/*.txt"))
        )
        play(Path(scratch) / "game.fy", folder, library)


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]))
    except textkit.TextkitError as error:
        sys.exit(f"{error.code}: {error.message} {error.hint}")

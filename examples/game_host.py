"""A game host in Python: it rules on a night's posts and plays out the kills itself.

fengyun demo --save demo
python examples/game_host.py demo
"""

import sys
import tempfile
import tomllib
from pathlib import Path

import textkit


def play_night(folder: Path, library: textkit.Library) -> None:
    game = tomllib.loads((folder / "game.toml").read_text(encoding="utf-8"))
    known = {
        player.name: [textkit.read(path).text for path in sorted(player.iterdir())]
        for player in sorted((folder / "known").iterdir())
    }
    codenames = [post["codename"] for post in game["posts"]]
    lineup = textkit.Lineup(known, ignore=codenames)
    out: list[str] = []
    for post in game["posts"]:
        ruling = textkit.judge(
            textkit.read(folder / "posts" / post["file"]),
            rules=folder / "rules.toml",
            author=post["writer"],
            library=library,
            roster=list(known),
            codenames=codenames,
        )
        # Only the heading, summary, public_message, evidence and remedy are fit for the players' eyes.
        print(ruling.heading, ruling.summary)
        for finding in ruling.findings:
            if finding.status in ("fail", "review"):
                print(f"  {finding.public_message}。{finding.remedy}")
        suspect = lineup.attribute(ruling.post.body).ranking[0]
        print(f"  文风最像 {suspect.author}（{min(suspect.probability, 0.99):.0%}）")

        if ruling.status == "pass" and ruling.post.target:
            out.append(ruling.post.target)
        elif any(finding.penalty == "out" for finding in ruling.findings):
            out.append(post["writer"])
    print("今夜出局：" + "、".join(sorted(set(out))))


def main(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch, textkit.Library(Path(scratch) / "library") as library:
        library.add(
            textkit.Source(author=path.parent.name, title=path.stem, text=textkit.read(path).text)
            for path in sorted(folder.glob("archive/*/*.txt"))
        )
        play_night(folder, library)


if __name__ == "__main__":
    try:
        main(Path(sys.argv[1]))
    except textkit.TextkitError as error:
        sys.exit(f"{error.code}: {error.message} {error.hint}")

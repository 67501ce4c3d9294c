"""One post against 54 players from a cold start, beside a character n-gram SVM; then further posts.

python -m benchmarks.style [WORKS.jsonl]

WORKS has a prose `text` on each line. Without it the texts are words drawn from jieba's dictionary.
"""

import json
import random
import re
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from importlib.metadata import distribution
from itertools import accumulate, islice
from pathlib import Path
from statistics import median

import textkit
from benchmarks.measure import Figure, cpu_seconds, process_cost, report

PLAYERS, PIECES, PIECE_HAN, POSTS, POST_HAN = 54, 5, 1000, 12, 800
RUNS = 2
_READ = "import json, sys; known, posts = json.load(open(sys.argv[1], encoding='utf-8'))\n"
_OURS = "import textkit; print(textkit.Lineup(known).attribute(posts[0]).ranking[0])"
_SVM = """
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
authors, pieces = zip(*((author, piece) for author, own in known.items() for piece in own))
vectors = TfidfVectorizer(analyzer="char", ngram_range=(1, 3), sublinear_tf=True)
svm = LinearSVC(class_weight="balanced", dual=True, tol=1e-2, random_state=0)
print(make_pipeline(vectors, svm).fit(pieces, authors).predict(posts[:1]))
"""


def drawn_text() -> str:
    dictionary = Path(str(distribution("jieba").locate_file("jieba/dict.txt")))
    fields, chance = dictionary.read_text(encoding="utf-8").split(), random.Random(0)
    words = chance.choices(fields[::3], cum_weights=list(accumulate(map(int, fields[1::3]))), k=200_000)
    marks = chance.choices(["", "，", "。", "？", "。\n"], [160, 22, 8, 1, 3], k=len(words))
    return "".join(word + mark for word, mark in zip(words, marks, strict=True))


def stretches(text: str, han: int) -> Iterator[str]:
    return (match[0] for match in re.finditer(rf"(?:[^一-鿿]*[一-鿿]){{{han}}}", text))


def main() -> None:
    if sys.argv[1:]:
        lines = Path(sys.argv[1]).read_text(encoding="utf-8").splitlines()
        text = "\n".join(json.loads(line)["text"] for line in lines)
    else:
        text = drawn_text()
    pieces = stretches(text, PIECE_HAN)
    known = {f"玩家{number}": list(islice(pieces, PIECES)) for number in range(PLAYERS)}
    posts = [next(stretches(piece, POST_HAN)) for piece in islice(pieces, POSTS)]

    with tempfile.TemporaryDirectory() as folder:
        game = Path(folder, "game.json")
        game.write_text(json.dumps([known, posts]), encoding="utf-8")
        commands = [[sys.executable, "-c", _READ + code, str(game)] for code in (_OURS, _SVM)]
        costs = [process_cost(command) for command in commands * RUNS]
    if any(cost.status for cost in costs):
        raise SystemExit("a run failed")
    ours, svm = (min(costs[n::2], key=lambda cost: cost.cpu_seconds) for n in range(2))

    lineup = textkit.Lineup(known)
    lineup.attribute(posts[0])
    further = [1000 * cpu_seconds(partial(lineup.attribute, post)) for post in posts[1:]]
    report(
        [
            Figure("SVM from a cold start, CPU seconds", svm.cpu_seconds),
            Figure("Lineup from a cold start, CPU seconds", ours.cpu_seconds, at_most=svm.cpu_seconds / 2),
            Figure("SVM, peak MB", svm.peak_megabytes),
            Figure("Lineup, peak MB", ours.peak_megabytes, at_most=300),
            Figure("a further post, median CPU ms", median(further)),
            Figure("a further post, most CPU ms", max(further), at_most=100),
        ]
    )


if __name__ == "__main__":
    main()

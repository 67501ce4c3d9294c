"""Build models/style/prose_or_verse.npz: python -m tools.build_style_genres DATA_FOLDER

A logistic model over characters, for texts that have the shape of free verse: forum prose or a poem?
"""

import random
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from textkit.style.features.genre import CODES, PROSE_OR_VERSE, wording_of
from textkit.style.features.stored import FOLDER, store_arrays
from textkit.text.genre import weigh_genre
from tools.style.corpus import FEWEST_WRITERS, read_rows

_CHAT_EACH = 25


def _looks_like_verse(text: str) -> bool:
    call = weigh_genre(text)
    return "free_verse" in (call.genre, call.rival)


def main() -> None:
    data, rng = Path(sys.argv[1]), random.Random(0)
    texts = [(row["author"], row["text"], False) for row in read_rows(data / "verse.train.jsonl")]
    texts += [(row["author"], row["text"], True) for row in read_rows(data / "prose.train.jsonl")]
    for row in read_rows(data / "forum.train.jsonl"):
        own = [piece["text"] for piece in row["pieces"]] + row["chat"][:_CHAT_EACH]
        texts += [(row["author"], text, True) for text in own]
    texts += [(who, text[: rng.randint(40, 400)], prose) for who, text, prose in texts if len(text) > 100]
    authors, kept, is_prose = zip(*(each for each in texts if _looks_like_verse(each[1])), strict=True)
    rows = [wording_of(text) for text in kept]
    users = defaultdict(set)
    for author, (codes, _) in zip(authors, rows, strict=True):
        for code in codes.tolist():
            users[code].add(author)
    common = np.array(sorted(code for code, own in users.items() if len(own) >= 4 * FEWEST_WRITERS))
    bounds = np.cumsum([0, *(len(codes) for codes, _ in rows)]).astype(np.int32)
    codes, values = map(np.concatenate, zip(*rows, strict=True))
    table = csr_array((values, codes.astype(np.int32), bounds), (len(rows), CODES))[:, common]
    model, truth = LogisticRegression(C=2, class_weight="balanced", max_iter=500), np.array(is_prose)
    odds = cross_val_predict(
        model, table, truth, groups=authors, cv=GroupKFold(3), method="decision_function"
    )
    print(f"on writers left out, {(odds[truth] < 0).mean():.1%} of prose is taken for verse", end=", ")
    print(f"and {(odds[~truth] > 0).mean():.1%} of verse for prose")
    model.fit(table, truth)
    weights = np.zeros(CODES, np.float32)
    weights[common] = model.coef_[0]
    store_arrays(FOLDER, PROSE_OR_VERSE, {"weights": weights, "bias": np.array(model.intercept_[0])})


if __name__ == "__main__":
    main()

"""Build tools/style/themes.npz: which characters keep company in Tang and Song poems.

These are the principal components of the characters of poem-sized stretches, from chinese-poetry (MIT).
"""

from collections import defaultdict

import numpy as np
from scipy.sparse import csr_array, diags_array
from sklearn.decomposition import PCA

from textkit.style.features.views import Floats
from textkit.text.fold import fold
from textkit.text.han import han_only
from tools.poetry_corpus import SONG_CI, poems
from tools.style.corpus import THEMES

# A fifth of the 诗, so that they do not drown the 词.
FILES = rf"quantangshi/poet\.(tang|song)\.\d*[05]000|{SONG_CI}"
MOST_OF_A_POET, STRETCH, CHARACTERS, COMPONENTS = 17_000, 60, 3500, 32


def main() -> None:
    works = defaultdict(list)
    for poem in poems(FILES):
        works[poem["author"]].append(poem["text"])
    texts = [han_only(fold("".join(own)))[:MOST_OF_A_POET] for own in works.values()]
    whole = "".join(text[: len(text) // STRETCH * STRETCH] for text in texts)
    codes, columns = np.unique(np.frombuffer(whole.encode("utf-32-le"), np.uint32), return_inverse=True)
    kept = np.sort(np.argsort(-np.bincount(columns), kind="stable")[:CHARACTERS])
    cells = (np.arange(len(columns)) // STRETCH, columns)
    strengths = csr_array((np.ones(len(columns), np.float32), cells))[:, kept].sqrt()
    usual: Floats = strengths.mean(axis=0)
    scales = (usual + 0.1 * usual.mean()) ** -0.5
    model = PCA(COMPONENTS, svd_solver="arpack", random_state=0).fit(strengths @ diags_array(scales))
    themes = (model.components_ * scales * np.sqrt(STRETCH)).T
    np.savez_compressed(THEMES, codes=codes[kept].astype(np.int64), themes=themes.astype(np.float16))


if __name__ == "__main__":
    main()

"""From a kernel's products to scores that set each player against the rest of the line-up."""

import numpy as np

from textkit.style.features.views import Mask
from textkit.style.scoring.odds import Doubles

_TINY = 1e-9


def standardised(rows: Doubles) -> Doubles:
    """Each row in its own deviations from its own mean."""
    centred = rows - rows.mean(axis=1, keepdims=True)
    return np.asarray(centred / np.sqrt((centred**2).mean(axis=1, keepdims=True) + _TINY))


class Contrast:
    """Kernel ridge within the line-up, so that what players share, such as a subject, counts for little.

    `gram` holds the products of every two players, of whom only those `present` have text. `slack` keeps a
    mean player who is near nothing, as in a centred space, from being taken out of a post many times over.
    """

    def __init__(self, gram: Doubles, present: Mask, ridge: float, slack: float = _TINY) -> None:
        self._present, self._count = present.astype(float), max(int(present.sum()), 1)
        self._scale = self._present / np.sqrt(np.diag(gram) + _TINY)
        sizes = np.log(np.diag(gram) + _TINY)
        gram = gram * self._scale * self._scale[:, None]
        self._to_mean = gram.sum(axis=0) / self._count
        self._mean_square = self._to_mean.sum() / self._count + slack
        centred = self._centred(self._centred(gram).T)
        inverse = np.linalg.inv(centred + ridge * np.eye(len(gram)))
        self._solver = inverse / np.sqrt(np.diag(inverse))
        # A player who is like everyone is like any post.
        self.typicality = standardised(np.array([self._to_mean, sizes, np.diag(self._solver)]))

    def _centred(self, rows: Doubles) -> Doubles:
        return np.asarray((rows - rows.sum(axis=-1, keepdims=True) / self._count) * self._present)

    def scores(self, products: Doubles, own: float) -> Doubles:
        """Rows: ridge and centred cosine in the line-up's deviations, the same as they are, plain cosine."""
        cosines = products * self._scale / np.sqrt(own + _TINY)
        centred = self._centred(cosines - cosines.sum() / self._count / self._mean_square * self._to_mean)
        both = np.array([centred @ self._solver, centred])
        spread = np.sqrt((both**2).sum(axis=1, keepdims=True) / self._count + _TINY)
        return np.vstack([both / spread, both, cosines])

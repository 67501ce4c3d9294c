"""How a night's best guess follows from the last night's: the constants of textkit/guessing/advice.py.

It needs writers whom the scorers have not seen. On those they have, nearly every guess is certain.
"""

import random
from collections.abc import Sequence

import numpy as np
from scipy.special import logit

from textkit.guessing.advice import SUREST, Turn
from textkit.style.features.views import Level
from textkit.style.scoring.caution import Caution
from textkit.style.scoring.fusion import Fusion
from textkit.style.scoring.odds import Doubles, jointly
from textkit.style.scoring.panel import Panel, Scorers
from tools.style.caution import stated
from tools.style.corpus import Writer, count
from tools.style.games import POST_HAN, Table, gather

_NIGHTS, _GAMES, _DRAWS = Turn.last_round, 8, 10
_PLAYERS, _KILLERS = 36, (3, 5, 8)
# The check-in, and what a player has said in all by the last night.
_CHECK_IN_HAN, _CHAT_HAN = 300, (0, 500, 1000, 2000, 5000)


def _play(
    table: Table, kind: str, scorers: Scorers, fusion: Fusion, caution: Caution, rng: random.Random
) -> list[Doubles]:
    """Each night's chances. A night brings every codename another post, and every player more chat."""
    hands, told, size = [], table.story_shares(kind), POST_HAN["prose"]
    for writer in table.circle(kind, _PLAYERS):
        works, talk = table.sources(writer, crossed=False)
        check_in = gather(works, _CHECK_IN_HAN, size, rng)[:1]
        posts = [gather([work], size, size, rng)[0] for work in works[:_NIGHTS]]
        hands.append((*table.retold([posts, check_in], told), gather(talk, rng.choice(_CHAT_HAN), 5000, rng)))
    nights = []
    for night in range(1, _NIGHTS + 1):
        known = [[*own, *(c._replace(han=c.han * night // _NIGHTS) for c in chat)] for _, own, chat in hands]
        panel = Panel(scorers, [count(own, "prose") for own in known], Level.MARKS)
        pooled = [count(posts[:night], "prose") for posts, _, _ in hands]
        nights.append(
            np.array([stated(fusion.log_ratios(panel.read(own)), own.han, caution) for own in pooled])
        )
    return nights


def print_next_night(
    halves: Sequence[tuple[Sequence[Writer], Scorers]], fusion: Fusion, caution: Caution, seed: int
) -> None:
    rng, best = random.Random(seed), []
    for unseen, scorers in halves:
        table = Table([writer for writer in unseen if len(writer.works) > _NIGHTS], "prose", rng)
        for kind in ("close", "retold") * (_GAMES // 2):
            nights = _play(table, kind, scorers, fusion, caution, rng)
            for killers in (rng.sample(range(len(nights[0])), size) for size in _KILLERS * _DRAWS):
                best.append([min(jointly(odds[killers])[:, :-1].max(), SUREST) for odds in nights])
    before, after = logit(np.array(best))[:, :-1].ravel(), logit(np.array(best))[:, 1:].ravel()
    slope, intercept = np.polyfit(before, after, 1)
    print(f"_NEXT_NIGHT = ({intercept:.2f}, {slope:.2f}, {np.std(after - intercept - slope * before):.2f})")

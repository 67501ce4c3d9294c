"""Fitting the odds, on games among writers whom the scorers have not seen."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn

from textkit.style.features.counts import Counts
from textkit.style.features.sample import Sample
from textkit.style.features.views import Level
from textkit.style.scoring.fusion import Fusion, Network, Reading
from textkit.style.scoring.panel import Panel, Scorers
from textkit.text.han import han_only
from tools.style.corpus import count
from tools.style.games import Game

_LEVELS = {Level.MARKS: 14, Level.PAUSES: 4, Level.WORDS: 2}


@dataclass(frozen=True, eq=False)
class Trials:
    """The posts of one line-up: `scores` by post, player and score, and `settings` likewise."""

    kind: str
    amounts: str
    on_forum: bool
    level: Level
    scores: Tensor
    settings: Tensor
    writers: Tensor
    han: Sequence[int]

    def readings(self) -> Iterator[Reading]:
        return map(Reading, self.scores.double().numpy(), self.settings.double().numpy())


def read_posts(
    game: Game,
    scorers: Scorers,
    level: Level,
    known: Sequence[Counts],
    posts: Sequence[Counts],
    writers: Sequence[int],
) -> Trials:
    readings = zip(*map(Panel(scorers, known, level).read, posts), strict=True)
    scores, settings = (torch.tensor(np.array(each), dtype=torch.float32) for each in readings)
    on_forum = scorers.registers.on_forum(known)
    sizes = [post.han for post in posts]
    return Trials(game.kind, game.amounts, on_forum, level, scores, settings, torch.tensor(writers), sizes)


def play(game: Game, scorers: Scorers, rng: random.Random) -> Iterator[Trials]:
    """The whole line-up, and small ones drawn from it, which face as many posts by strangers as their own."""
    track, (level,) = scorers.track, rng.choices(list(_LEVELS), list(_LEVELS.values()))
    known = [count(own, track) for own in game.known]
    posts: list[Counts] = [
        Sample.of([han_only("".join(s.text for s in own))], track)
        if level == Level.WORDS
        else count(own, track)
        for own in game.posts
    ]
    line_ups: list[tuple[Sequence[int], Sequence[int]]] = [(range(len(known)), range(len(posts)))]
    for size in (1, 1, 1, 2, rng.choice([3, 4, 5, 6, 8, 11])):
        seats = rng.sample(range(len(known)), min(size + min(size, 2), len(known)))
        line_ups.append((seats[:size], seats))
    for players, writers in line_ups:
        truth = [players.index(seat) if seat in players else -1 for seat in writers]
        yield read_posts(
            game, scorers, level, [known[n] for n in players], [posts[n] for n in writers], truth
        )


class _Network(nn.Module):
    def __init__(self, inputs: int, hidden: int, outputs: int) -> None:
        super().__init__()
        self.inner = nn.Parameter(0.5 * torch.randn(inputs + 1, hidden))
        self.outer = nn.Parameter(torch.zeros(inputs + hidden + 1, outputs))

    def forward(self, inputs: Tensor) -> Tensor:
        hidden = torch.tanh(inputs @ self.inner[:-1] + self.inner[-1])
        return torch.cat([inputs, hidden], -1) @ self.outer[:-1] + self.outer[-1]


@dataclass(frozen=True, eq=False)
class _Batch:
    """Line-ups of one size together. `absent` is the share of each one's posts that no player wrote."""

    scores: Tensor
    settings: Tensor
    writers: Tensor
    absent: Tensor

    @classmethod
    def of(cls, trials: Sequence[Trials]) -> "_Batch":
        absent = [(each.writers < 0).float().mean().expand(len(each.writers)) for each in trials]
        parts = zip(*((each.scores, each.settings, each.writers) for each in trials), strict=True)
        scores, settings, writers = map(torch.cat, parts)
        return cls(scores, settings, writers, torch.cat(absent).clamp(0.02, 0.98))


_STEPS, _RATE, _SHARE_IN_STEP = 900, 0.01, 0.03
_GATE_PENALTY, _LINK_PENALTY = 40, 2


def fit_fusion(trials: Sequence[Trials], seed: int) -> Fusion:
    """By log loss, with "none of them" as one more answer, so that the ratios are against a stranger."""
    torch.manual_seed(seed)
    sizes = sorted({each.scores.shape[1] for each in trials})
    batches = [_Batch.of([each for each in trials if each.scores.shape[1] == size]) for size in sizes]
    spreads = torch.cat([batch.scores.flatten(0, 1) for batch in batches]).square().mean(0).sqrt() + 1e-3
    units = torch.cat([0.3 / spreads, torch.ones(1)])
    terms, posts = trials[0].settings.shape[-1], sum(len(batch.writers) for batch in batches)
    gates, link = _Network(terms, 8, len(units)), _Network(terms + 3, 6, 3)
    with torch.no_grad():
        link.outer[-1, 2] = -3
    optimiser = torch.optim.Adam([*gates.parameters(), *link.parameters()], _RATE)
    for step in range(_STEPS):
        optimiser.param_groups[0]["lr"] = _RATE * min(1, 2 * (1 - step / _STEPS))
        loss = (
            _GATE_PENALTY * gates.outer[:-1].square().sum() + _LINK_PENALTY * link.outer[:-1].square().sum()
        )
        for batch in batches:
            rows = torch.randint(len(batch.writers), (int(_SHARE_IN_STEP * len(batch.writers)) + 1,))
            settings, absent = batch.settings[rows], batch.absent[rows, None]
            # The same as `Fusion.log_ratios`, for many posts at once.
            weights = gates(settings) * units
            merits = (weights[..., :-1] * batch.scores[rows]).sum(-1) + weights[..., -1]
            leads = merits - merits.mean(1, keepdim=True)
            outline = [merits.mean(1), (leads.square().mean(1) + 1e-9).sqrt(), leads.amax(1) / 2]
            context = torch.cat([settings.mean(1), torch.tanh(torch.stack(outline, 1) / 3)], 1)
            sharpness, shift, floor = link(context).T[..., None]
            recognised = sharpness.exp() * leads + 4 * context[:, terms, None] + shift
            ratios = torch.logaddexp(recognised, nn.functional.logsigmoid(floor))
            logits = torch.cat([absent.log(), ratios + ((1 - absent) / leads.shape[1]).log()], 1)
            loss = loss + nn.functional.cross_entropy(logits, batch.writers[rows] + 1) * len(batch.writers)
        optimiser.zero_grad()
        (loss / posts).backward()
        optimiser.step()
    return Fusion(
        Network(gates.inner.detach().numpy(), (gates.outer * units).detach().numpy()),
        Network(link.inner.detach().numpy(), link.outer.detach().numpy()),
    )

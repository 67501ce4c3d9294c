"""Learning what each class of feature, and each choice, is worth: by playing mock games."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.sparse import csr_array
from torch import Tensor, nn

from textkit.style.features.counts import Counts
from textkit.style.features.views import Floats, Ints, Level, View, locate
from textkit.style.scoring.choices import CHOICES, IS_FORM, STEADINESS, ChoiceScorer
from textkit.style.scoring.sparse import (
    CELLS,
    CLASSES,
    HEAD_REGISTERS,
    HEADS,
    MOST_PAIRED,
    RIDGE,
    FeatureWeights,
    Postings,
    band_terms,
    strengths,
)

_HIDDEN, _RATE = 32, 0.012
_TERMS = len(band_terms(2, 1))


@dataclass(frozen=True, eq=False)
class Lesson:
    """One game, laid out so that its products are linear in the weights of the cells.

    The texts are the players' and then the posts. For each head, `paired` turns the weights into products of
    a text and a player, and last into the posts' own; features with many users are in `common` instead.
    """

    paired: list["csr_array[np.float32]"]
    common: Tensor
    common_posts: Tensor
    common_cells: Tensor
    terms: Tensor
    known_han: Tensor
    post_han: Tensor
    choices: Tensor
    writers: Tensor

    @classmethod
    def of(
        cls,
        model: FeatureWeights,
        usual: Floats,
        known: Sequence[Counts],
        posts: Sequence[Counts],
        writers: Sequence[int],
    ) -> "Lesson":
        postings, size = Postings(known, Level.MARKS), len(known)
        cells, owners = model.cells(postings.keys, postings.users), postings.owners.astype(np.int32)
        common = np.flatnonzero(postings.users > MOST_PAIRED)
        parts: list[tuple[Ints, Ints, NDArray[np.floating]]] = []
        for users in range(1, MOST_PAIRED + 1):
            features, firsts, seconds = postings.pairs(users)
            columns, firsts, seconds = (
                np.repeat(cells[features], firsts.shape[1]),
                firsts.ravel(),
                seconds.ravel(),
            )
            parts.append(
                (
                    owners[firsts] * size + owners[seconds],
                    columns,
                    postings.values[:, firsts] * postings.values[:, seconds],
                )
            )
        common_posts = np.zeros((HEADS, len(posts), len(common)), np.float16)
        for number, post in enumerate(posts):
            keys, values = strengths(post, Level.MARKS)
            found, features = locate(keys, postings.keys)
            rare = postings.users[features] <= MOST_PAIRED
            common_posts[:, number, np.searchsorted(common, features[~rare])] = values[:, found[~rare]]
            entries, which = postings.entries(features[rare])
            parts.append(
                (
                    (size + number) * size + owners[entries],
                    cells[features[rare]][which],
                    postings.values[:, entries] * values[:, found[rare][which]],
                )
            )
        rows, columns, products = (np.concatenate(each, axis=-1) for each in zip(*parts, strict=True))
        rows, columns, shape = (
            rows.astype(np.int32),
            columns.astype(np.int32),
            ((size + len(posts)) * size, CELLS),
        )
        scorer = ChoiceScorer(usual, known)
        return cls(
            paired=[_unsorted(own[own > 0], rows[own > 0], columns[own > 0], shape) for own in products],
            common=torch.from_numpy(postings.rows(common)).half(),
            common_posts=torch.from_numpy(common_posts),
            common_cells=torch.from_numpy(cells[common]),
            terms=torch.from_numpy(band_terms(size, postings.han)),
            known_han=torch.tensor([[t.han, t.han - t.chat_han, t.chat_han] for t in known]).T.float(),
            post_han=torch.tensor([post.han for post in posts]).float(),
            choices=torch.from_numpy(np.stack([scorer.scores(post) for post in posts])).half(),
            writers=torch.tensor(writers),
        )


def _unsorted(values: Floats, rows: Ints, columns: Ints, shape: tuple[int, int]) -> "csr_array[np.float32]":
    """Repeats stay as they are: summing them would take longer than it saves."""
    order = np.argsort(rows.astype(np.uint16), kind="stable")
    bounds = np.append(0, np.cumsum(np.bincount(rows, minlength=shape[0]))).astype(np.int32)
    return csr_array((values[order], columns[order], bounds), shape)


class _Network(nn.Module):
    def __init__(self, centres: Floats, hidden: int) -> None:
        super().__init__()
        self.centres = torch.from_numpy(centres)
        self.known = (torch.arange(CLASSES) > 0).float()[:, None]
        self.traits, self.views = (
            nn.Linear(centres.shape[-1], hidden),
            nn.Parameter(0.2 * torch.randn(len(View) + 1, 1, hidden)),
        )
        self.rare = nn.Parameter(torch.zeros(hidden))
        self.shared, self.own = nn.Linear(hidden, _TERMS), nn.Linear(hidden, HEADS * _TERMS)
        self.by_view = nn.Parameter(torch.zeros(len(View) + 1, 1, 1, 1))
        for layer in (self.shared, self.own):
            nn.init.zeros_(layer.weight)
            nn.init.zeros_(layer.bias)
        self.gates = nn.Sequential(nn.Linear(4, 16), nn.Tanh(), nn.Linear(16, 2 * HEADS + 2))
        self.choices = nn.Parameter(torch.zeros(len(STEADINESS), CHOICES))
        self.choice_kinds = nn.Parameter(torch.zeros(len(STEADINESS), 2))

    def slopes(self) -> Tensor:
        traits = self.traits(self.centres + torch.eye(self.centres.shape[-1])[0] * 2)
        hidden = nn.functional.silu(traits * self.known * 0.5 + self.rare * (1 - self.known) + self.views)
        slopes = self.shared(hidden)[:, :, None] + 0.4 * self.own(hidden).unflatten(-1, (HEADS, _TERMS))
        slopes = 0.4 * slopes + self.by_view * torch.eye(_TERMS)[0] - 0.6 * torch.eye(_TERMS)[1]
        return slopes.flatten(0, 1).transpose(0, 1)

    def choice_weights(self) -> Tensor:
        return 0.1 * torch.exp(self.choices + self.choice_kinds[:, torch.from_numpy(IS_FORM).long()])

    def logits(self, lesson: Lesson, products: Tensor) -> Tensor:
        """As `scoring.contrast` does it, for all heads and posts at once."""
        size = products.shape[-1]
        gram, cross = products[:, :size], products[:, size:]
        has = (lesson.known_han[list(HEAD_REGISTERS)] > 0).float()
        scale = has * (gram.diagonal(dim1=1, dim2=2) + 1e-6).rsqrt()
        gram, cross = gram * scale[:, None] * scale[:, :, None], cross * scale[:, None]
        centring = torch.diag_embed(has) - has[:, None] * has[:, :, None] / has.sum(1).clamp(1)[:, None, None]
        inverse = torch.linalg.inv(centring @ gram @ centring + RIDGE * torch.eye(size))
        # The post's length is not kept, so its cosine with the mean player sets its scale.
        mean = has[:, None] / has.sum(1).clamp(1)[:, None, None]
        likeness = (cross * mean).sum(-1, keepdim=True) / ((mean @ gram) * mean).sum(-1, keepdim=True).clamp(
            1e-6
        )
        centred = (cross - likeness * (mean @ gram)) @ centring
        ridge = centred @ inverse * inverse.diagonal(dim1=1, dim2=2).rsqrt()[:, None]
        scores = torch.cat([ridge, centred])
        scores = (
            scores
            * (
                (scores**2 * has.repeat(2, 1)[:, None]).sum(-1, keepdim=True)
                / has.sum(1).clamp(1).repeat(2)[:, None, None]
                + 1e-9
            ).rsqrt()
        )
        choices = torch.einsum("psnc,sc->pn", lesson.choices.float(), self.choice_weights())
        amounts = torch.log((lesson.known_han + 50) / 800).T.expand(len(lesson.post_han), -1, -1)
        post = torch.log(lesson.post_han / 500)[:, None, None].expand(-1, size, 1)
        gates = self.gates(torch.cat([amounts, post], -1) / 2).permute(2, 0, 1)
        return ((0.3 * gates[:-2] + 0.25) * scores).sum(0) + (1 + 0.3 * gates[-2]) * choices + gates[-1]

    def loss(self, lesson: Lesson, *, learn: bool) -> tuple[float, float]:
        weights = torch.exp(self.slopes() @ lesson.terms).flatten(1)
        plain, size = weights.detach().numpy(), lesson.common.shape[1]
        paired = torch.from_numpy(
            np.stack([m @ w for m, w in zip(lesson.paired, plain, strict=True)])
        ).requires_grad_()
        square = paired.unflatten(1, (-1, size))
        square = torch.cat([square[:, :size] + square[:, :size].triu(1).mT, square[:, size:]], 1)
        known = lesson.common.float()
        texts = torch.cat([known, lesson.common_posts.float()], 1)
        logits = self.logits(lesson, square + texts @ (known * weights[:, None, lesson.common_cells]).mT)
        loss = nn.functional.cross_entropy(logits, lesson.writers, ignore_index=-1, label_smoothing=0.02)
        if learn:
            loss.backward(retain_graph=True)
            assert paired.grad is not None
            back = [g @ m for m, g in zip(lesson.paired, paired.grad.numpy(), strict=True)]
            weights.backward(torch.from_numpy(np.stack(back)))
        return loss.item(), (logits.argmax(1) == lesson.writers)[lesson.writers >= 0].float().mean().item()


def learn(lessons: Sequence[Lesson], centres: Floats, steps: int, seed: int) -> tuple[Floats, Floats]:
    """The slopes of the features' log-weights, and the weights of the choices."""
    torch.manual_seed(seed)
    network, rng = _Network(centres, _HIDDEN), random.Random(seed)
    optimiser = torch.optim.AdamW(network.parameters(), _RATE, (0.9, 0.98), weight_decay=0.05)
    order = [
        lesson for _ in range(steps // len(lessons) + 1) for lesson in rng.sample(list(lessons), len(lessons))
    ]
    for step, lesson in enumerate(order[:steps]):
        optimiser.param_groups[0]["lr"] = _RATE * min(1, (step + 1) / 20, 1.5 * (1 - step / steps))
        optimiser.zero_grad()
        network.loss(lesson, learn=True)
        (0.002 * network.choices.square().sum()).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimiser.step()
    return network.slopes().detach().numpy().copy(), network.choice_weights().detach().numpy()

"""The reader's network in PyTorch, for fitting. `kg.text.english.reader.network` runs it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from kg.documents.parsing.english.reader import features
from kg.documents.parsing.english.reader.network import LAYERS, SCORES, WORD_SCALE, WORD_VECTORS
from kg.lexicon.bert import EPSILON
from kg.lexicon.encoder import DIMENSIONS, HEADS

HIDDEN = 128
GLANCE = 64
DROPOUT = 0.1
STEP = 0.6  # to which the change of a matrix is rounded, in its standard deviations


class Model(nn.Module):  # type: ignore[misc, unused-ignore]  # PyTorch may be absent
    def __init__(self, pretrained: Mapping[str, np.ndarray]) -> None:
        super().__init__()
        self.pretrained = pretrained
        self.encoder = {name: torch.tensor(weights) for name, weights in pretrained.items()}
        tuned = tuple(f"encoder.layer.{layer}." for layer in range(LAYERS))
        self.tuned = {n: w.requires_grad_() for n, w in self.encoder.items() if n.startswith(tuned)}
        self.tags = nn.Parameter(torch.zeros(len(features.TAGS), DIMENSIONS))
        self.dependencies = nn.Parameter(torch.zeros(len(features.DEPENDENCIES), DIMENSIONS))
        self.unsaid = nn.Parameter(0.3 * torch.randn(len(features.UNSAID), 2 * DIMENSIONS))
        self.parts = nn.Linear(2 * DIMENSIONS, 5 * HIDDEN)
        self.path = nn.Parameter(0.3 * torch.randn((features.MAX_STEPS + 1) ** 2, HIDDEN))
        self.distance = nn.Parameter(0.3 * torch.randn(len(features.DISTANCES) + 1, HIDDEN))
        self.products = nn.Parameter(0.1 * torch.randn(SCORES, HIDDEN))
        self.glance_words = nn.Linear(DIMENSIONS, GLANCE)
        self.glance_tags = nn.Parameter(torch.zeros(len(features.TAGS), GLANCE))
        self.glance_dependencies = nn.Parameter(torch.zeros(len(features.DEPENDENCIES), GLANCE))
        self.glance_output = nn.Linear(GLANCE, 1)
        self.output = nn.Linear(HIDDEN, SCORES)
        self.output.bias.data = torch.tensor([-6.0, -2.0, -3.0, -1.0, -1.0])  # their rarity

    def forward(self, batch: Sequence[features.Features]) -> Tensor:
        """By sentence, kind of score, place and place."""
        pieces, syntax, own, governor, _, meeting, path, distance = map(padded, zip(*batch))  # noqa: B905
        with torch.autocast("cpu", torch.bfloat16):
            states = self._states(pieces.long(), syntax.long())
            rows = torch.arange(len(batch))[:, None]
            places = torch.cat([states[rows, own], states[rows, governor]], dim=2)
            unsaid = functional.pad(self.unsaid, (0, 0, 0, places.shape[1] - len(self.unsaid)))
            parts = self.parts(self._dropped(places + unsaid))
            first, second, met, left, right = parts.chunk(5, dim=2)
            # Rows are looked up by a product, whose gradient is much quicker than an index's.
            tables = torch.cat([self.path, self.distance]).bfloat16().expand(len(batch), -1, -1)
            table = torch.cat([tables, met], dim=1)
            chosen = torch.stack([path, len(self.path) + distance, tables.shape[1] + meeting], 3)
            choice = torch.zeros(*path.shape, table.shape[1], dtype=torch.bfloat16)
            hidden = choice.scatter_(3, chosen, 1).flatten(1, 2) @ table
            hidden = hidden.view(*path.shape, -1) + first[:, :, None] + second[:, None]
            products = (left[:, None] * self.products[:, None]) @ right[:, None].mT
            scores = self.output(hidden.relu()).permute(0, 3, 1, 2)
        return scores.float() + products.float()

    def glance(self, batch: Sequence[features.Features]) -> Tensor:
        """For each sentence, the log odds that it states a cause, from its words one by one."""
        pieces = padded([each.pieces for each in batch]).long()
        syntax, kinds = padded([each.syntax for each in batch]).long(), len(features.DEPENDENCIES)
        words = WORD_SCALE * self.encoder[WORD_VECTORS][pieces]
        hidden = self.glance_words(self._dropped(words)) + self.glance_tags[syntax // kinds]
        hidden = (hidden + self.glance_dependencies[syntax % kinds]).relu()
        return self.glance_output((hidden * (pieces != 0)[..., None]).amax(dim=1))[:, 0]

    def _states(self, pieces: Tensor, syntax: Tensor) -> Tensor:
        kinds = len(features.DEPENDENCIES)
        states = (
            self.encoder[WORD_VECTORS][pieces]
            + self.encoder["embeddings.position_embeddings.weight"][: pieces.shape[1]]
            + self.encoder["embeddings.token_type_embeddings.weight"][0]
            + functional.embedding(syntax // kinds, self.tags)
            + functional.embedding(syntax % kinds, self.dependencies)
        )
        states = self._dropped(self._norm(states, "embeddings"))
        mask = torch.where(pieces == 0, -torch.inf, 0.0)[:, None, None]
        for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
            rounded = states.bfloat16()
            parts = [
                self._linear(rounded, f"{layer}.attention.self.{part}")
                .unflatten(2, (HEADS, -1))
                .transpose(1, 2)
                for part in ("query", "key", "value")
            ]
            with torch.autocast("cpu", enabled=False):  # PyTorch's own is slower at this size
                query, key, value = (part.float() for part in parts)
                attended = (query @ key.mT / query.shape[3] ** 0.5 + mask).softmax(3) @ value
            states = self._added(attended.transpose(1, 2).flatten(2), states, f"{layer}.attention")
            inner = functional.gelu(self._linear(states, f"{layer}.intermediate.dense"))
            states = self._added(inner, states, layer)
        return states

    def _added(self, inner: Tensor, outer: Tensor, name: str) -> Tensor:
        added = self._dropped(self._linear(inner, f"{name}.output.dense"))
        return self._norm(added + outer, f"{name}.output")

    def _linear(self, states: Tensor, name: str) -> Tensor:
        return functional.linear(states, *self._pair(name))

    def _norm(self, states: Tensor, name: str) -> Tensor:
        weights = self._pair(f"{name}.LayerNorm")
        return functional.layer_norm(states, [DIMENSIONS], *weights, eps=EPSILON)

    def _pair(self, name: str) -> tuple[Tensor, Tensor]:
        return self.encoder[f"{name}.weight"], self.encoder[f"{name}.bias"]

    def _dropped(self, states: Tensor) -> Tensor:
        """The same units for all the words of a sentence, as random numbers are slow to draw."""
        return functional.dropout1d(states.mT, DROPOUT, self.training).mT

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {}
        for name, parameter in (self.tuned | dict(self.named_parameters())).items():
            weights = parameter.detach().numpy()
            if name in self.tuned and weights.ndim == 2:
                change = weights - self.pretrained[name]
                step = arrays[f"{name}.step"] = np.float32(STEP * change.std())
                arrays[name] = np.rint(change / step).clip(-127, 127).astype(np.int8)
            else:
                arrays[name] = weights.astype(np.float16)
        np.savez_compressed(path, **arrays)


def padded(arrays: Sequence[np.ndarray]) -> Tensor:
    shape = np.max([array.shape for array in arrays], axis=0)
    result = np.zeros((len(arrays), *shape), arrays[0].dtype)
    for row, array in zip(result, arrays, strict=True):
        row[tuple(map(slice, array.shape))] = array
    return torch.from_numpy(result)

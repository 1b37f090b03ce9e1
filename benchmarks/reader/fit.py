"""Fits the English reader. It needs PyTorch, and about a quarter of an hour of one core.

python -m benchmarks.reader.fit DATA WEIGHTS.npz [SOURCE…]

The sources are news, because, semeval and written; name some to leave the others out.
"""

import random
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from benchmarks.measure import shared_folder
from benchmarks.reader.examples import SOURCES, Example, examples, head, is_held_out, parsed
from benchmarks.reader.model import Model, padded
from benchmarks.reader.variants import variants
from kg.documents.parsing.english.reader import network
from kg.documents.parsing.english.reader.features import UNSAID, Features, features
from kg.lexicon import encoder

EPOCHS = 6
# How often a sentence is seen in an epoch, if it has no pair and if it has one. A variant of
# each written sentence is seen as well.
SHOWN = {"news": (0.5, 1.0), "because": (1.0, 1.5), "semeval": (0.2, 1.3), "written": (0.7, 0.8)}
BATCH_PIECES = 640
ENCODER_RATE, OTHER_RATE, WARM_UP = 2e-4, 1.5e-3, 0.06
LINK_WEIGHT = 3.0  # of a marked pair of heads, against an unmarked one
UNSURE_WEIGHT = 0.3  # of an unmarked pair in a sentence whose pairs may not all be marked
WORD_WEIGHT = 0.3  # of a word's being in a side or not
HIDDEN_SHARE, MASK_PIECE = 0.06, 103  # pieces are hidden at random, so that syntax is learned too


class Lesson(NamedTuple):
    given: Features
    targets: np.ndarray  # by kind of score, place and place
    weights: np.ndarray


def lesson(example: Example, given: Features) -> Lesson:
    size = len(given.own)
    targets, weights = np.zeros((2, network.SCORES, size, size), np.float32)
    weights[network.LINKED] = np.outer(given.may_head, given.may_head)
    if not example.complete:
        weights *= UNSURE_WEIGHT
    for pair in example.pairs:  # any other two words of the two sides would do as well
        weights[network.LINKED][np.ix_(pair.cause, pair.effect)] = 0
    for pair in example.pairs:
        heads = head(example.tree, pair.cause), head(example.tree, pair.effect)
        targets[network.LINKED][heads], weights[network.LINKED][heads] = 1, LINK_WEIGHT
        for kind, answer in ((network.PREVENTS, pair.prevents), (network.DENIES, pair.denied)):
            cells = np.ix_(pair.cause, pair.effect)
            targets[kind][cells] = bool(answer)
            weights[kind][cells] = 0.5 / (len(pair.cause) * len(pair.effect))
            weights[kind][heads] = 1
            if answer is None:
                weights[kind][cells] *= 0.1
        sides = {network.IN_CAUSE: pair.cause, network.IN_EFFECT: pair.effect}
        for (kind, side), own in zip(sides.items(), heads, strict=True):
            if own >= len(UNSAID):
                targets[kind][np.ix_(side, side)] = 1
                weights[kind, side, len(UNSAID) :] = WORD_WEIGHT / (2 * len(side))
                weights[kind, own, len(UNSAID) :] = WORD_WEIGHT
    return Lesson(given, targets, weights)


def epoch(sources: Mapping[str, list[Example]]) -> list[Example]:
    shown = []
    for source, each in sources.items():
        for example in each:
            shown += [example] * int(SHOWN[source][bool(example.pairs)] + random.random())
    return shown + parsed(variants(sources.get("written", [])))


def batches(lessons: list[Lesson]) -> list[list[Lesson]]:
    """Of sentences of about one length, in random order."""
    found: list[list[Lesson]] = [[]]
    for one in sorted(lessons, key=lambda one: len(one.given.pieces) + 3 * random.random()):
        if len(found[-1]) * len(one.given.pieces) > BATCH_PIECES:
            found.append([])
        found[-1].append(one)
    return random.sample(found, len(found))


def fit(model: Model, steps: Sequence[Sequence[Lesson]]) -> None:
    groups = [
        {"params": list(model.tuned.values()), "lr": ENCODER_RATE},
        {"params": list(model.parameters()), "lr": OTHER_RATE},
    ]
    optimizer = torch.optim.Adam(groups, betas=(0.9, 0.98), fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (WARM_UP * len(steps)), 1 - step / len(steps))
    )
    losses = []
    for step, batch in enumerate(steps, 1):
        given, targets, weights = zip(*batch, strict=True)
        scores = model([_partly_hidden(each) for each in given])
        linked = torch.tensor([float(each[network.LINKED].any()) for each in targets])
        loss = binary_cross_entropy_with_logits(
            scores, padded(targets), padded(weights), reduction="sum"
        )
        loss += binary_cross_entropy_with_logits(model.glance(given), linked, reduction="sum")
        loss.backward()
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        losses.append(loss.item() / len(batch))
        if step % 100 == 0:
            spent = time.process_time()
            print(
                f"{step} of {len(steps)}: {np.mean(losses[-100:]):.2f}, {spent:.0f} s", flush=True
            )


def _partly_hidden(given: Features) -> Features:
    hidden = np.random.random(len(given.pieces)) < HIDDEN_SHARE
    hidden[[0, -1]] = False
    return given._replace(pieces=np.where(hidden, MASK_PIECE, given.pieces))


def main() -> None:
    shared, path, names = shared_folder(), Path(sys.argv[2]), sys.argv[3:] or SOURCES
    random.seed(0)
    np.random.seed(0)
    torch.manual_seed(0)
    tokenizer, pretrained = encoder.pretrained()
    pieces_of = network.splitter(tokenizer)
    sources = {
        name: [example for example in examples(shared, name) if not is_held_out(example.text)]
        for name in names
    }
    steps = []
    for _ in range(EPOCHS):
        steps += batches([lesson(each, features(each.tree, pieces_of)) for each in epoch(sources)])
    model = Model(pretrained)
    fit(model, steps)
    model.save(path)


if __name__ == "__main__":
    main()

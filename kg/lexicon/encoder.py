"""Vectors of sentences, and of words in them, from pretrained encoders."""

import logging
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from kg.base.arrays import blocks
from kg.downloads import pins, store
from kg.errors import InputError
from kg.lexicon.vectors import Vectors, unit

log = logging.getLogger(__name__)


class Model(NamedTuple):
    name: str  # on the Hugging Face hub
    download: pins.Download
    network: str
    variable: str  # may name a folder with its files
    mark: tuple[float, ...]  # how its first vector of PROBE starts; another model's differs


MATCHING = Model(
    "Xenova/all-MiniLM-L6-v2",
    pins.MATCHING,
    "onnx/model.onnx",
    "KG_ENCODER",
    (-0.056, 0.099, 0.517, 0.005),
)
TAGGING = Model(
    "sentence-transformers/all-MiniLM-L12-v2",
    pins.TAGGING,
    "model.safetensors",
    "KG_TAG_ENCODER",
    (-0.259, -0.113, 0.077, 0.057),
)
TAGGING_WEIGHTS = (0.0146, 0.0162, 0.0374, 0.0139)  # how one of its matrices starts
PROBE = "order date"
TOKENIZER, LAYERS, HEADS = "tokenizer.json", 12, 12
DIMENSIONS, LONGEST, LONGEST_IN_PIECES, BATCH_TOKENS = 384, 96, 256, 1024


def encode(texts: Sequence[str]) -> Vectors:
    ids = [each.ids for each in _model(MATCHING)[0].encode_batch(list(texts))]
    vectors = np.empty((len(ids), DIMENSIONS), np.float32)
    for row, states in _states(MATCHING, ids, LONGEST):
        vectors[row] = states.mean(axis=0)
    return unit(vectors)


def encode_parts(
    texts: Sequence[Sequence[str]], parts: Sequence[Sequence[Sequence[int]]]
) -> list[Vectors]:
    """For each text, given in pieces: the vector of each part, which is a list of its pieces."""
    tokenizer = _model(TAGGING)[0]
    distinct = list({piece for text in texts for piece in text})
    encoded = tokenizer.encode_batch(distinct, add_special_tokens=False)
    tokens = {piece: each.ids for piece, each in zip(distinct, encoded, strict=True)}
    first, last = tokenizer.encode("").ids
    ids = [[first, *chain.from_iterable(tokens[p] for p in text), last] for text in texts]
    vectors = {}
    for row, states in _states(TAGGING, ids, LONGEST_IN_PIECES):
        lengths = [len(tokens[piece]) for piece in texts[row]]
        piece = np.repeat(np.arange(len(lengths)), lengths)[: len(states) - 2]
        sums = [states[1:-1][np.isin(piece, part)].sum(axis=0) for part in parts[row]]
        vectors[row] = unit(np.stack(sums))
    return [vectors[row] for row in range(len(texts))]


def pretrained() -> tuple[Any, dict[str, np.ndarray]]:
    """The tokenizer and the weights of the tagging encoder, to be tuned for another task."""
    from safetensors.numpy import load_file

    with _checked(TAGGING) as (network, vocabulary):
        weights = load_file(str(network))
        first = weights["encoder.layer.0.output.dense.weight"][0, : len(TAGGING_WEIGHTS)]
        np.testing.assert_allclose(first, TAGGING_WEIGHTS, atol=1e-4)
        return _tokenizer(vocabulary), weights


def session(network: Path | bytes, threads: int = 0) -> Any:
    """With `threads` at 0, on all cores."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # else its start alone is reported to Microsoft
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # in case the caller has started it already
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    return onnxruntime.InferenceSession(network, options, providers=["CPUExecutionProvider"])


def _states(model: Model, ids: Sequence[list[int]], longest: int) -> Iterator[tuple[int, Vectors]]:
    """Each text's number and the vectors of its tokens, shortest text first."""
    network = _model(model)[1]
    ids = [each if len(each) <= longest else each[: longest - 1] + each[-1:] for each in ids]
    lengths, done = np.array([len(each) for each in ids]), 0
    for length in np.unique(lengths):  # equal lengths need no padding
        rows = np.flatnonzero(lengths == length)
        for block in blocks(lengths[rows], BATCH_TOKENS):
            if done // 2000 != (done := done + len(rows[block])) // 2000:
                log.info("Embedding text %s of %s", f"{done:,}", f"{len(ids):,}")
            batch = np.array([ids[row] for row in rows[block]])
            yield from zip(rows[block].tolist(), _run(network, batch), strict=True)


def _run(network: Any, batch: np.ndarray) -> Any:
    given = {"input_ids": batch, "attention_mask": batch * 0 + 1, "token_type_ids": batch * 0}
    kinds = {each.name: each.type[len("tensor(") : -1] for each in network.get_inputs()}
    return network.run(None, {name: given[name].astype(kind) for name, kind in kinds.items()})[0]


@cache
def _model(model: Model) -> tuple[Any, Any]:
    with _checked(model) as (weights, vocabulary):
        tokenizer, network = _tokenizer(vocabulary), _network(weights)
        first = _run(network, np.array([tokenizer.encode(PROBE).ids]))[0, 0, : len(model.mark)]
        np.testing.assert_allclose(first, model.mark, atol=0.01)
    return tokenizer, network


@contextmanager
def _checked(model: Model) -> Iterator[tuple[Path, Path]]:
    """The fitted weights, and the vectors that are stored, hold for this very model."""
    paths = _file(model, model.network), _file(model, TOKENIZER)
    try:
        yield paths
    except Exception as error:  # each of the three libraries raises its own, or a plain one
        raise InputError(
            f"{paths[1].parent} holds a damaged model, or another than {model.name}; put that "
            f"one's {model.network} and {TOKENIZER} in a folder and name it in {model.variable}."
        ) from error


def _network(weights: Path) -> Any:
    if weights.suffix != ".safetensors":
        return session(weights)
    from safetensors.numpy import load_file

    from kg.lexicon import bert

    return session(bert.network(load_file(str(weights)), LAYERS, HEADS))


def _tokenizer(vocabulary: Path) -> Any:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(vocabulary))
    tokenizer.padding = tokenizer.truncation = None
    return tokenizer.compile()


def _file(model: Model, name: str) -> Path:
    if folder := os.environ.get(model.variable):
        if not Path(folder, name).is_file():
            raise InputError(
                f"{model.variable} names {folder}, which has no {name}; copy it from {model.name}."
            )
        return Path(folder, name)
    return store.folder(model.download) / name

"""Sketches, which tell how far two columns share values without holding any.

A plain hash of a name or a telephone number can be found by trying them all. So each value is
signed with a secret that stays with the user, outside the graph and its backups.
"""

import hashlib
import os
import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import NamedTuple

import numpy as np
import platformdirs
import pyarrow as pa
from numpy.typing import NDArray

from kg.errors import InputError
from kg.schemas.rows.hashing import below, hashed

SIZE = 4096  # about the most values that a sketch holds
VARIABLE = "KG_SKETCH_SECRET"


class Sketch(NamedTuple):
    """Every column samples by the same two hashes, so a value is in all sketches or in few."""

    hashes: NDArray[np.uint32]  # sorted
    read_rate: float  # the share of distinct values that stayed in memory while reading
    kept_rate: float  # the share of those that is kept here
    signer: str  # tells which secret signed it

    @property
    def size(self) -> float:
        """How many distinct values the column has, once they are spelled alike."""
        return len(self.hashes) / (self.read_rate * self.kept_rate)


class Overlap(NamedTuple):
    shared: float  # distinct values that both columns have; exact if neither has over SIZE
    of_first: float  # the share of the first's distinct values that the second has
    of_second: float
    rate: float  # the share of values that could be compared


def overlap(first: Sketch | None, second: Sketch | None) -> Overlap | None:
    """None if a column has no sketch, or if they were signed with different secrets."""
    if first is None or second is None or first.signer != second.signer:
        return None
    rate = min(first.read_rate, second.read_rate) * min(first.kept_rate, second.kept_rate)
    common = len(np.intersect1d(first.hashes, second.hashes, assume_unique=True))
    shared = min(common / rate, first.size, second.size)
    return Overlap(shared, shared / first.size, shared / second.size, rate)


class Signer:
    def __init__(self) -> None:
        self._key = hashlib.blake2s(_secret().encode(errors="surrogateescape")).digest()
        self.name = hashlib.blake2s(key=self._key, person=b"name", digest_size=4).hexdigest()

    def sketch(self, values: pa.Array, read_rate: float) -> Sketch | None:
        """`values` are distinct."""
        rate = min(1.0, SIZE / max(len(values), 1))
        kept = values.filter(below(hashed(values, seed=1), rate)).cast(pa.binary()).to_pylist()
        signed = b"".join(hashlib.blake2s(v, key=self._key, digest_size=4).digest() for v in kept)
        hashes = np.unique(np.frombuffer(signed, "<u4"))
        return Sketch(hashes, read_rate, rate, self.name) if kept else None


def _secret() -> str:
    if given := os.environ.get(VARIABLE):
        return given
    path = platformdirs.user_config_path("kg") / "sketch-secret"
    try:
        if not path.exists():
            _make_secret(path)
        return path.read_text().strip()
    except OSError as error:
        raise InputError(
            f"{path}: {error.strerror}; set {VARIABLE} to a long random text instead."
        ) from None


def _make_secret(path: Path) -> None:
    """Only its owner can read it, and of two loads that start together the first one wins."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
        print(secrets.token_hex(32), file=draft, flush=True)
        path.hardlink_to(draft.name)

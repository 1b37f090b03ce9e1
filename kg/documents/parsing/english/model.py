"""spaCy's small English model: where it is, and how to load it."""

import os
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from kg.downloads import pins, store
from kg.errors import InputError

if TYPE_CHECKING:
    from spacy.language import Language

VARIABLE = "KG_ENGLISH_MODEL"


def folder() -> Path:
    chosen = os.environ.get(VARIABLE)
    return _chosen(chosen) if chosen else store.folder(pins.ENGLISH)


def load() -> Language:
    return _load(folder())


@cache
def _load(path: Path) -> Language:
    import spacy
    from thinc.backends import NumpyOps

    unused = ["ner", "senter", "lemmatizer", "attribute_ruler"]
    try:
        nlp = spacy.load(path, exclude=unused)
    except (OSError, ValueError) as error:
        raise InputError(
            f"{path}: cannot load the English model ({error}); delete the folder to have it "
            f"fetched again, or set {VARIABLE} to a model for spaCy 3.8."
        ) from error
    ops = NumpyOps(use_blis=False)  # NumPy's BLAS multiplies these matrices over twice as fast
    for _, component in nlp.pipeline:
        for layer in component.model.walk() if hasattr(component, "model") else ():
            layer.ops = ops
    return nlp


def _chosen(name: str) -> Path:
    path = Path(name).expanduser()
    if not path.is_dir() and name.isidentifier() and (spec := find_spec(name)) and spec.origin:
        path = Path(spec.origin).parent
    for config in (*path.glob("config.cfg"), *path.glob("*/config.cfg")):
        return config.parent
    raise InputError(
        f"{VARIABLE}={name} is neither the folder nor the installed package of a spaCy model; "
        f"correct it, or unset it to have {pins.ENGLISH.name} fetched."
    )

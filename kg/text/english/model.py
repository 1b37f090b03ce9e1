"""spaCy's small English model: where it is, and how to load it."""

import asyncio
import logging
import os
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from filelock import FileLock

from kg.cache import folder as cache_folder
from kg.errors import InputError

if TYPE_CHECKING:
    from spacy.language import Language

log = logging.getLogger(__name__)

NAME, VERSION = "en_core_web_sm", "3.8.0"
VARIABLE = "KG_ENGLISH_MODEL"
_PACKAGE = f"spacy-model-{NAME}"


def folder() -> Path:
    """The model's folder, fetched on first use: PyPI does not carry it, conda-forge does."""
    if chosen := os.environ.get(VARIABLE):
        return _chosen(chosen)
    path = cache_folder() / f"{NAME}-{VERSION}"
    if not path.is_dir():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{path}.lock"):
                if not path.is_dir():
                    _fetch(path)
        except Exception as error:  # rattler's errors share no narrower base
            cause = str(error).rpartition("Caused by: ")[2].strip()
            raise InputError(
                f"Cannot fetch the English model {_PACKAGE} {VERSION} from conda-forge into "
                f"{path.parent} ({cause}); check the network and try again, or set {VARIABLE} "
                f"to a folder or an installed package that holds {NAME}."
            ) from error
    return path


def load() -> "Language":
    return _load(folder())


@cache
def _load(path: Path) -> "Language":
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
        f"correct it, or unset it to have {NAME} fetched."
    )


def _fetch(path: Path) -> None:
    log.info("Fetching the English model %s %s from conda-forge, once.", NAME, VERSION)
    with TemporaryDirectory(dir=path.parent, prefix=".fetching-") as name:
        draft = Path(name)
        # A thread of its own, since a notebook's thread already runs an event loop.
        with ThreadPoolExecutor(1) as pool:
            pool.submit(asyncio.run, _download(draft)).result()
        next(draft.glob(f"package/**/{NAME}-{VERSION}/config.cfg")).parent.rename(path)


async def _download(draft: Path) -> None:
    from rattler import Gateway
    from rattler.networking import Client
    from rattler.package_streaming import download_and_extract

    client = Client.default_client()
    gateway = Gateway(cache_dir=draft / "index", client=client)
    [records] = await gateway.query(
        ["conda-forge"], ["noarch"], [f"{_PACKAGE} =={VERSION}"], recursive=False
    )
    if not records:
        raise LookupError("the channel does not list it")
    record = max(records, key=lambda record: record.build_number)
    await download_and_extract(client, record.url, draft / "package", record.sha256)

"""The folder of downloads. Each appears there whole or not at all."""

import json
import logging
import os
import shutil
from pathlib import Path

from filelock import FileLock

from kg.base import cache
from kg.downloads import pins
from kg.downloads.pins import Download
from kg.errors import InputError

log = logging.getLogger(__name__)

VARIABLE = "KG_DOWNLOADS"
SIZES = "sizes.json"  # of a download's files, which shows if a copy of it was cut short


def root() -> Path:
    return Path(os.environ.get(VARIABLE) or cache.folder() / "downloads").expanduser().absolute()


def fetch_all(parent: Path) -> None:
    for download in pins.ALL:
        folder(download, parent)


def folder(download: Download, parent: Path | None = None) -> Path:
    """Where its files are. They are fetched first, if any is missing."""
    parent = parent or root()
    path = parent / f"{download.name}-{download.files[0].sha256[:12]}"
    if _is_whole(path):
        return path
    from kg.downloads.transfer import TransferError

    try:
        parent.mkdir(parents=True, exist_ok=True)
        with FileLock(parent / f".{path.name}.lock"):
            if not _is_whole(path):  # another process may have fetched it meanwhile
                _fetch(download, path)
    except TransferError as error:
        raise InputError(
            f"Cannot download {download.title}: {error}. If this machine has no network, run "
            f"`kg download FOLDER` on another, copy the folder here, and name it in {VARIABLE}."
        ) from None
    except OSError as error:
        raise InputError(
            f"Cannot download {download.title} into {parent} ({error.strerror or error}); "
            f"{VARIABLE} can name another folder."
        ) from error
    return path


def _is_whole(path: Path) -> bool:
    try:
        sizes = json.loads((path / SIZES).read_bytes())
        return all((path / name).stat().st_size == size for name, size in sizes.items())
    except OSError, ValueError:
        return False


def _fetch(download: Download, path: Path) -> None:
    from kg.downloads import archives, transfer

    megabytes = sum(file.size for file in download.files) / 1e6
    registry = download.files[0].registry
    log.info("Downloading %s from %s (%.0f MB, once)", download.title, registry, megabytes)
    draft = path.with_name(f".{path.name}.draft")
    shutil.rmtree(draft, ignore_errors=True)  # left by a process that was killed
    try:
        for file in download.files:
            fetched = draft / file.name
            fetched.parent.mkdir(parents=True, exist_ok=True)
            transfer.fetch(file, fetched)
            if file.members:
                archives.unpack(fetched, file, draft)
                fetched.unlink()
        files = filter(Path.is_file, sorted(draft.rglob("*")))
        sizes = {each.relative_to(draft).as_posix(): each.stat().st_size for each in files}
        (draft / SIZES).write_text(json.dumps(sizes), "utf-8")
        shutil.rmtree(path, ignore_errors=True)
        draft.rename(path)
    finally:
        shutil.rmtree(draft, ignore_errors=True)

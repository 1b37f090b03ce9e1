"""A file is replaced only by a complete one, which is first written beside it as a draft."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(output: Path) -> Iterator[Path]:
    """A path to write, which takes the place of `output` once the block has ended well."""
    if output.exists() and not output.is_file():  # a pipe or a device
        yield output
        return
    output = output.resolve()
    draft = output.with_name(f".{os.getpid()}.{output.name[-60:]}")
    try:
        if output.exists():  # what is private stays so while it is written
            draft.touch(0o600)
        yield draft
        if output.exists():
            shutil.copymode(output, draft)
        put_in_place(draft, output)
    except OSError as error:
        if is_full(error):
            problem = f"{output} was not written, as its disk is full; free some space."
            raise OSError(error.errno, problem) from error
        raise
    finally:
        draft.unlink(missing_ok=True)


def put_in_place(draft: Path, path: Path) -> None:
    """Its bytes reach the disk first, or a loss of power could leave an empty file."""
    with draft.open("rb") as file:
        os.fsync(file.fileno())
    draft.replace(path)


def is_full(error: Exception) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

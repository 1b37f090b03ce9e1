"""A file is replaced only by a complete one, which is first written beside it as a draft."""

import errno
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_ACL = "system.posix_acl_access"


@contextmanager
def replacing(output: Path, origin: Path | None = None) -> Iterator[Path]:
    """A path to write, which takes the place of `output` once the block has ended well."""
    if output.exists() and not output.is_file():  # a pipe or a device
        yield output
        return
    output = output.resolve()
    draft = output.with_name(f".{os.getpid()}.{output.name[-60:]}")
    try:
        if output.exists() or origin:  # what is private stays so while it is written
            draft.touch(0o600)
        yield draft
        put_in_place(draft, output, origin)
    except OSError as error:
        if is_full(error):
            problem = f"{output} was not written, as its disk is full; free some space."
            raise OSError(error.errno, problem) from error
        raise
    finally:
        draft.unlink(missing_ok=True)


def put_in_place(draft: Path, path: Path, origin: Path | None = None) -> None:
    """The file keeps its owner, group and permissions; a new one takes those of `origin`.

    If it is a copy of the file `origin`, it is open to no one who cannot read that.
    """
    with draft.open("r+b") as file:  # else a loss of power could leave an empty file
        os.fsync(file.fileno())
    if model := path if path.exists() else origin:
        mode = stat.S_IMODE(model.stat().st_mode)
        if origin:
            mode = (mode & origin.stat().st_mode & 0o666 & ~_umask()) | 0o600
            if origin.stat().st_gid != model.stat().st_gid:
                mode = _without_group(mode)
        if sys.platform == "linux":
            with suppress(OSError):  # most files have no access control list
                os.setxattr(draft, _ACL, os.getxattr(model, _ACL))
        give_access(draft, model, mode)
    draft.replace(path)


def give_access(path: Path, model: Path, mode: int) -> None:
    """The mode, with the model's group and owner as far as this user may give them."""
    wanted = model.stat()
    if sys.platform != "win32":
        with suppress(OSError):
            os.chown(path, -1, wanted.st_gid)
            os.chown(path, wanted.st_uid, -1)  # only root may
    path.chmod(mode if path.stat().st_gid == wanted.st_gid else _without_group(mode))


def _umask() -> int:
    mask = os.umask(0o077)  # the only way to read it
    os.umask(mask)
    return mask


def _without_group(mode: int) -> int:
    """For a file of another group, whose members get no more than everyone does."""
    return mode & (~stat.S_IRWXG | (mode & stat.S_IRWXO) << 3)


def is_full(error: Exception) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)

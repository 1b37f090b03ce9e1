"""Writing published files, and only ever over those that kg wrote and nobody has changed.

Each file ends in a comment with a checksum, its seal. In a folder the seal also covers the
schema's name and the file's, so that a renamed copy or another schema's page is left alone.
"""

import zlib
from collections.abc import Callable, Mapping
from pathlib import Path

from kg.base.drafts import replacing
from kg.errors import InputError

Check = Callable[[list[Path]], None]  # refuses files that were loaded
COMMENTS = {
    ".html": "<!-- {} -->",
    ".md": "<!-- {} -->",
    ".css": "/* {} */",
    ".js": "// {}",
    ".dbml": "// {}",
    ".mmd": "%% {}",
}
PAGES = "tables"  # the folder of the tables' pages


def write_file(path: Path, text: str, suffix: str) -> None:
    _check_is_ours(path, suffix, "")
    save(path, _sealed(text, suffix, ""))


def write_folder(folder: Path, texts: Mapping[str, str], schema: str, check: Check) -> None:
    """Nothing is written if any file is in the way. Pages of tables that are gone are removed."""
    for path in (folder, folder / PAGES):
        if path.exists() and not path.is_dir():
            raise InputError(f"{path} is a file, and this format needs a folder there.")
    paths = {name: folder / name for name in texts}
    for name, path in paths.items():
        _check_is_ours(path, path.suffix, f"{schema}/{name}")
    suffixes = {path.suffix for path in paths.values()}
    stale = [
        path
        for path in sorted(folder.glob(f"{PAGES}/*"))
        if (name := f"{PAGES}/{path.name}") not in texts
        and path.suffix in suffixes
        and _is_ours(path, path.suffix, f"{schema}/{name}")
    ]
    check([*paths.values(), *stale])
    (folder / PAGES).mkdir(parents=True, exist_ok=True)
    for name, path in paths.items():
        save(path, _sealed(texts[name], path.suffix, f"{schema}/{name}"))
    for path in stale:
        path.unlink()


def save(path: Path, text: str) -> None:
    content = text.encode()
    if not path.is_file() or path.read_bytes() != content:
        with replacing(path) as draft:
            draft.write_bytes(content)


def _sealed(text: str, suffix: str, place: str) -> str:
    seal = f"Written by kg publish. Checksum {zlib.crc32((place + text).encode()):08x}"
    return f"{text}{COMMENTS[suffix].format(seal)}\n"


def _is_ours(path: Path, suffix: str, place: str) -> bool:
    if not path.is_file():
        return False
    text = path.read_text("utf-8", errors="replace")  # git may have changed the ends of lines
    return text == _sealed(text[: text.rfind("\n", 0, -1) + 1], suffix, place)


def _check_is_ours(path: Path, suffix: str, place: str) -> None:
    is_blank = path.is_file() and not path.stat().st_size  # as mktemp leaves it
    if path.exists(follow_symlinks=False) and not (is_blank or _is_ours(path, suffix, place)):
        raise InputError(
            f"{path} is in the way: kg did not write it for this schema and format, "
            "or it was changed since. Move it, or publish elsewhere."
        )

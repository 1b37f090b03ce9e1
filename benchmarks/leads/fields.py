"""The development material, with a database for each field."""

import gzip
from collections.abc import Mapping
from pathlib import Path

import kg

FOLDERS = ("operations", "economics", "ja_company_reports")
# The lines that are taken of each corpus. The others are left for judging.
CORPORA: dict[str, dict[str, slice]] = {
    "medicine": {"medquad": slice(6001, None, 2)},
    "biology": {"openstax_biology": slice(1, None, 2)},
    "ja_general": {
        "ja_case_reports": slice(None),
        "ja_wikipedia_leads": slice(None),
        "ja_jaquad": slice(1, None, 3),
    },
}
FIELDS = (*FOLDERS, *CORPORA)


def database(field: str, shared: Path, folders: Path, work: Path) -> Path:
    """Made on the first call. After a change of the readers, empty `work`."""
    path = work / f"{field}.db"
    if not path.exists():
        if field in FOLDERS:
            source = folders / field
        else:
            source = _part(CORPORA[field], shared, work / f"{field}.jsonl")
        with kg.open(path) as graph:
            graph.load_text(source)
    return path


def _part(taken: Mapping[str, slice], shared: Path, path: Path) -> Path:
    with path.open("wb") as part:
        for name, lines in taken.items():
            with gzip.open(shared / f"data/relations/corpus/{name}.jsonl.gz") as corpus:
                part.writelines(corpus.readlines()[lines])
    return path

"""Kills, Ctrl-C, a full disk and a second writer leave the old graph or the new one."""

import os
import random
import resource
import shlex
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pexpect
import pytest
from samples import contents, unpack

pytestmark = pytest.mark.embedded

KG = Path(sys.executable).with_name("kg")
KILLS = 3  # of each command
FILES = {
    "next.sql": ["CREATE TABLE sales (sale_dt DATE, xq DATE, qty INT);"],
    "words.csv": ["token,english", "qty,quantity"],
    "pairs.csv": ["x,pattern,y", "tofu,is rich in,calcium"],
    "triples.tsv": ["tofu\tprevention\tfracture"],
    "names.csv": ["term,synonym", "stroke,apoplexy"],
    "cure.txt": ["X cures Y"],
    "notes.txt": ["Frost causes cracks."],
}
WRITERS = [
    "load schema next.sql --name erp",
    "load lexicon words.csv",
    "load mentions pairs.csv",
    "load triples triples.tsv",
    "load synonyms names.csv",
    "load patterns cure.txt --relation cure",
    "load text notes.txt",
    "disambiguate shop --method knn",
    "match erp shop",
    "infer causation",
    "pin erp sale --english sale",
    "decide shop erp --no-match orders.ship_day",
    "reject term cirrhosis",
    "accept causation smoking stroke",
    "join-synonyms off",
    "drop erp",
    "query --write 'MATCH (t:Term) SET t.weight = 1'",
]


@pytest.fixture
def stored(graph, write):
    """A database with a decision, a pin, a glossary, a rejection and an acceptance."""
    for name, lines in FILES.items():
        write(name, *lines)
    shutil.copy(unpack(graph.path), "old.db")
    return graph


def start(command, **options):
    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        for limit in options.values():
            resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    return subprocess.Popen(
        [KG, *shlex.split(command)],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        # Python would store bytecode cut off at the limit, and fail on it ever after.
        env=os.environ | ({"PYTHONDONTWRITEBYTECODE": "1"} if options else {}),
        start_new_session=True,
        preexec_fn=as_in_a_terminal,
    )


def start_writing(command):
    """From the old database, and up to the moment when its draft appears."""
    shutil.copy("old.db", "kg.db")
    shutil.rmtree("kg.db.draft", ignore_errors=True)
    process = start(command)
    while process.poll() is None and not Path("kg.db.draft").exists():
        time.sleep(0.001)
    return process


def decisions(state):
    return {row for row in state if row[0] in ("Review", "Pin", "GlossaryEntry", "Rejection")}


@pytest.mark.parametrize("command", WRITERS)
def test_a_writer_stopped_at_any_moment(stored, command):
    old, process, began = contents(stored), start_writing(command), time.monotonic()
    assert "Error" not in process.communicate()[1] and not process.returncode
    seconds, new, chance = time.monotonic() - began, contents(stored), random.Random(command)
    assert new != old and len(decisions(old)) == 4 and decisions(old) <= decisions(new)
    for stop in (signal.SIGINT, *[signal.SIGKILL] * KILLS):
        process = start_writing(command)
        time.sleep(chance.uniform(0, seconds))
        with suppress(ProcessLookupError):
            os.killpg(process.pid, stop)
        process.communicate()
        assert contents(stored) in (old, new)
    stored.load_seeds("pairs.csv", "later")
    assert sorted(path.name for path in Path().glob("kg.db*")) == ["kg.db", "kg.db.lock"]


def test_ctrl_c_stops_the_engine(stored):
    endless = "UNWIND range(1, 99999) AS a UNWIND range(a, 99999) AS b RETURN sum(a * b % 7)"
    process = start_writing(f"query --write '{endless}'")
    time.sleep(1)
    process.send_signal(signal.SIGINT)
    assert process.communicate(timeout=30)[1].strip() == "Aborted!"


def test_a_review_that_is_killed_keeps_its_answers(stored):
    review = pexpect.spawn(str(KG), ["review", "erp", "shop"], timeout=120)
    review.expect(r"\[1/2\]")
    review.sendline("n")
    review.expect(r"\[2/2\]")
    review.kill(signal.SIGKILL)
    assert [(d.source_column, d.decision) for d in stored.decisions("erp", "shop")] == [
        ("sale_dt", "no match")
    ]


def test_a_full_disk(stored, write):
    """A limit on a file's size fails writes as a full disk does, and needs no root."""
    write("many.csv", "x,pattern,y", *(f"a{n % 999},p,b{n}" for n in range(9000)))
    old, size, outcomes = contents(stored), stored.path.stat().st_size, []
    for limit in (size // 2, *range(size + 5000, size + 1_000_000, 200_000)):
        process = start("load mentions many.csv", limit=limit)
        message = process.communicate()[1]
        outcomes.append(process.returncode)
        assert process.returncode == 1 and "free some space" in message
        assert contents(stored) == old and not list(Path().glob("*draft*"))
    assert len(outcomes) == 6


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx", "out.zip"])
def test_an_output_on_a_full_disk_keeps_the_earlier_file(stored, write, monkeypatch, name):
    write(name, "earlier")
    monkeypatch.setenv("TMPDIR", str(Path.cwd()))  # so that rows left behind there are seen
    command = "backup" if name == "out.zip" else "cookbook -o"
    before, process = sorted(Path().iterdir()), start(f"{command} {name}", limit=2000)
    [message] = process.communicate()[1].splitlines()
    assert ("disk is full" in message or "too large" in message) and process.returncode == 1
    assert Path(name).read_text() == "earlier\n" and sorted(Path().iterdir()) == before


def test_writers_at_once_lose_none_of_each_others_work(stored):
    tokens = ("sale", "xq", "sales")
    processes = [start(f"pin erp {token} --english new") for token in tokens]
    done = set()
    for token, process in zip(tokens, processes, strict=True):
        if "in use by another process" not in process.communicate()[1]:
            done.add(token)
    assert done and {pin.token for pin in stored.pins("erp")} == {"dt", *done}

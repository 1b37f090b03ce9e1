"""Who may read and write a database stays as it is, and its copies are no more open."""

import os
import stat
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from samples import unpack

import kg

pytestmark = pytest.mark.embedded
as_root = pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as other users")
ANN, BEN, TEAM = 61001, 61002, 61000


def mode(path):
    return stat.S_IMODE(Path(path).stat().st_mode)


@pytest.fixture
def stored(graph):
    earlier = os.umask(0o022)
    unpack(graph.path)
    yield graph
    os.umask(earlier)


@pytest.mark.parametrize(("given", "expected"), [(0o600, 0o600), (0o660, 0o640), (0o444, 0o644)])
def test_copies_are_no_more_open_than_the_database(stored, write, given, expected):
    stored.path.chmod(given)
    write("earlier.zip", "anyone may read this")
    stored.backup("earlier.zip")
    stored.backup("new.zip")
    stored.copy("copy.db")
    kg.open("restored.db").restore("new.zip")
    assert {*map(mode, ["earlier.zip", "new.zip", "copy.db", "restored.db"])} == {expected}


def test_a_private_database_is_private_while_it_is_written(stored):
    stored.path.chmod(0o600)
    with stored._database.writing() as session:
        session.execute("CREATE (:Term {kg_key: 'secret'})", {})
        beside = [path for path in Path().iterdir() if path.stat().st_size]
        assert {mode(path) & 0o077 for path in beside} == {0} and len(beside) > 1
    assert mode("kg.db") == 0o600


@as_root
def test_a_write_keeps_the_owner_and_the_group(stored, write, cli):
    for path in (stored.path, write("out.csv", "earlier")):
        os.chown(path, ANN, TEAM)
        path.chmod(0o660)
    stored.drop("erp")
    cli("status", "-o", "out.csv")
    for name in ("kg.db", "out.csv"):
        assert (Path(name).stat().st_uid, Path(name).stat().st_gid, mode(name)) == (
            ANN,
            TEAM,
            0o660,
        )


def write_as(user, groups, database):
    """The first write imports all that the second needs, which the user may be unable to read."""
    code = f"""
import os, sys, kg
from kg.graph.queries import statements
def write(path):
    with kg.open(path)._database.writing(): pass
write('kg.db')
os.setgroups({groups}); os.setgid({user}); os.setuid({user})
try:
    write({str(database)!r})
except kg.KgError as error:
    print(error)
"""
    return subprocess.check_output([sys.executable, "-c", code], text=True)


@as_root
def test_a_group_shares_a_database(stored):
    with tempfile.TemporaryDirectory() as folder:
        database = Path(unpack(Path(folder, "team.db")))
        for path, given in ((Path(folder), 0o770), (database, 0o660)):
            os.chown(path, ANN, TEAM)
            path.chmod(given)
        for user in (ANN, BEN, ANN):
            assert write_as(user, [TEAM], database) == ""
            assert (database.stat().st_gid, mode(database)) == (TEAM, 0o660)
        database.chmod(0o640)
        assert "read-only for you" in write_as(BEN, [TEAM], database)
        assert write_as(ANN, [], database) == ""  # her own group must not gain the team's rights
        assert (database.stat().st_gid, mode(database)) == (ANN, 0o600)

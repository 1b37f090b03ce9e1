"""The shell, piped and at a terminal."""

import sys
from pathlib import Path

import pexpect
import pytest
from prompt_toolkit.document import Document

from kg.commands.completion import CypherCompleter
from kg.graph.user_cypher import tokens


@pytest.fixture
def seeded(graph, write):
    graph.load_seeds(write("s.csv", "x,y", "heavy rain,flood"), "r")
    return graph


def test_a_piped_script(seeded, cli):
    script = """
        chains x="heavy rain" y=flood
        MATCH (t:Term)  // not yet;
        WHERE t.name = 'flood' RETURN t;
        :param n=2 s=007
        :format csv
        RETURN $n + 1 AS n; RETURN $s + ';
' AS s
    """
    lines = cli("shell", input=script).stdout.splitlines()
    assert lines[2].strip() == "1  (:Term 'heavy rain')-[:SEED 'r']->(:Term 'flood')"
    assert lines[5].startswith("(:Term {") and "name: 'flood'" in lines[5]
    assert lines[6:] == ["n", "3", "s", '"007;', '"']


def test_it_writes_only_when_told(seeded, cli):
    script = "CREATE (:Term {kg_key: 'new'});\nMATCH (t:Term) RETURN count(t) AS n;"
    assert "--write" in cli("shell", input=script, status=1).stderr
    assert cli("shell", "--write", input=script).stdout.split()[-1] == "3"


@pytest.mark.parametrize(
    ("text", "whole"),
    [
        ("RETURN 1; // done", True),
        ("RETURN 'it''s'; ", True),
        ("RETURN 1 // done;", False),
        ("RETURN 'a;", False),
        ("RETURN 1 /* a;", False),
        ("RETURN 1; RETURN 2", False),
    ],
)
def test_when_a_statement_ends(text, whole):
    assert tokens.is_complete(text) == whole


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("MATCH (n:sy", ["Synset", "Synonym"]),
        ("MATCH ()-[:SEED|HYP", ["HYPERNYM", "HYPOTHESIS"]),
        ("MATCH (w:Word)\nRETURN w.l", ["lemma", "language"]),
        ("MATCH ()-[m:MATCHES]->() RETURN m.r", ["rank", "reason"]),
        ("MATCH (:Column {name: 'a.b', pr", ["primary_key"]),
        ("MATCH (n) WHERE n.name = 'ret", []),
        ("MATCH (n) ret", ["RETURN"]),
        ("hypernym-", ["hypernym-path"]),
        (":he", ["help"]),
    ],
)
def test_completion(text, expected):
    found = CypherCompleter(["help"]).get_completions(Document(text), None)
    assert [each.text for each in found] == expected


@pytest.mark.embedded
def test_at_a_terminal(seeded, write, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("PROMPT_TOOLKIT_NO_CPR", "1")
    monkeypatch.delenv("XDG_STATE_HOME", raising=False)

    def converse(*turns):
        command = str(Path(sys.executable).with_name("kg"))
        shell = pexpect.spawn(command, ["shell"], encoding="utf-8", timeout=60)
        shell.expect("kg>")
        for keys, answer in turns:
            keys(shell) if callable(keys) else shell.send(keys)
            shell.expect(answer)
        shell.sendeof()
        shell.expect(pexpect.EOF)
        assert shell.wait() == 0

    def load(_):
        seeded.load_seeds(write("more.csv", "x,y", "a,b"), "r")

    converse(
        ("RETURN nothing;\r", "(?s)Error: .*kg>"),
        (load, ""),  # the open shell holds no lock
        ("MATCH (t:Term)\r", "…"),
        ("RETURN count(t) * 1111 AS n;\r", "(?s)4444.*1 row in .*kg>"),
    )
    converse(("\x1b[A", "1111"), ("\r", "(?s)4444.*kg>"))

"""What only a shared server needs. The rest of the suite runs on it too."""

import inspect
import os
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from importlib import resources
from json import dumps

import neo4j
import pytest
import servers

import kg
from kg.documents.terms import pairs
from kg.graph import layout, server_session

pytestmark = pytest.mark.neo4j
EXAMPLES = resources.files("kg.examples")


@pytest.fixture
def foods(graph):
    graph.load_mentions(EXAMPLES / "mentions.csv")
    graph.load_seeds(EXAMPLES / "prevention.csv", "prevention")
    return graph


@pytest.fixture
def many(write, monkeypatch):
    """A file whose load commits many batches."""
    monkeypatch.setattr(server_session, "BATCH", 10)
    monkeypatch.setattr(server_session, "COMMIT_AFTER", 10)
    return write("many.csv", "x,pattern,y", *(f"milk,has,part {n}" for n in range(100)))


def whole(graph):
    queries = [f"MATCH (n:{table.name}) RETURN n" for table in layout.tables() if not table.ends]
    queries.append("MATCH (a)-[e]->(b) RETURN a.kg_key, e, b.kg_key")
    return sorted(dumps(row, sort_keys=True) for query in queries for row in graph.query(query))


def terms(address):
    return servers.run(address, "MATCH (t:Term) RETURN count(t)")[0][0]


def after_storing(monkeypatch, then):
    store = pairs.store
    monkeypatch.setattr(pairs, "store", lambda *arguments: (store(*arguments), then()))


def test_a_failed_load_is_undone_at_once(foods, many, neo4j_server, monkeypatch):
    before, known, seen = whole(foods), terms(neo4j_server), []
    after_storing(monkeypatch, lambda: (seen.append(terms(neo4j_server)), 1 / 0))
    with pytest.raises(ZeroDivisionError):
        foods.load_mentions(many)
    assert (seen, terms(neo4j_server)) == ([known + 100], known)
    assert whole(foods) == before


def test_a_killed_client_is_undone_by_the_next_command(foods, many, neo4j_server):
    before, known = whole(foods), terms(neo4j_server)
    code = (
        "import os, kg; from kg.graph import server_session as s;"
        "from kg.documents.statements import refresh;"
        "s.BATCH = s.COMMIT_AFTER = 10; refresh.after_sources = lambda *_: os._exit(1);"
        "kg.open().load_mentions('many.csv')"
    )
    subprocess.run([sys.executable, "-c", code])
    assert terms(neo4j_server) == known + 100
    assert whole(foods) == before
    assert foods.load_mentions(many).outcome == "loaded"


def test_a_replacement_commits_nothing_early(foods, many, neo4j_server, monkeypatch):
    before = whole(foods)
    after_storing(monkeypatch, lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        foods.load_mentions(many, name="mentions")
    assert whole(foods) == before


def test_a_server_killed_during_a_load(foods, many, server, cli, monkeypatch):
    before, restart = whole(foods), server("KG_TEST_NEO4J_RESTART")
    with monkeypatch.context() as patch:
        after_storing(patch, lambda: subprocess.run([restart], check=True))
        message = cli("load", "mentions", many, status=1).stderr.splitlines()[-1]
    assert "cannot be reached, and nothing was changed" in message
    assert whole(foods) == before
    assert foods.load_mentions(many).size == 100


def test_a_wrong_password_an_absent_server_and_a_password_in_the_url(cli, monkeypatch):
    monkeypatch.setenv("NEO4J_PASSWORD", "hunter22")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        absent = f"127.0.0.1:{closed.getsockname()[1]}"
        for options, expected in (
            ((), "refused the login"),
            (("--db", f"bolt://{absent}"), "cannot be reached"),
            (("--db", f"neo4j://{absent}"), "cannot be reached"),
            (("--db", f"bolt://neo4j:hunter22@{absent}"), "only its host and port"),
            (("--db", f"http://neo4j:hunter22@{absent}"), "starts with bolt://"),
        ):
            [line] = cli(*options, "status", status=1).stderr.splitlines()
            assert expected in line and "hunter22" not in line


def test_routing_and_the_other_form_of_login(foods, neo4j_server, monkeypatch):
    monkeypatch.setenv("NEO4J_AUTH", f"neo4j/{os.environ['NEO4J_PASSWORD']}")
    monkeypatch.delenv("NEO4J_PASSWORD")
    assert len(kg.open(neo4j_server.replace("bolt", "neo4j")).seeds("prevention")) == 14


def test_other_peoples_nodes_are_left_alone(graph, neo4j_server):
    theirs = "MATCH (n {theirs: true}) OPTIONAL MATCH (n)-[e]-() RETURN n, collect(properties(e))"
    kinds = [table.name for table in layout.tables() if table.ends]
    same = "origin: 'documents', relation: 'causation', name: 'smoking', kind: 'term', x: 'smoking'"
    for table in layout.tables():
        if not table.ends:
            edges = ", ".join(f"(n)-[:{kind} {{{same}, form: 'path'}}]->(n)" for kind in kinds)
            servers.run(
                neo4j_server, f"CREATE (n:`{table.name}` {{theirs: true, {same}}}), {edges}"
            )
    before = str(servers.run(neo4j_server, theirs))
    assert not graph.status()
    graph.load_text(str(EXAMPLES / "documents"))
    graph.reject_term("anemia")
    assert ("smoking", "heart attack") in [row[:2] for row in graph.infer("causation")]
    assert graph.copy("copy.db").nodes == kg.open("copy.db").copy("again.db").nodes
    graph.query("RETURN 1", write=True)
    graph.drop("documents")
    assert str(servers.run(neo4j_server, theirs)) == before


def test_two_users_at_once(foods, write):
    def work(number):
        graph = kg.open()
        seeds = write(f"{number}.csv", "x,y", "calcium,osteoporosis", "milk,osteoporosis")
        graph.load_seeds(seeds, f"r{number}")
        return list(graph.infer("prevention", method=("paper", "smoothed")[number % 2]))

    alone = [work(0), work(1)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(2, 10))) == alone * 4
    assert sum(item.kind == "seeds" for item in foods.status()) == 11


@pytest.fixture
def no_writing(foods, monkeypatch):
    """Community Edition has no roles, but refuses every write in a session for reading."""
    session = neo4j.Driver.session
    reader = {"default_access_mode": neo4j.READ_ACCESS}

    def only_reading(driver, **options):
        return session(driver, **(options and options | reader))  # servers.run gives no options

    with monkeypatch.context() as patch:
        patch.setattr(neo4j.Driver, "session", only_reading)
        yield


def test_a_user_who_may_only_read(foods, no_writing, neo4j_server, cli):
    assert len(foods.seeds("prevention")) == 14
    assert "does not let you write" in cli("drop", "mentions", status=1).stderr
    with pytest.raises(kg.DatabaseError, match="changed as it was"), foods._database.reading():
        subprocess.run([sys.executable, "-c", "import kg; kg.open().drop('mentions')"], check=True)
    servers.run(neo4j_server, "MATCH (m:Meta) SET m.unfinished = 1")
    assert "was cut short" in cli("status", status=1).stderr


def test_a_read_waits_for_the_bookmark_of_the_last_write(foods, monkeypatch):
    begun, begin = [], neo4j.Transaction._begin

    def noted(transaction, *arguments, **options):
        begun.append(inspect.signature(begin).bind(transaction, *arguments, **options).arguments)
        return begin(transaction, *arguments, **options)

    monkeypatch.setattr(neo4j.Transaction, "_begin", noted)
    foods.status()
    assert begun[-1]["access_mode"] == neo4j.READ_ACCESS and begun[-1]["bookmarks"]


def test_a_write_goes_on_after_a_deadlock(foods, neo4j_server):
    touch = "MATCH (t:Term {kg_key: $name}) SET t.touched = coalesce(t.touched, 0) + 1"
    waiting = "SHOW TRANSACTIONS YIELD status WHERE status STARTS WITH 'Blocked'"
    login = os.environ["NEO4J_USERNAME"], os.environ["NEO4J_PASSWORD"]
    with neo4j.GraphDatabase.driver(neo4j_server, auth=login) as driver, driver.session() as other:
        theirs = other.begin_transaction()
        # The server stops the transaction that holds fewer locks.
        theirs.run("MATCH (t:Term) WHERE t.name <> 'milk' SET t.touched = 0").consume()
        with foods._database.writing() as session, ThreadPoolExecutor(1) as pool:
            session.execute(touch, {"name": "milk"})
            first = session.transaction
            done = pool.submit(lambda: (theirs.run(touch, name="milk").consume(), theirs.commit()))
            while not servers.run(neo4j_server, waiting):
                time.sleep(0.01)
            session.execute(touch, {"name": "carrot"})
            done.result()
            assert session.transaction is not first
    touched = "MATCH (t:Term) WHERE t.touched > 0 RETURN t.name, t.touched ORDER BY t.name"
    assert servers.run(neo4j_server, touched) == [["carrot", 1], ["milk", 2]]


def test_a_copy_there_and_back(graph, neo4j_server, cli):
    local = kg.open("local.db")
    local.load_text(str(EXAMPLES / "documents"))
    local.reject_pair("causation", "smoking", "heart attack")
    inferred = list(local.infer("causation"))
    assert "Copied" in cli("--db", "local.db", "copy", neo4j_server).stderr
    assert list(graph.status()) == list(local.status())
    assert list(graph.infer("causation")) == inferred
    assert "already" in cli("--db", "local.db", "copy", neo4j_server, status=1).stderr
    graph.copy("back.db")
    assert whole(kg.open("back.db")) == whole(local) == whole(graph)


@pytest.mark.parametrize(
    "cypher",
    [
        "CALL { CREATE (:Mine) } RETURN 1",
        "MATCH (t:Term) FOREACH (n IN [t] | SET n.name = 'x')",
        "CALL db.createLabel('Mine')",
        "WITH 1 AS n \\u004cOAD CSV FROM 'file:///absent.csv' AS row RETURN row",
    ],
)
def test_a_read_only_query_is_checked_by_kg(foods, cypher):
    with pytest.raises(kg.QueryError, match="read-only"):
        foods.query(cypher)


def test_paths_keep_labels_and_edge_properties(foods):
    [row] = foods.query("MATCH p = (:Term {name: 'carrot'})-[:MENTION]->() RETURN p")
    assert [node["_label"] for node in row["p"]["_nodes"]] == ["Term", "Term"]
    assert row["p"]["_rels"][0]["count"] == 7


def scans_per_row(plan, per_row=False):
    """A scan is repeated for each row if it is on the right of an Apply or a cartesian product."""
    name = plan["operatorType"]
    if per_row and "Scan" in name:
        yield f"{name} {plan['args'].get('Details')}"
    for side, child in enumerate(plan.get("children", [])):
        repeated = side == 1 and ("Apply" in name or "Cartesian" in name)
        yield from scans_per_row(child, per_row or repeated)


def test_no_lookup_scans_a_label_for_each_row(graph, neo4j_server, monkeypatch):
    asked = {}
    execute = server_session.ServerSession.execute

    def noted(session, cypher, parameters):
        asked[cypher] = dict(parameters)
        return execute(session, cypher, parameters)

    monkeypatch.setattr(server_session.ServerSession, "execute", noted)
    graph.load_text(str(EXAMPLES / "documents"))
    graph.load_seeds(EXAMPLES / "prevention.csv", "prevention")
    graph.load_mentions(EXAMPLES / "mentions.csv")
    graph.reject_pair("causation", "smoking", "atherosclerosis")
    for method in ("mln", "smoothed"):
        x, y = graph.infer("prevention", method=method)[0][:2]
    graph.explain("prevention", x, y)
    graph.recovery("causation", ["smoothed"], folds=2)
    # Plans rest on statistics, which would otherwise be those that earlier tests left.
    servers.run(neo4j_server, "CALL db.prepareForReplanning()")
    with graph._database.writing() as session:
        explain = session.transaction.run
        plans = {q: explain(f"EXPLAIN {q}", given).consume().plan for q, given in asked.items()}
    found = {cypher: [*scans_per_row(plan)] for cypher, plan in plans.items()}
    assert len(found) > 50
    assert {cypher: scans for cypher, scans in found.items() if scans} == {}

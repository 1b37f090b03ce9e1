"""Loading text on a real Dask scheduler, whose workers are processes of their own."""

import itertools
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import threading
import time
from importlib import resources
from pathlib import Path

import pytest
from distributed import Client

import kg
from kg.base import workers
from kg.base.tables import rows_of
from kg.documents.statements import counting, parses, statements

CAUSES = ("smoking", "stress", "obesity", "anemia", "asthma", "diabetes", "insomnia", "gout")
EVERYTHING = (
    "MATCH (d:Document)-[h:HAS_SENTENCE]->(s) RETURN d.name, h.position, s.text, s.analysis",
    "MATCH (t:Term) RETURN t.name, t.frequency, t.weight, t.spellings, t.synset",
    "MATCH (a)-[o:OCCURRENCE]->(b) RETURN a.name, b.name, o.sentence, o.pattern, o.weight",
    "MATCH (a)-[m:MENTION]->(b) RETURN a.name, b.name, m.pattern, m.form, m.count, m.score",
)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    file, dask = folder / "scheduler.json", Path(sys.executable).with_name("dask")
    common = ["--host", "127.0.0.1", "--no-dashboard", "--scheduler-file", file]
    commands = (
        ["scheduler", "--port", "0", "--dashboard-address", "127.0.0.1:0"],
        *[["worker", "--nthreads", "2", "--no-nanny"]] * 3,
    )
    with (folder / "log").open("w") as log:
        processes = [
            subprocess.Popen([dask, *c, *common], cwd=folder, stderr=log) for c in commands
        ]
    try:
        with Client(scheduler_file=str(file), timeout=60, set_as_default=False) as client:
            client.wait_for_workers(3, 120)
            yield client
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.fixture
def corpus(graph, write, monkeypatch):
    """Small parts, so that every step has several."""
    monkeypatch.setattr(workers, "PART_BYTES", 400)
    monkeypatch.setattr(parses, "BATCH", 20)
    monkeypatch.setattr(statements, "PART", 20)
    monkeypatch.setattr(counting, "PART", 25)
    shutil.copytree(resources.files("kg.examples") / "documents", "notes")
    write("notes/ja.txt", "喫煙は高血圧を引き起こす。高血圧は脳卒中の原因となる。")
    write("notes/broken.pdf", "not a PDF")
    tail = "according to the leaflet that the clinic hands to each of its patients"
    rows = (
        json.dumps(
            {"text": f"{x.title()} causes {y}. Doctors link {x} to fatigue {tail} with {y}."}
        )
        for x, y in itertools.combinations(CAUSES, 2)
    )
    return "notes", write("rows.jsonl", *rows)


def content(graph):
    stored = [sorted(graph.query(query).tuples(), key=str) for query in EVERYTHING]
    return stored, list(graph.infer("causation"))


def on_one_core(corpus, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(workers, "PARTS_PER_PROCESS", 10**6)
        patch.setattr(counting, "PART", 10**6)
        alone = kg.open("alone.db")
        return alone.load_text(*corpus), content(alone)


def test_a_cluster_gives_the_same_graph(graph, cli, corpus, cluster, monkeypatch, tmp_path):
    _, expected = on_one_core(corpus, monkeypatch)
    (tmp_path / "shared").mkdir()
    options = "--scheduler", cluster.scheduler.address, "--shared-folder", "shared"
    assert "broken.pdf" in cli("load", "text", *corpus, *options).stderr
    assert content(graph) == expected
    assert not list((tmp_path / "shared").iterdir())
    used = cluster.run(lambda: "kg.documents.statements.counting" in sys.modules)
    assert sum(used.values()) > 1


@pytest.mark.embedded
def test_the_cores_of_one_machine_give_the_same_graph(graph, corpus, monkeypatch):
    assert (graph.load_text(*corpus), content(graph)) == on_one_core(corpus, monkeypatch)


@pytest.mark.embedded
def test_a_killed_worker_changes_nothing(graph, corpus, cluster, monkeypatch):
    expected, killed = on_one_core(corpus, monkeypatch), []
    pids = cluster.run(os.getpid)

    def kill_a_busy_worker():
        while not killed:
            busy = [address for address, tasks in cluster.processing().items() if tasks]
            if busy and list(Path().glob("kg-*/part-*")):
                os.kill(pids[busy[0]], signal.SIGKILL)
                killed.append(busy[0])
            time.sleep(0.002)

    threading.Thread(target=kill_a_busy_worker, daemon=True).start()
    loads = graph.load_text(*corpus, scheduler=cluster.scheduler.address, shared_folder=".")
    killed.append(None)  # ends the thread
    assert set(pids) - set(cluster.nthreads()) == {killed[0]}
    assert (loads, content(graph)) == expected


@pytest.mark.embedded
def test_mistakes_are_named(graph, write, cluster, monkeypatch):
    path, address = write("a.txt", "Frost causes cracks."), cluster.scheduler.address
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 1)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for options, message in (
            ({"scheduler": f"tcp://127.0.0.1:{closed.getsockname()[1]}"}, "No Dask scheduler"),
            ({"scheduler": "nonsense://"}, "No Dask scheduler"),
            ({"shared_folder": "."}, "name its scheduler"),
            ({"scheduler": address, "shared_folder": "missing"}, "no such folder"),
        ):
            with pytest.raises(kg.InputError, match=message):
                graph.load_text(path, **options)
    with monkeypatch.context() as patch:
        patch.setattr(workers.pq, "write_table", lambda *_: None)
        with pytest.raises(kg.InputError, match="--shared-folder"), workers.using(address, None):
            workers.over_rows(list, rows_of(a=[1]), 1, "")
    version = workers.metadata.version
    monkeypatch.setattr(workers.metadata, "version", lambda n: "9" if n == "kg" else version(n))
    with pytest.raises(kg.InputError, match="install 9 on every machine"):
        graph.load_text(path, scheduler=address)
    assert not graph.status()

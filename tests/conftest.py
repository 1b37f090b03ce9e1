import os
import shutil
import uuid

import psycopg
import pytest
import servers
import sqlalchemy as sa
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

import kg
from kg.commands import main
from kg.downloads import store

os.environ["KG_DOWNLOADS"] = str(store.root())  # a test that moves the cache downloads nothing

ENGINES = ("embedded", "neo4j")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def wordnet_database(tmp_path_factory):
    path = tmp_path_factory.mktemp("wordnet") / "kg.db"
    kg.open(path).load_lexicon()
    return path


def pytest_generate_tests(metafunc):
    """Each test of a graph runs on both engines, unless it is marked for one."""
    if "engine" in metafunc.fixturenames:
        marked = [name for name in ENGINES if metafunc.definition.get_closest_marker(name)]
        metafunc.parametrize("engine", marked or ENGINES[: 1 + servers.is_wanted()])


def pytest_collection_modifyitems(items):
    """The server's tests that need WordNet come last, so that it is loaded once."""
    items.sort(key=lambda item: "neo4j" in item.name and "lexical_graph" in item.fixturenames)


@pytest.fixture(scope="session")
def neo4j_server():
    if not servers.is_wanted():
        pytest.skip(f"{servers.VARIABLE} names no server, and there is no Docker")
    with servers.started() as address:
        if servers.run(address, "MATCH (n) RETURN 1 LIMIT 1"):
            pytest.fail(f"The tests erase the server, so {servers.VARIABLE} must name an empty one")
        yield address
        servers.wipe(address)


@pytest.fixture
def graph(engine, request, tmp_path, monkeypatch):
    """An empty default database: ./kg.db in a folder of the test's own, or the server."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("KG_DB", raising=False)
    if engine == "neo4j":
        address = request.getfixturevalue("neo4j_server")
        servers.wipe(address, keep_wordnet="lexical_graph" in request.fixturenames)
        monkeypatch.setenv("KG_DB", address)
    return kg.open()


@pytest.fixture
def lexical_graph(graph, request):
    if graph.path:
        shutil.copy(request.getfixturevalue("wordnet_database"), graph.path)
    else:
        graph.load_lexicon()
    return graph


@pytest.fixture
def snapshot(graph):
    """Gives what changes with any write: the file's bytes, or the server's nodes."""
    if graph.path:
        return graph.path.read_bytes
    nodes = "MATCH (n) WHERE NOT (n:Word OR n:Sense OR n:Synset) RETURN n, COUNT { (n)--() }"
    return lambda: sorted(map(str, servers.run(os.environ["KG_DB"], nodes)))


@pytest.fixture
def write(tmp_path):
    def write(name, *lines):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
        return path

    return write


@pytest.fixture
def read(graph, write):
    """Loads a document for each text."""

    def load(*texts):
        paths = [write(f"notes/{number}.txt", text) for number, text in enumerate(texts)]
        graph.load_text(paths[0].parent)
        return graph

    return load


@pytest.fixture
def cli(graph):
    """Run a command; a traceback fails the test."""

    def run(*arguments, status=0, **options):
        result = CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False, **options)
        assert result.exit_code == status, result.output
        return result

    return run


@pytest.fixture(scope="session")
def server():
    """The address in a variable. Without one a test skips, but in CI it fails."""

    def address(variable):
        if not os.environ.get(variable):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{variable} names no server")
        return os.environ[variable]

    return address


@pytest.fixture
def postgres(server):
    """The URL of a new database on the test server, and a connection to it."""
    address, name = server("KG_TEST_POSTGRES"), f"kg_{uuid.uuid4().hex}"
    url = sa.make_url(address).set(database=name).render_as_string(hide_password=False)
    with psycopg.connect(address, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        with psycopg.connect(url, autocommit=True) as connection:
            yield url, connection
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def seeded(graph, write):
    def load(**pairs):
        for relation, rows in pairs.items():
            graph.load_seeds(write(f"{relation}.csv", "x,y", *rows), relation)
        return graph

    return load

"""A Neo4j server that a team shares, perhaps with other people's nodes in it.

Two locks order its users. Each is an open transaction, so it ends when its holder dies. A writer
holds `write` throughout. A reader holds `read`, and so does a writer from its first commit on; so
no command sees half a write. A write that committed batches and then died is named in the Meta
node, and the next command undoes it.

A lock is a write, so a user who may only read takes none. That user's command instead checks
that the Meta node, which every commit changes, is the same after it as before.
"""

import logging
import os
import secrets
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import neo4j
from neo4j.exceptions import AuthError, ClientError, DriverError, Neo4jError, SessionExpired

from kg.errors import DatabaseError, InputError
from kg.graph import layout, upgrades
from kg.graph.database import FORMAT, Database, check_format
from kg.graph.queries import statements
from kg.graph.server_session import ServerSession, retried
from kg.loaders.urls import public_name

log = logging.getLogger(__name__)
logging.getLogger("neo4j").addHandler(logging.NullHandler())  # its errors reach us as exceptions

SCHEMES = [f"{kind}{tls}" for kind in ("bolt", "neo4j") for tls in ("", "+s", "+ssc")]
CONNECT_SECONDS = 5
QUIET_SECONDS = 3  # a longer wait for a lock is reported
_NO_WRITING = ("Forbidden", "ReadOnly", "AccessMode")  # in the codes of the server's errors


class ServerDatabase(Database):
    path = None

    def __init__(self, address: str) -> None:
        self.name = public_name(address)
        if address.partition("://")[0].lower() not in SCHEMES:
            raise InputError(
                f"{self.name}: a server's URL starts with bolt://, neo4j:// or neo4j+s://."
            )
        try:
            url = urlsplit(address)
            plain = url.hostname and url.port != 0 and url.path in ("", "/")
        except ValueError:
            plain = False
        if not plain or any(mark in address for mark in "@?#"):
            raise InputError(
                "A server's URL holds only its host and port, such as bolt://localhost:7687; "
                "give the rest in NEO4J_USERNAME, NEO4J_PASSWORD and NEO4J_DATABASE."
            )
        self._address = address

    @contextmanager
    def reading(self) -> Iterator[ServerSession]:
        with self._connected() as server:
            is_locked = server.is_set_up() and self._lock_to_read(server)
            session = ServerSession(partial(server.begin, neo4j.READ_ACCESS))  # never committed
            if is_locked:
                yield session
                return
            before = session.run("server/state").to_pylist()
            for state in before:
                check_format(self.name, state["format"])
                if state["unfinished"] is not None:
                    raise DatabaseError(
                        f"{self.name} holds a write that is under way or was cut short; try "
                        "again later, or after a user who may write has run `kg status`."
                    )
            yield session
            if session.run("server/state").to_pylist() != before:
                raise DatabaseError(f"{self.name} changed as it was read; run the command again.")

    def _lock_to_read(self, server: Connection) -> bool:
        """False if this user, or this database, allows no write."""
        try:
            server.lock("read")
        except (Neo4jError, SessionExpired) as error:  # the second, if routing finds no writer
            if isinstance(error, Neo4jError) and not _is_forbidden(error):
                raise
            return False
        self._recover(server)
        return True

    @contextmanager
    def writing(self, origin: Path | None = None) -> Iterator[ServerSession]:
        with self._connected() as server:
            if not server.is_set_up():
                server.set_up()
            server.lock("write")
            self._recover(server)
            stamp = secrets.randbits(62)

            def commit(transaction: neo4j.Transaction, unfinished: int | None = stamp) -> None:
                server.lock("read")
                state = {"format": FORMAT, "unfinished": unfinished, "commit": secrets.randbits(62)}
                for query in ("catalog/save_format", "server/save_state"):
                    [statement] = statements(query)
                    transaction.run(statement, state)
                server.check_locks()
                transaction.commit()

            session = ServerSession(partial(server.begin, neo4j.WRITE_ACCESS), stamp, commit)
            try:
                upgrades.upgrade_rows(session)
                yield session
                session.run("server/purge")
                session.attempt(partial(commit, unfinished=None))
            except Exception:
                # While this writer holds its lock, an unfinished write can only be its own.
                with suppress(Neo4jError, DriverError, OSError):  # else the next command will
                    session.transaction.close()
                    self._recover(server)
                raise

    def _recover(self, server: Connection) -> None:
        for state in server.once("server/state"):
            check_format(self.name, state["format"])
            if state["unfinished"] is not None:
                server.lock("read")
                if state in server.once("server/state"):  # a reader may have done it meanwhile
                    log.info("Undoing a write that was cut short")
                    server.once("server/undo", unfinished=state["unfinished"])

    @contextmanager
    def _connected(self) -> Iterator[Connection]:
        try:
            with ExitStack() as stack:
                driver = neo4j.GraphDatabase.driver(
                    self._address,
                    auth=_credentials(),
                    connection_timeout=CONNECT_SECONDS,
                    connection_acquisition_timeout=2 * CONNECT_SECONDS,
                    notifications_min_severity="OFF",
                    telemetry_disabled=True,
                )
                server = Connection(stack.enter_context(driver), stack)
                try:
                    yield server
                except KeyboardInterrupt:
                    server.cancel()
                    raise
        except (Neo4jError, DriverError) as error:
            raise DatabaseError(f"{self.name} {_problem(error)}") from error


class Connection:
    """The driver's sessions for one piece of work. Closing them rolls back what is still open."""

    def __init__(self, driver: neo4j.Driver, stack: ExitStack) -> None:
        self._driver, self._stack = driver, stack
        # On a cluster, a transaction then sees at least what the earlier ones saw. The state is
        # read from the leader once a lock is held, so that includes the whole of the last write.
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager()
        self._sessions: list[neo4j.Session] = []
        self._locks: dict[str, neo4j.Transaction] = {}

    def begin(self, access: str) -> neo4j.Transaction:
        session = self._stack.enter_context(self._session(access))
        self._sessions.append(session)
        transaction = session.begin_transaction(timeout=0)
        self._stack.callback(_close, transaction)
        return transaction

    def once(self, query: str, **parameters: Any) -> list[dict[str, Any]]:
        """Run each statement of a file in a transaction of its own."""
        return [retried(partial(self._alone, s, parameters)) for s in statements(query)][-1]

    def is_set_up(self) -> bool:
        [statement] = statements("server/ready")
        return bool(retried(partial(self._alone, statement, {}, neo4j.READ_ACCESS)))

    def set_up(self) -> None:
        """Every step may be repeated, by this user or by another at the same time."""
        for table in layout.tables():
            if not table.ends:
                self._repeated(
                    f"CREATE CONSTRAINT kg_{table.name} IF NOT EXISTS "
                    f"FOR (n:`{table.name}`) REQUIRE n.kg_key IS UNIQUE"
                )
        for statement in statements("schema/server"):
            self._repeated(statement)

    def lock(self, name: str) -> None:
        if name not in self._locks:
            notice = threading.Timer(QUIET_SECONDS, log.info, ["Waiting for another kg command"])
            notice.start()
            try:
                self._locks[name] = retried(partial(self._locked, name))
            finally:
                notice.cancel()

    def _locked(self, name: str) -> neo4j.Transaction:
        transaction = self.begin(neo4j.WRITE_ACCESS)
        transaction.run(statements("server/lock")[0], name=name).consume()
        return transaction

    def check_locks(self) -> None:
        for transaction in self._locks.values():
            transaction.run("RETURN 1").consume()

    def cancel(self) -> None:
        """Drop the connections, without waiting for what the server is doing on them."""
        for session in self._sessions:
            session.cancel()

    def _session(self, access: str = neo4j.WRITE_ACCESS) -> neo4j.Session:
        return self._driver.session(
            database=os.environ.get("NEO4J_DATABASE") or None,
            default_access_mode=access,
            bookmark_manager=self._bookmarks,
            fetch_size=-1,
        )

    def _alone(
        self, statement: str, parameters: dict[str, Any], access: str = neo4j.WRITE_ACCESS
    ) -> list[dict[str, Any]]:
        with self._session(access) as session:
            return [dict(record) for record in session.run(statement, parameters)]

    def _repeated(self, statement: str) -> None:
        with self._session() as session:
            try:
                session.execute_write(lambda transaction: transaction.run(statement).consume())
            except ClientError as error:
                if "AlreadyExists" not in error.code:
                    raise


def _close(transaction: neo4j.Transaction) -> None:
    with suppress(Neo4jError, DriverError, OSError):
        transaction.close()


def _credentials() -> tuple[str, str] | None:
    user, _, password = os.environ.get("NEO4J_AUTH", "").partition("/")
    if given := os.environ.get("NEO4J_PASSWORD"):
        return os.environ.get("NEO4J_USERNAME") or os.environ.get("NEO4J_USER") or "neo4j", given
    return (user, password) if password else None


def _is_forbidden(error: Neo4jError) -> bool:
    return any(word in error.code for word in _NO_WRITING)


def _problem(error: Neo4jError | DriverError) -> str:
    code = getattr(error, "code", "") or ""
    if isinstance(error, AuthError) or "AuthenticationRateLimit" in code:
        return "refused the login; check NEO4J_USERNAME and NEO4J_PASSWORD."
    if isinstance(error, Neo4jError) and _is_forbidden(error):
        return "does not let you write, which this command needs; ask a user who may to run it."
    if "Memory" in code:
        return "ran out of memory, and nothing was changed; raise server.memory.heap.max_size."
    if isinstance(error, neo4j.exceptions.IncompleteCommit):
        return "was lost during a commit; when it is back, run the command again."
    if isinstance(error, DriverError):
        return (
            "cannot be reached, and nothing was changed; check that the server runs and that "
            "the URL's scheme and port are right, then run the command again."
        )
    return f"failed, and nothing was changed: {' '.join((error.message or code).split())}"

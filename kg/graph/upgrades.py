"""Bringing a knowledge base of an earlier format up to today's."""

import logging
import re

from kg.graph.database import FORMAT
from kg.graph.layout import quoted
from kg.graph.queries import statements
from kg.graph.session import Session

log = logging.getLogger(__name__)


def upgrade_tables(session: Session, version: int) -> None:
    """Only a file declares tables. A user's own one gives way to a new one of its name."""
    for old in range(version, FORMAT):
        script = "\n".join(statements(f"schema/from-{old}"))
        added = {name.lower() for name in re.findall(r"CREATE \w+ TABLE (\w+)", script)}
        for table in session.tables():
            if table.name.lower() in added:
                own = f"{table.name}_own"
                log.warning("kg now has a table %s, so yours is named %s.", table.name, own)
                session.execute(f"ALTER TABLE {quoted(table.name)} RENAME TO {quoted(own)}", {})
        session.run(f"schema/from-{old}")


def upgrade_rows(session: Session) -> None:
    """For a file, a server or a restored backup. Rows of today's format stay as they are."""
    if len(session.run("schema/former_setting")):
        session.run("schema/rows-from-2")

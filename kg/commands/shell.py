"""The Cypher shell. It holds the database only while a statement runs."""

import math
import re
import shlex
import sys
import time
from collections.abc import Iterator
from contextlib import suppress

import click
import platformdirs

from kg.api import Graph
from kg.base.escaping import printable
from kg.commands.cypher import show_recipes
from kg.commands.progress import say
from kg.errors import InputError, KgError
from kg.graph import cookbook, layout
from kg.graph.user_cypher import tokens
from kg.output import export

SHOWN = 100  # rows of a table
FORMS = ("table", "csv", "json")
COMMANDS = {
    "help": ("", "show this"),
    "schema": ("", "list the labels and edges, with their properties"),
    "cookbook": ("[NAME]", "list the named queries, or show one"),
    "param": ("[NAME=VALUE…]", "set parameters, or list them"),
    "format": ("|".join(FORMS), f"choose the output; a table shows {SHOWN} rows"),
    "quit": ("", "leave, as Ctrl-D does"),
}
_BY_NAME = re.compile(r"([a-z_-]+)((?:\s+\w+=.*?)?);?", re.IGNORECASE | re.DOTALL)


class Shell:
    def __init__(self, graph: Graph, write: bool, timeout: float | None) -> None:
        self._graph, self._write = graph, write
        self._timeout = math.inf if timeout is None else timeout
        self._typed: dict[str, str] = {}
        self._form = "table"

    def run(self) -> None:
        with suppress(EOFError):
            if sys.stdin.isatty():
                self._converse()
            else:  # a script stops at its first error
                for entry in _entries():
                    self._enter(entry)

    def _converse(self) -> None:
        from prompt_toolkit import PromptSession
        from prompt_toolkit.history import FileHistory
        from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
        from prompt_toolkit.lexers import PygmentsLexer
        from pygments.lexers.graph import CypherLexer

        from kg.commands.completion import CypherCompleter

        keys = KeyBindings()

        @keys.add("enter")
        def enter(event: KeyPressEvent) -> None:
            if _is_whole(event.current_buffer.text):
                event.current_buffer.validate_and_handle()
            else:
                event.current_buffer.insert_text("\n")

        history = platformdirs.user_state_path("kg", ensure_exists=True) / "history"
        history.touch(0o600)
        session = PromptSession[str](
            "kg (write)> " if self._write else "kg> ",
            multiline=True,
            prompt_continuation=lambda width, *_: "… ".rjust(width),
            history=FileHistory(history),
            completer=CypherCompleter(COMMANDS),
            lexer=PygmentsLexer(CypherLexer),
            key_bindings=keys,
        )
        self._graph.query("RETURN 1", timeout=math.inf)  # a bad database is named at once
        say("End a statement with ; and complete with Tab. :help lists the commands.")
        while True:
            try:
                self._enter(session.prompt())
            except KeyboardInterrupt:
                say("Stopped. Ctrl-D leaves the shell.")
            except KgError as error:
                say(f"Error: {error}")

    def _enter(self, text: str) -> None:
        if (text := text.strip()).startswith(":"):
            name, _, rest = text[1:].rstrip("; ").partition(" ")
            self._command(name.lower(), rest.strip())
        elif found := _by_name(text):
            known = cookbook.defaults(cookbook.recipe(found[1]))
            kept = {name: value for name, value in self._typed.items() if name in known}
            self._query(found[1], kept | _pairs(found[2]))
        else:
            for statement in tokens.split(text):
                if not tokens.is_blank(statement):
                    self._query(statement, self._typed)

    def _query(self, text: str, typed: dict[str, str]) -> None:
        start, top = time.perf_counter(), SHOWN if self._form == "table" else None
        given = cookbook.parsed(text, typed)
        rows = self._graph.query(text, given, write=self._write, top=top, timeout=self._timeout)
        if rows.fields:
            export.write(rows.fields, rows.tuples(), self._form, None, None)
        count = f"{len(rows)} of " * (len(rows) < rows.total) + f"{rows.total:,}"
        say(f"{count} row{'s' * (rows.total != 1)} in {time.perf_counter() - start:.2f} s")

    def _command(self, name: str, rest: str) -> None:
        if name in ("quit", "exit", "q"):
            raise EOFError
        if name == "help":
            click.echo("CYPHER;  runs a statement.  NAME P=VALUE…  runs a query of the cookbook.")
            for command, (arguments, purpose) in COMMANDS.items():
                click.echo(f":{f'{command} {arguments}':24}{purpose}")
        elif name == "schema":
            for table in layout.tables():
                ends = ", ".join(f"({a})-[:{table.name}]->({b})" for a, b in table.ends)
                click.echo(f"{ends or f'({table.name})'}  {', '.join(table.properties)}".rstrip())
        elif name == "cookbook":
            show_recipes([cookbook.recipe(rest)] if rest else self._graph.cookbook())
        elif name == "param":
            self._typed |= _pairs(rest)
            for key, value in self._typed.items() if not rest else ():
                click.echo(printable(f"${key} = {value}"))
        elif name == "format" and rest.lower() in FORMS:
            self._form = rest.lower()
        else:
            raise InputError(f":{f'{name} {rest}'.strip()} is no command; :help lists them.")


def _entries() -> Iterator[str]:
    text = ""
    for line in sys.stdin:
        if _is_whole(text := text + line):
            yield text
            text = ""
    yield text


def _is_whole(text: str) -> bool:
    text = text.strip()
    return (
        tokens.is_blank(text) or text[0] == ":" or bool(_by_name(text)) or tokens.is_complete(text)
    )


def _by_name(text: str) -> re.Match[str] | None:
    found = _BY_NAME.fullmatch(text)
    return found if found and found[1] in cookbook.recipes() else None


def _pairs(text: str) -> dict[str, str]:
    try:
        return dict(word.split("=", 1) for word in shlex.split(text))
    except ValueError:
        raise InputError("Write NAME=VALUE, and quote a value that has spaces.") from None

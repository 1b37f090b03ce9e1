"""What every command shares: the graph, and the options of a listing."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial, wraps
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, cast

import click

import kg
from kg.commands import progress
from kg.errors import NoRowsError
from kg.graph import values
from kg.output import export

if TYPE_CHECKING:
    from kg.api import Graph


TABLE_ROWS = 40


class Rows(Protocol):
    fields: tuple[str, ...]

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Any]: ...
    def tuples(self, top: int | None = None) -> Iterable[Sequence[Any]]: ...


def graph() -> Graph:
    return kg.open(click.get_current_context().find_root().obj)


def given(options: dict[str, Any]) -> dict[str, Any]:
    """The options that the user set; the API holds the defaults."""
    return {name: value for name, value in options.items() if value is not None}


def options[Command: Callable[..., Any]](
    *decorators: Callable[[Any], Any],
) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


encoding_option = click.option(
    "--encoding", help="Of a text file, such as cp932.  [default: UTF-8]"
)
_top_option = click.option(
    "--top",
    type=click.IntRange(1, 10**15),
    metavar="N",
    help=f"Only the first N rows.  [default: {TABLE_ROWS} in a table on screen, else all]",
)


def listing(
    *,
    limited: bool = False,
    decimals: int | None = 6,
    sql: bool = False,
    graphml: bool = False,
    own_top: bool = False,
    prose: Callable[[Iterable[Any]], None] | None = None,
    filled_in: Callable[..., object] | None = None,
) -> Callable[[Callable[..., Rows]], Callable[..., None]]:
    """Show the rows that a command returns.

    A `limited` command is told how many are needed, and one that can give `sql` whether it should.
    One with its `own_top` gives that option another meaning. `prose` shows, in place of a table
    on screen, rows that are too wide for one. For rows that people answer, `filled_in` takes an
    earlier output and the arguments, and tells whether it holds answers that would be lost.
    """
    forms = ["table", "csv", "json", *["sql"] * sql, *["graphml"] * graphml]
    is_sheet = filled_in is not None

    def decorate(command: Callable[..., Rows]) -> Callable[..., None]:
        @click.option(
            "--format",
            "form",
            type=click.Choice(forms, case_sensitive=False),
            help="[default: table, or by the suffix of --output]",
        )
        @click.option(
            "--output",
            "-o",
            type=click.Path(dir_okay=False, path_type=Path),
            help=f"Write to a .{', .'.join(forms[1:])}, .xlsx or .txt file.",
        )
        @wraps(command)
        def show(
            form: str | None, output: Path | None, top: int | None = None, **arguments: Any
        ) -> None:
            _check_outputs(output, **arguments)
            form = export.form_for(output, form, [*forms, "xlsx"])
            if filled_in and output and output.is_file():
                _spare_answers(output, partial(filled_in, output, **arguments))
            preview = form == "table" and not output and not top
            if limited:
                arguments["top"] = TABLE_ROWS + 1 if preview else top
            if sql:
                arguments["as_sql"] = form == "sql"
            rows = command(**arguments)
            progress.pause()
            count = TABLE_ROWS if preview else top
            if form == "graphml":
                export.save(export.graphml(cast(values.Rows, rows).networkx()), output)
            elif prose and form == "table" and not output:
                prose(islice(rows, count))
            else:
                shown = rows.tuples(count)
                export.write(rows.fields, shown, form, output, decimals, for_excel=is_sheet)
            if output:
                progress.say(f"Wrote {min(len(rows), top or len(rows)):,} rows to {output}.")
            elif preview and len(rows) > TABLE_ROWS:
                known = getattr(rows, "total", None if limited else len(rows))
                total = f" of {known:,}" if known else ""
                progress.say(f"The first {TABLE_ROWS} rows{total}; use --format csv for all.")

        return show if own_top else _top_option(show)

    return decorate


def _check_outputs(output: Path | None, /, plot: str | None = None, **arguments: Any) -> None:
    """Nothing that is written replaces a loaded file, or one that this command reads."""
    given = chain.from_iterable(v if isinstance(v, tuple) else [v] for v in arguments.values())
    read = [each for each in given if isinstance(each, str | Path) and os.path.isfile(each)]  # noqa: PTH113
    for path in [Path(each) for each in (output, plot) if each]:
        graph().check_output(path)
        if path.is_file() and any(map(path.samefile, read)):
            raise kg.InputError(f"{path} is read by this command; write to another file.")


def _spare_answers(output: Path, filled_in: Callable[[], object]) -> None:
    try:
        unstored = filled_in()
    except NoRowsError:
        return
    except kg.InputError:  # a fault that a person made in filling it in
        unstored = True
    if unstored:
        raise kg.InputError(
            f"{output} holds answers that are not stored; write to another file, or delete it."
        )

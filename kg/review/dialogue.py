"""Reviewing by question and answer, one source column or table at a time."""

from collections.abc import Callable, Iterable
from itertools import groupby

from kg.base.names import fold
from kg.errors import InputError, KgError
from kg.loaders.reviews import Change
from kg.review.columns import NO_COLUMN, Names
from kg.review.records import Proposal
from kg.review.table_names import TableNames, shown

KEYS = (
    "1 2…: accept   r 1 2…: reject (r: all)   a {name}: add   n: no match   "
    "Enter: skip   u: undo   q: quit"
)


class Dialogue:
    """Each answer is stored before the next question, so that no end of the process loses it."""

    def __init__(
        self, sheet: Iterable[Proposal], targets: Names, store: Callable[[list[Change]], object]
    ) -> None:
        self._targets, self._store = targets, store
        self._noun = "table" if isinstance(targets, TableNames) else "column"
        self._keys = KEYS.format(name="TABLE" if self._noun == "table" else "TABLE.COLUMN")
        columns = ((name, list(rows)) for name, rows in groupby(sheet, lambda row: row[:2]))
        self._columns = [
            (name, rows)
            for name, rows in columns
            if not any(row.decision in ("accept", "no match", "exclude") for row in rows)
        ]
        self._answers: list[tuple[int, list[Change]]] = []

    def changes(self) -> list[Change]:
        """The last answer about each pair."""
        return list({c[:2]: c for _, changes in self._answers for c in changes}.values())

    def run(self, ask: Callable[[], str], show: Callable[[str], None]) -> bool:
        """Whether it came to its end, and the user did not quit."""
        show(self._keys if self._columns else f"Every {self._noun} is decided.")
        at = 0
        while at < len(self._columns):
            offered = self._offered(at)
            for line in self._question(at, offered):
                show(line)
            answer = ask().strip()
            if fold(answer) in ("q", "quit"):
                return False
            try:
                at = self._answer(at, offered, answer)
            except KgError as error:
                show(str(error))
        return True

    def _offered(self, at: int) -> list[Proposal]:
        done = {c.target for column, changes in self._answers if column == at for c in changes}
        rows = self._columns[at][1]
        return [r for r in rows if r.target_table and not r.decision and r[2:4] not in done]

    def _question(self, at: int, offered: list[Proposal]) -> list[str]:
        name, (first, *_) = self._columns[at]
        title = f"[{at + 1}/{len(self._columns)}] {shown(name)}"
        lines = ["", f"{title}  {first.source_type}  {first.source_description}".rstrip()]
        for number, row in enumerate(offered, 1):
            target = f"{shown(row[2:4])}  {row.target_type}  {row.target_description}".rstrip()
            lines += [f"  {number}  {row.score:.2f}  {target}", f"           {row.reason}"]
        return lines if offered else [*lines, "  No proposal."]

    def _answer(self, at: int, offered: list[Proposal], answer: str) -> int:
        """Take an answer, and give the column to ask about next."""
        key, _, rest = answer.partition(" ")
        words = fold(answer).replace(",", " ")
        numbered = {str(number): row[2:4] for number, row in enumerate(offered, 1)}
        numbers = words.removeprefix("r").split()
        verdict = "rejected" if words.startswith("r") else "accepted"
        if not words.strip():
            return at + 1
        if words == "u":
            if not self._answers:
                raise InputError("Nothing to undo here; `kg decide --undo` removes older ones.")
            return self._undo()
        if words == "n":
            targets = [NO_COLUMN]
        elif fold(key) == "a" and rest:
            targets = [self._targets.find(rest.strip())]
        elif numbered.keys() >= set(numbers):
            targets = [numbered[number] for number in numbers or numbered]
        else:
            raise InputError(self._keys)
        changes = [Change(self._columns[at][0], target, verdict) for target in targets]
        self._store(changes)
        self._answers.append((at, changes))
        return at if verdict == "rejected" and self._offered(at) else at + 1

    def _undo(self) -> int:
        """A pair that the last answer decided was open before it, or rejected."""
        *earlier, (at, changes) = self._answers
        rejected = {row[2:4] for row in self._columns[at][1] if row.decision}
        rejected |= {c.target for column, each in earlier if column == at for c in each}
        self._store(
            [c._replace(verdict="rejected" if c.target in rejected else "undone") for c in changes]
        )
        self._answers.pop()
        return at

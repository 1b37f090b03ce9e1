"""The answers to a question, as records and as rows."""

from collections.abc import Iterable, Iterator
from typing import Any

from kg.records import Answer, Chain, Step


class Answers(list[Answer]):
    """Stated answers and then inferred ones, each best first."""

    fields: tuple[str, ...] = (*Answer._fields[:-2], "evidence", "against")

    def __init__(
        self, answers: Iterable[Answer] = (), terms: Iterable[str] = (), why_empty: str = ""
    ) -> None:
        super().__init__(answers)
        self.terms = list(terms)  # the names that the question's words stood for
        self.why_empty = why_empty

    def tuples(self, top: int | None = None) -> Iterator[tuple[Any, ...]]:
        """With the quotations of the best chain, and of the best against it, as text."""
        for answer in self[:top]:
            against = (
                f"{answer.against[0].path}: {_quoted(answer.against[0])}" if answer.against else ""
            )
            yield (*answer[:-2], _quoted(answer.chains[0]), against)


def source(step: Step) -> str:
    """The document, page and sentence; or the file of seeds."""
    if step.position is None:
        return step.document
    page = f", page {step.page}" if step.page else ""
    place = f"sentence {step.position}" if step.position else "title"
    return f"{step.document}{page}, {place}"


def cited(step: Step) -> str:
    if not step.quotation:
        return f"{step.x} → {step.y} (a seed of {source(step)})"
    return f"“{step.quotation}” ({source(step)})"


def _quoted(chain: Chain) -> str:
    return " ".join(map(cited, chain.steps))

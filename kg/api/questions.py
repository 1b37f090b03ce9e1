"""Questions about causes, effects and remedies."""

import logging
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from kg.graph.catalog import Catalog
from kg.options import check_positive
from kg.output.answers import Answers

if TYPE_CHECKING:
    from kg.documents.questions.answers import Questions

log = logging.getLogger(__name__)


def ask(
    catalog: Catalog,
    question: Callable[[Questions], Answers],
    top: int | None,
    source: str | Sequence[str],
    across: bool,
) -> Answers:
    from kg.documents.questions.answers import Questions

    if top is not None:
        check_positive("top", top)
    answers = question(Questions(catalog, [source] if isinstance(source, str) else source, across))
    if not answers:
        log.warning("%s", answers.why_empty)
    return Answers(answers[:top], answers.terms, answers.why_empty)

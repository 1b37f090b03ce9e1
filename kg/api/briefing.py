"""Writing the report."""

import logging
from pathlib import Path

from kg.brief import composing, files
from kg.brief.wording import WORDINGS
from kg.graph.database import Database
from kg.graph.steps import answer
from kg.options import check_choice, check_positive
from kg.output import export

log = logging.getLogger(__name__)


def write(
    database: Database, term: str | None, output: Path, top: int, language: str | None
) -> int:
    content = files.writer_for(output)
    check_positive("top", top)
    if language is not None:
        check_choice("language", language, tuple(WORDINGS))
    report = answer(database, lambda catalog: composing.compose(catalog, term, top, language))
    export.save(content(report), output)
    if not report.sections:
        [(_, [why])] = report.summary
        log.warning("%s", why)
    return sum(len(section.findings) for section in report.sections)

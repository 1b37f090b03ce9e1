"""Writing a schema's dictionary for other people and tools."""

from functools import partial
from pathlib import Path

from kg.api import sources
from kg.describe import facts
from kg.errors import InputError
from kg.graph.catalog import Catalog
from kg.graph.database import Database
from kg.graph.incoming import kept_in
from kg.graph.steps import answer
from kg.loaders.dictionary import LANGUAGES
from kg.options import PUBLISHED_FORMATS, check_choice
from kg.publish import as_dbml, as_dbt, as_markdown, as_mermaid, files
from kg.publish.book import Book

BY_SUFFIX = {".md": "markdown", ".dbml": "dbml", ".mmd": "mermaid", ".yml": "dbt", ".yaml": "dbt"}


def publish(database: Database, name: str, output: Path, form: str | None, language: str) -> Path:
    """Gives the file to open."""
    suffix = output.suffix.lower()
    form = form or BY_SUFFIX.get(suffix, "html")
    check_choice("format", form, PUBLISHED_FORMATS)
    check_choice("language", language, LANGUAGES)
    is_folder = form == "html" or (form == "markdown" and suffix != ".md")
    if is_folder and suffix in (".html", ".htm") and not output.is_dir():
        raise InputError(f"{output}: this format is a folder of pages; name a folder.")
    if not is_folder and output.exists() and not output.is_file():
        raise InputError(f"{output}: this format is one file; name a file.")
    if not output.is_dir():  # the folder that the rows came from may take a site
        sources.check_output(database, output)
    book = Book(name, answer(database, lambda catalog: facts.gather(catalog, name)), language)

    check = partial(_check_not_loaded, database)
    if form == "html":
        from kg.publish import as_html  # its diagrams need SciPy, which is slow to import

        files.write_folder(output, as_html.pages(book), name, check)
        return output / "index.html"
    if is_folder:
        files.write_folder(output, as_markdown.pages(book), name, check)
        return output / "README.md"
    if form == "markdown":
        files.write_file(output, as_markdown.text(book), ".md")
    elif form == "dbml":
        files.write_file(output, as_dbml.text(book), ".dbml")
    elif form == "mermaid":
        files.write_file(output, as_mermaid.text(book), ".mmd")
    else:
        files.save(output, as_dbt.text(book, output))
    return output


def _check_not_loaded(database: Database, paths: list[Path]) -> None:
    def check(catalog: Catalog) -> None:
        for path in filter(Path.exists, paths):
            if source := kept_in(catalog, path):
                problem = f"is a file of the {source.kind} {source.name!r}; publish elsewhere."
                raise InputError(f"{path} {problem}")

    answer(database, check)

"""What holds for all readers: saved forms, limits, and one line of error for any input."""

import csv
import gzip
import io
import zipfile
import zlib

import docx
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.errors import InputError
from kg.evaluation import read_gold
from kg.loaders import capped
from kg.loaders.all_words import read_corpus, read_key
from kg.loaders.documents import read_documents
from kg.loaders.glossary import read_glossary
from kg.loaders.labels import read_labels
from kg.loaders.omw import read_omw
from kg.loaders.pairs import read_mentions, read_seeds, read_triples
from kg.loaders.relation_files import read_relation
from kg.loaders.reviews import read_reviews
from kg.loaders.schema import read_schema
from kg.loaders.synonyms import read_synonyms
from kg.loaders.urls import public_name

ODD = ["NA", "null", "007", "a, b; c"]
TABLES = {
    "schema": (lambda path: read_schema(path)[0].columns, "table column", ["t", None]),
    "glossary": (lambda path: [e[:4] for e in read_glossary(path)], "token english", [None, None]),
    "gold": (read_gold, "table column meaning", ["t", None, "m"]),
    "labels": (read_labels, "x y correct", [None, "y", "yes"]),
    "mentions": (lambda p: read_mentions(p).rows.to_pylist(), "x pattern y", [None, "p", "y"]),
    "seeds": (lambda path: read_seeds(path).rows.to_pylist(), "x y", [None, "y"]),
    "triples": (lambda p: read_triples(p).rows.to_pylist(), "head relation tail", [None, "r", "t"]),
    "synonyms": (read_synonyms, "term synonym", [None, "s"]),
    "documents": (read_documents, "title text", [None, "Rain causes floods."]),
    "reviews": (
        lambda path: [change[:3] for change in read_reviews(path)],
        "source_table source_column target_table target_column decision",
        ["t", None, "u", "c", "accept"],
    ),
}


def text(rows, separator=",", end="\n", **options):
    csv.writer(file := io.StringIO(), delimiter=separator, lineterminator=end, **options).writerows(
        rows
    )
    return file.getvalue()


def headed(rows, change):
    return text([map(change, rows[0]), *rows[1:]])


def workbook(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


SAVED = {
    "byte-order mark": lambda rows: "\ufeff" + text(rows),
    "UTF-16": lambda rows: text(rows, "\t", "\r\n").encode("utf-16"),
    "CRLF": lambda rows: text(rows, end="\r\n"),
    "semicolons": lambda rows: text(rows, ";"),
    "Excel's separator line": lambda rows: "sep=;\n" + text(rows, ";"),
    "tabs": lambda rows: text(rows, "\t"),
    "all quoted": lambda rows: text(rows, quoting=csv.QUOTE_ALL),
    "capitals": lambda rows: headed(rows, str.upper),
    "spaces": lambda rows: headed(rows, " {} ".format),
    "full width": lambda rows: headed(
        rows, lambda cell: "".join(chr(ord(c) + 0xFEE0) for c in cell)
    ),
    "reordered": lambda rows: text(row[::-1] for row in rows),
    "extra columns": lambda rows: text(["other", *row, ""] for row in rows),
    "empty rows": lambda rows: text(r for row in rows for r in ([], row, [""] * len(row))),
    "title": lambda rows: "Exported on Monday, by hand\n\n" + text(rows),
    "workbook": lambda rows: workbook([["Title"], [], *rows]),
}


def write(path, content):
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


@pytest.mark.parametrize("reader", TABLES)
@pytest.mark.parametrize("form", SAVED)
def test_a_table_as_people_save_it(tmp_path, reader, form):
    read, header, cells = TABLES[reader]
    rows = [header.split(), *([cell or odd for cell in cells] for odd in ODD)]
    clean = read(write(tmp_path / "table.csv", text(rows)))
    assert all(repr(odd) in repr(clean) for odd in ODD)
    assert read(write(tmp_path / "table.csv", SAVED[form](rows))) == clean


def sheet_with(xml):
    source, file = zipfile.ZipFile(io.BytesIO(workbook([["table", "column"]]))), io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in source.namelist():
            archive.writestr(
                name, source.read(name).replace(b"</sheetData>", xml + b"</sheetData>")
            )
    return file.getvalue()


def pdf_with(content):
    stream = zlib.compress(zlib.compress(content, 1))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R>>",
        b"<</Filter[/Fl/Fl]/Length %d>>stream\n%s\nendstream" % (len(stream), stream),
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % each for each in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>"


PAST_A_LIMIT = {
    "deep.html": (lambda: "<div>" * 200_000, "nested more than 5,000 deep"),
    "deep.md": (lambda: "Rain.\n\n" + "> " * 150 + "Snow.", "nested more than 100 deep"),
    "deep.jsonl": (lambda: "[" * 200_000, "nested too deeply"),
    "expanding.pdf": (lambda: pdf_with(b"0 0 1 1 re f " * 8_000_000), "the limit for its size"),
    "expanding.xlsx": (
        lambda: sheet_with(b"<row>%s</row>" % (b"<c/>" * 9_000_000)),
        "the limit for",
    ),
    "wide.csv": (lambda: "table,column" + "," * 20_000 + "\nt,c", "more than 16,384 cells"),
    "long.csv.gz": (lambda: gzip.compress(b"table,column\n" + b"t,c\n" * 2_000_001), "2,000,000"),
    "long.sql": (lambda: "CREATE TABLE t (" + "a," * 600_000 + "b);", "1,000,000 words"),
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_a_file_past_a_limit_is_refused(tmp_path, name, monkeypatch):
    monkeypatch.setattr(capped, "SECONDS", 1)
    content, message = PAST_A_LIMIT[name]
    read = read_documents if name.endswith(("html", "md", "jsonl", "pdf")) else read_schema
    with pytest.raises(InputError, match=message):
        read(write(tmp_path / name, content()))


def test_a_workbooks_escapes(tmp_path):
    rows = [["table", "column", "comment"], ["t", "Due_x005F_x0020_Date", "one_x000D_\ntwo"]]
    [table] = read_schema(write(tmp_path / "s.xlsx", workbook(rows)))
    assert table.columns[0][:3] == ("Due_x0020_Date", "", "one\ntwo")


COMMON = [*"\n\t,;\"' 、＃#<>%", "é", "語", "0.5", "1", "a"]
PIECES = {
    "relation.txt": (read_relation, ["X", "Y", " treats ", "x,y", "y,x"]),
    "wordnet.tab": (read_omw, ["00001740-n\t", "jpn:lemma\t", "eng:def\t", "lemma\t"]),
    "key.txt": (read_key, ["t1 ", "art%1:09:00::"]),
    "words.xml": (read_corpus, ["<sentence>", "</sentence>", '<instance id="t" pos="NOUN"/>']),
    "columns.csv": (
        read_schema,
        ["table", "column", "type", "テーブル名：", "物理名", "\ntable,column\n"],
    ),
    "rows.jsonl": (read_documents, ['{"text":', '"id":', '"Rain."', "}", "[", "null"]),
    "page.md": (read_documents, ["---\n", "title:", "- ", "```", "<p>", "|", "Rain."]),
}


@pytest.mark.parametrize("name", PIECES)
@settings(max_examples=150)
@given(data=st.data())
def test_any_input_is_read_or_gets_one_line_of_error(tmp_path_factory, name, data):
    read, own = PIECES[name]
    pieces = data.draw(st.lists(st.sampled_from(own) | st.sampled_from(COMMON), max_size=14))
    try:
        read(write(tmp_path_factory.getbasetemp() / name, "".join(pieces)))
    except InputError as error:
        assert name in str(error) and "\n" not in str(error)


@given(st.text("@/:?=&;#%x", max_size=6), st.text("@/:?=&;#%x", max_size=6))
def test_no_password_is_shown(before, after):
    assert "secret" not in public_name(f"postgresql://user:{before}secret{after}@host/db")


def test_a_mistyped_heading_is_named(tmp_path):
    with pytest.raises(InputError, match="headed 'japanse'; write japanese"):
        read_glossary(write(tmp_path / "g.csv", "token,english,japanse\nqty,quantity,数量\n"))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.json", '[\n {"id": 7, "text": "<p>Mud causes <b>skids</b>.</p>"}\n]'),
        ("t.csv", "Issue key,Summary,Description\n7,Skid,Mud causes skids.\n"),
        ("t.xlsx", workbook([["id", "text"], [7, "Mud causes skids."]])),
    ],
    ids=["json", "csv", "xlsx"],
)
def test_an_export_of_tickets(tmp_path, name, content):
    [document] = read_documents(write(tmp_path / name, content)).documents
    assert (document.name, document.sentences) == (
        f"{name}#7",
        [("Mud causes skids.", None, "paragraph")],
    )


def test_struck_and_hidden_words_are_left_out(tmp_path):
    word = docx.Document()
    paragraph = word.add_paragraph("Mud causes ")
    paragraph.add_run("floods and ").font.strike = True
    paragraph.add_run("some ").font.hidden = True
    paragraph.add_run("skids.").font.strike = False
    word.save(tmp_path / "a.docx")
    [document] = read_documents(tmp_path / "a.docx").documents
    assert document.sentences == [("Mud causes skids.", None, "paragraph")]

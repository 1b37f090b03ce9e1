import gzip
import io
import json
import os
import textwrap
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given
from hypothesis import strategies as st

from kg.errors import InputError
from kg.loaders.documents import read_documents
from kg.loaders.sentences import clean, join_lines, split_sentences


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


def texts(path, **options):
    """Each document's name, title and sentences."""
    documents = read_documents(path, **options).documents
    return [(name, title, [s.text for s in sentences]) for name, title, sentences in documents]


def pdf(*pages, trailer=""):
    """A PDF with these lines on each page. An empty line is a gap, and \\256 the ligature fi."""
    kids = " ".join(f"{5 + 2 * at} 0 R" for at in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/StandardEncoding>>",
        "<</Title(Notes)>>",
    ]
    for lines in pages:
        stream = "BT /F 10 Tf 12 TL 50 750 Td " + " ".join(f"({s}) '" for s in lines) + " ET"
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents {len(objects) + 2} 0 R"
            "/Resources<</Font<</F 3 0 R>>>>>>",
            f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
        ]
    body, index = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, source in enumerate(objects, 1):
        index += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{source}\nendobj\n"
    size = len(objects) + 1
    return (
        f"{body}xref\n0 {size}\n{index}trailer\n<</Size {size}/Root 1 0 R/Info 4 0 R{trailer}>>\n"
        f"startxref\n{len(body)}\n%%EOF"
    ).encode()


@pytest.mark.parametrize(
    "marked",
    [
        "Drugs, e.g. Aspirin, help. |Dr. Lee saw E. coli in 3.5 ml at 5 mg./kg.",
        "It lacks vitamin D. |The cause is hepatitis B. |Vaccines help John F. Kennedy.",
        "It kills.[1] |(See the list.) |Why? |It spreads.|Then it stops.",
        "The drug - a statin - causes pain in 5 - 10 days.",
        "喫煙は癌を引き起こす。|「痛い。辛い。」と言った。|本当？|はい。",
        "次に，３．５ｍｇを投与した．|Ｅ．ｃｏｌｉとE. coliが原因だ．",
        "Strep. pyogenes and Vibrio spp. cause fever. |Ito et al. [1999] saw it in Vol. 8.",
        "The '80s were dry. |A 5\" pipe burst. |The farmers' 2\" pipes held.",
        "Open it (slowly. |Steam burns. |Shut it (fast). |He said 'Go. Run.' |We ran.",
        "Pump failed. |replaced seal.",
        "雨が降った。|2019年は晴れた。|pHが下がる。",
        "ワシントンD.C.でDr.Stoneを読んだ。|翌日に帰った。",
    ],
)
def test_sentences_end_at_the_bars(marked):
    expected = [sentence.strip() for sentence in marked.split("|")]
    assert list(split_sentences(marked.replace("|", ""))) == expected


def test_an_inline_list_is_split_into_its_items():
    text = "Signs include: - fever - pain for 2 - 3 days - Cough. Rest helps. • Sleep"
    expected = ["Signs include:", "fever", "pain for 2 - 3 days", "Cough.", "Rest helps.", "Sleep"]
    assert list(split_sentences(text)) == expected


@pytest.mark.parametrize(
    ("text", "lengths"),
    [("a" * 600 + ", " + "b " * 299 + "b", [601, 599]), ("word " * 300, [999, 499])]
    + [("あ" * 2100, [1000, 1000, 100])],
    ids=["punctuation", "space", "neither"],
)
def test_a_long_sentence_is_cut(text, lengths):
    assert [len(sentence) for sentence in split_sentences(text)] == lengths


@given(st.text('aB1 .-:\n"(あ。．」・\xad\0é\u0301'))
def test_sentences_are_parts_of_their_paragraph_and_lose_no_letter(text):
    for paragraph, *_ in join_lines(text.split("\n")):
        sentences, at = list(split_sentences(paragraph)), 0
        for sentence in sentences:
            assert sentence == sentence.strip()
            at = paragraph.index(sentence, at) + len(sentence)
        assert [*filter(str.isalpha, "".join(sentences))] == [*filter(str.isalpha, paragraph)]


def test_invisible_characters_are_removed():
    assert clean("\ufeff a\0b\ud800\xa0\tﬁ\u200bn\x1b e\u0301 ⼈") == "ab fin é 人"
    assert clean("\x1b[1;31mHail\x1b[0m kills.") == "Hail kills."


@pytest.mark.parametrize("width", [40, 55, 72])
def test_wrapped_english_is_joined(write, width):
    sentences = [
        "Long exposure to tobacco smoke causes several diseases, as Richard Doll showed in London.",
        "Doctors in Great Britain, North America and New Zealand later found E. coli in the water.",
    ]
    text = "Smoking\n" + textwrap.fill(" ".join(sentences), width) + "\n- tar\n- ash\n"
    assert texts(write("a.txt", text)) == [("a.txt", "", ["Smoking", *sentences, "tar", "ash"])]


@pytest.mark.parametrize("width", [15, 20, 31])
def test_wrapped_japanese_is_joined_without_spaces(write, width):
    sentences = ["長期間の喫煙習慣は慢性閉塞性肺疾患や虚血性心疾患を引き起こす。", "禁煙で防げる。"]
    text = "喫煙\n" + textwrap.fill("".join(sentences), width)
    assert texts(write("a.txt", text))[0][2] == ["喫煙", *sentences]


@pytest.mark.parametrize(
    "lines",
    [
        ["The effects of tobacco on adult lungs", "Smoking causes cancer.", "Diet", "Salt harms."],
        ["heavy smoking causes lung cancer", "heavy drinking causes cirrhosis"],
        ["Heavy smoking causes lung cancer", "Heavy drinking causes cirrhosis", "Both kill."],
        ["Genes", "mRNA is made.", "Rickets comes from a lack of D.", "Cholesterol is a fat."],
        ["長期間の喫煙習慣が健康に及ぼす影響", "喫煙は癌を引き起こす。", "予防", "禁煙で防げる。"],
    ],
)
def test_a_sentence_or_heading_on_each_line_is_not_joined(write, lines):
    assert texts(write("a.txt", "\r\n".join(lines)))[0][2] == lines


def test_markdown(write):
    text = (
        "---\ntitle: 'Notes'\n---\n# Causes\nSmoking *causes*\n[cancer](http://a.b) &amp; `COPD`.\n"
        "\n```\nx = 1\n```\n- tar\n  - ash\n\n|a|b|\n|-|-|\n|salt|stroke|\n\n肺が\nんになる。\n"
    )
    sentences = ["Causes", "Smoking causes cancer & COPD.", "tar", "ash", "a", "b", "salt"]
    expected = ("a.MD.GZ", "Notes", [*sentences, "stroke", "肺がんになる。"])
    assert texts(write("a.MD.GZ", gzip.compress(text.encode()))) == [expected]


def test_an_opening_heading_is_the_title(write):
    assert texts(write("a.md", "# Salt\nIt harms.")) == [("a.md", "Salt", ["It harms."])]


def test_html_in_its_declared_encoding(write):
    page = (
        "<meta charset=shift_jis><title>害</title><style>p{}</style><nav><p>Home</nav>"
        "<h2>Risks</h2>Smok<b>ing</b> causes\n<a>cancer</a><sup><a>[a]</a></sup>."
        "<script>go()</script><!-- no -->"
        "<pre>code</pre><ul><li>tar<li>ash</ul><table><td>salt<td>stroke</table><p hidden>Shut"
        "<p><ruby>癌<rp>(<rt>がん<rp>)</ruby>になる。<p>Fever<br>Cough<p>It leads to<br>pain."
    )
    sentences = ["Risks", "Smoking causes cancer.", "tar", "ash", "salt", "stroke", "癌になる。"]
    expected = ("a.html", "害", [*sentences, "Fever", "Cough", "It leads to pain."])
    assert texts(write("a.html", page.encode("cp932"))) == [expected]


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("Radon^4^ causes cancer^1,2–5^.", "Radon causes cancer."),
        ("Radon ^[4]^ causes cancer ^a,b^, they say.^*^", "Radon causes cancer, they say."),
        ("Radon^4^^,^^5^ kills, as in 2019^12^.", "Radon kills, as in 2019."),
        ("Radon¹² causes cancer³,⁴.", "Radon causes cancer."),
        ("CO₂^7^ fills 3 m² or 4 cm^3^ of it.", "CO₂ fills 3 m² or 4 cm³ of it."),
        ("It is 10^6^ kg^-1^ on the 2^nd^ day.", "It is 10⁶ kg⁻¹ on the 2nd day."),
        ("Ca^2+^, SO4^2-^ and ^131^I lack vitamin D^3^.", "Ca2+, SO42- and 131I lack vitamin D."),
        ("ラドン^1)^は癌^注2^を招く。", "ラドンは癌を招く。"),
    ],
)
@pytest.mark.parametrize("name", ["a.html", "a.md", "styled.html", "a.docx", "styled.docx"])
def test_citation_marks_are_left_out(write, name, marked, expected):
    parts = list(enumerate(marked.split("^")))
    tag = "<span class=up>{}</span>" if name == "styled.html" else "<sup>{}</sup>"
    page = "".join(tag.format(part) if at % 2 else part for at, part in parts)
    path = write(name, "<style>.up {vertical-align: super}</style>\n\n" + page)
    if name.endswith("docx"):
        word = docx.Document()
        word.styles["Strong"].font.superscript = True
        paragraph = word.add_paragraph()
        for at, part in parts:
            run = paragraph.add_run(part, "Strong" if at % 2 and name == "styled.docx" else None)
            if at % 2 and name == "a.docx":
                run.font.superscript = True
        word.save(path)
    assert texts(path)[0][2] == [expected]


@pytest.mark.parametrize(
    "page",
    [
        "<div>Hail causes <div style='display: inline'>dents</div>.</div>",
        "<style>div div {display:inline-block}</style><div>Hail<div>causes</div>dents.</div>",
        "<div>Hail causes <div style='color:red; DISPLAY: None'>no</div>dents.</div>",
        "Hail causes <i style='visibility:hidden'>no </i><i hidden=true>more </i>dents.",
        "<style>p, a:odd {display:none} .on {display:block}</style><p>No.<p class=on>{}",
        "<style>#a {display:none} .b {display:block}</style><p id=a class=b>No.<p>{}",
        "<style>@media print {p {display:none}} body {display:none}</style><p>{}",
    ],
)
def test_html_is_read_as_it_is_shown(write, page):
    path = write("a.html", page.replace("{}", "Hail causes dents."))
    assert texts(path)[0][2] == ["Hail causes dents."]


def test_deeply_nested_html(write):
    assert texts(write("a.htm", "<span>" * 3000 + "Salt harms."))[0][2] == ["Salt harms."]


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
def test_an_undeclared_encoding_must_be_named(write, name):
    path = write(name, "癌になる。".encode("cp932"))
    assert texts(path, encoding="cp932")[0][2] == ["癌になる。"]
    with pytest.raises(InputError, match="line 1: the bytes are not utf-8"):
        read_documents(path)


def test_pdf_sentences_keep_the_page_on_which_they_start(write):
    first = [
        "A long heading about what salt does to The Body",
        "",
        "Too much salt in the daily diet can cause hyper-",
        "tension and \\256brosis. Water may carry disease-",
        "causing bacteria. Heavy smoking over many years",
    ]
    second = ["damages the lungs. Rest helps."]
    pages = [["Health Review", "", *body, "", f"{n}"] for n, body in enumerate([first, second], 1)]
    path = write("a.pdf", pdf(*pages, ["Health Review"], []))
    [document], unread = read_documents(path)
    assert document.title == "Notes"
    assert [each[:2] for each in document.sentences] == [
        (first[0], 1),
        ("Too much salt in the daily diet can cause hypertension and fibrosis.", 1),
        ("Water may carry disease-causing bacteria.", 1),
        ("Heavy smoking over many years damages the lungs.", 1),
        ("Rest helps.", 2),
    ]
    assert unread == [f"{path}: no text on pages 3, 4; if scanned, run OCR on the PDF first."]


def test_docx(tmp_path):
    document = docx.Document()
    document.add_heading("Notes", 0)
    document.add_heading("Risks")
    document.add_paragraph("go()", style="macro")
    paragraph = document.add_paragraph("Smok")
    for source in [
        "<w:ins {}><w:r><w:t>ing causes</w:t><w:tab/></w:r></w:ins>",
        "<w:del {}><w:r><w:delText>no</w:delText></w:r></w:del>",
        "<w:r {}><w:ruby><w:rt><w:r><w:t>がん</w:t></w:r></w:rt>"
        "<w:rubyBase><w:r><w:t>癌</w:t></w:r></w:rubyBase></w:ruby></w:r>",
    ]:
        paragraph._p.append(parse_xml(source.format(nsdecls("w"))))
    table = document.add_table(1, 3)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "salt"
    table.cell(0, 2).add_table(1, 1).cell(0, 0).text = "stroke"
    document.add_paragraph("Rest helps.")
    document.save(tmp_path / "a.docx")
    sentences = ["Risks", "Smoking causes 癌", "salt", "stroke", "Rest helps."]
    assert texts(tmp_path / "a.docx") == [("a.docx", "Notes", sentences)]


def test_a_docx_may_not_expand_without_limit(write):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 7 * 10**7)
    with pytest.raises(InputError, match="expands to more than 200 times"):
        read_documents(write("a.docx", data.getvalue()))


def test_json_lines_are_told_apart(write):
    rows = [
        {"id": 7, "title": "Salt", "text": "Risks\nsalt harms\ud800."},
        {"id": "7", "Body": "Again."},
        {"id": "7~2", "title": None, "text": "Taken."},
        {"text": "No id."},
        {"id": 9, "text": None},
    ]
    path = write("a.jsonl", "\ufeff" + "\n\n".join(map(json.dumps, rows)))
    assert texts(path) == [
        ("a.jsonl#7", "Salt", ["Risks", "salt harms."]),
        ("a.jsonl#7~3", "", ["Again."]),
        ("a.jsonl#7~2", "", ["Taken."]),
        ("a.jsonl#4", "", ["No id."]),
    ]
    assert "no text on line 9;" in read_documents(path).unread[0]


@pytest.mark.parametrize(
    ("text", "name", "title"),
    [
        ('Export\nID;Title;Content\n007;Salt;"Risks\nAbstract\nIt harms, badly."\n', "007", "Salt"),
        (',text\n0,"Risks\nAbstract\nIt harms, badly."\n', "1", ""),
        ('text\n"Risks\nAbstract\nIt harms, badly."\n', "1", ""),
    ],
)
def test_csv(write, text, name, title):
    expected = (f"a.csv#{name}", title, ["Risks", "Abstract", "It harms, badly."])
    assert texts(write("a.csv", text)) == [expected]


ENCRYPTED = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>"
UNREADABLE = {
    "a.doc": ("Salt harms.", "known format"),
    "b.txt": ("", "is empty"),
    "c.txt.gz": (gzip.compress(b"Salt harms.")[:-9], "gzip data is damaged"),
    "d.pdf": ("Salt harms.", "not a readable PDF"),
    "e.pdf": (pdf([], []), "has no text"),
    "f.pdf": (pdf(["Salt harms."], trailer=ENCRYPTED), "is encrypted"),
    "g.docx": (b"\xd0\xcf\x11\xe0", "without a password"),
    "h.html": ("<script>go()</script>", "no prose"),
    "i.jsonl": ('{"text": "Salt harms."}\n{"text": ', "line 2: this is not a JSON object"),
    "j.jsonl": ('{"words": "Salt harms."}', "found: words"),
    "k.jsonl": ('{"text": {"en": "Salt harms."}}', "line 1: the text is not a string"),
    "l.csv": ("id,words\n1,Salt harms.\n", "no column is headed text"),
}


@pytest.mark.parametrize("name", UNREADABLE)
def test_an_unreadable_file_is_an_error_alone_and_is_named_in_a_folder(write, tmp_path, name):
    content, problem = UNREADABLE[name]
    with pytest.raises(InputError, match=f"{name}.*{problem}") as error:
        read_documents(write(name, content))
    with pytest.raises(InputError, match=f"no file here can be read.\n.*{name}"):
        read_documents(tmp_path)
    write("good.txt", "Salt harms.")
    assert read_documents(tmp_path).unread == [str(error.value)]


@pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")
def test_a_folder_is_walked_in_order(write, tmp_path):
    for name in ["z.txt", "sub/b.TXT", "a.md", ".git/c.txt", "~$d.docx", "Thumbs.db", "../o/e.txt"]:
        write(f"docs/{name}", "Salt harms.")
    folder = tmp_path / "docs"
    for link, target in {"alias": "sub", "out": "../o", "sub/up": "../..", "x": "x"}.items():
        (folder / link).symlink_to(target)
    os.mkfifo(folder / "pipe.txt")
    documents, unread = read_documents(folder)
    assert [d.name for d in documents] == ["a.md", "out/e.txt", "sub/b.TXT", "z.txt"]
    assert [line.partition(": ")[0] for line in unread] == [f"{folder}/pipe.txt", f"{folder}/x"]


def test_a_wrong_path_or_encoding_is_an_error(write, tmp_path):
    with pytest.raises(InputError, match="no such file or folder"):
        read_documents(tmp_path / "docs")
    with pytest.raises(InputError, match="the folder has no documents"):
        read_documents(tmp_path)
    write("a.pdf", pdf(["Salt harms."]))
    with pytest.raises(InputError, match="no such encoding"):
        read_documents(tmp_path, encoding="utf-9")

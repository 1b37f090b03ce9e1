"""The layout of PDFs, on pages whose every line the test places."""

import textwrap

import pytest

from kg.errors import InputError
from kg.loaders.documents import read_documents

JAPANESE_FONT = (
    "<</Type/Font/Subtype/Type0/BaseFont/Mincho/Encoding/{}/DescendantFonts[<</Type/Font"
    "/Subtype/CIDFontType0/BaseFont/Mincho/DW 1000/FontDescriptor<</FontBBox[0 -120 1000 880]>>"
    "/CIDSystemInfo<</Registry(Adobe)/Ordering({})/Supplement 0>>>>]>>"
)
FONTS = {
    "plain": "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    "bold": "<</Type/Font/Subtype/Type1/BaseFont/Helvetica-Bold>>",
    "across": JAPANESE_FONT.format("UniJIS-UCS2-H", "Japan1"),
    "down": JAPANESE_FONT.format("UniJIS-UCS2-V", "Japan1"),
    "unmapped": JAPANESE_FONT.format("Identity-H", "Identity"),
}
ROADS = [
    "On mountain roads in the north, black ice often causes skids.",
    "Drivers from Lower Saxony and from North Holland seldom expect it so early in the year.",
]
SHIPS = [
    "On ships that sail in warm seas, salt water often causes rust.",
    "Crews paint the hull twice a year and write down what they find under the old coat.",
]
WEATHER = ["長く続く日照りは各地で深刻な水不足を引き起こす。", "強い風は停電を引き起こす。"]


def put(text, x, y, size=10, font="plain", turn="1 0 0 1"):
    """Draws a line. What stands between two ^ is raised."""
    shown = ""
    for at, part in enumerate(text.split("^")):
        data = part.encode("ascii" if font in ("plain", "bold") else "utf-16-be").hex()
        scale, rise = (0.65, 0.35) if at % 2 else (1, 0)
        shown += f"/{font} {size * scale} Tf {size * rise} Ts <{data}> Tj "
    return f"BT {turn} {x} {y} Tm {shown}ET"


def column(lines, x=72, y=700, spacing=12, **look):
    return [put(line, x, y - spacing * at, **look) for at, line in enumerate(lines)]


def wrap(sentences, width=44):
    return textwrap.wrap(" ".join(sentences), width)


@pytest.fixture
def read(tmp_path):
    def read(*pages):
        fonts = "".join(f"/{name}{font}" for name, font in FONTS.items())
        kids = " ".join(f"{3 + 2 * at} 0 R" for at in range(len(pages)))
        objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]>>"]
        for stream in map("\n".join, pages):
            objects += [
                f"<</Type/Page/MediaBox[0 0 612 792]/Contents {len(objects) + 2} 0 R"
                f"/Resources<</Font<<{fonts}>>>>>>",
                f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
            ]
        body = "".join(f"{n} 0 obj\n{each}\nendobj\n" for n, each in enumerate(objects, 1))
        (tmp_path / "a.pdf").write_text(f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF\n")
        [document] = read_documents(tmp_path / "a.pdf").documents
        return [sentence.text for sentence in document.sentences]

    return read


@pytest.mark.parametrize("order", ["by column", "by row", "right first"])
@pytest.mark.parametrize("right", [290, 340])
def test_columns_are_read_one_by_one(read, order, right):
    lines = wrap(ROADS + SHIPS)
    first, second = column(lines[:4]), column([*lines[4:], ""], right)
    drawn = {
        "by column": first + second,
        "by row": [each for row in zip(first, second, strict=False) for each in row],
        "right first": second + first,
    }[order]
    title = "What the weather does to roads and to ships"
    assert read([put(title, 150, 740, 16), *drawn]) == [title, *ROADS, *SHIPS]


def test_a_table_is_read_cell_by_cell(read):
    cells = [["Worn brake", "pads"], ["Worn pads cause a long", "stopping distance."]]
    cells += [["Low oil"], ["Low oil causes wear."]]
    places = [(72, 700), (200, 700), (72, 670), (200, 670)]
    page = [each for cell, at in zip(cells, places, strict=True) for each in column(cell, *at)]
    assert read(page)[-3:] == [" ".join(cells[1]), "Low oil", "Low oil causes wear."]


@pytest.mark.parametrize(("x", "step"), [(40, 1), (58, 1), (300, 1), (300, 2)])
def test_line_numbers_are_left_out(read, x, step):
    page = []
    for at, line in enumerate(wrap(ROADS + SHIPS)):
        if at % step == 0:
            page.append(put(str(8 + at), x, 700 - 24 * at, 8))
        page.append(put(line, 76, 700 - 24 * at))
    assert read(page) == ROADS + SHIPS


def test_a_number_among_widely_spaced_words_stays(read):
    page = [put("Frost causes cracks within", 72, 700), put("48", 203, 700)]
    assert read([*page, put("hours.", 226, 700)]) == ["Frost causes cracks within 48 hours."]


@pytest.mark.parametrize("cut", [1, 2, 3])
@pytest.mark.parametrize(
    ("aside", "drawn"),
    [
        ("Counted in March.", put("^1^Counted in March.", 72, 90, 8)),
        ("Figure 2: A road.", put("Figure 2: A road.", 72, 400)),
        ("Received 4 May", put("Received 4 May", 30, 300, turn="0 1 -1 0")),
        ("DRAFT", put("DRAFT", 80, 640, 60, turn="0.7 0.7 -0.7 0.7")),
        ("The Road Safety Review", put("The Road Safety Review", 72, 40)),
    ],
    ids=["footnote", "caption", "stamp", "watermark", "foot"],
)
def test_nothing_lands_in_a_sentence_that_crosses_pages(read, aside, drawn, cut):
    lines = wrap(ROADS + SHIPS)
    head = "Ice and Salt, second part"
    second = [put(head, 72, 760), *column(lines[cut:])]
    assert read([*column(lines[:cut]), drawn], second) == [*ROADS, *SHIPS, aside, head]


def test_a_line_of_a_paragraph_is_no_running_head(read):
    assert read(column(wrap(ROADS + SHIPS)), column(wrap(ROADS + SHIPS))) == 2 * (ROADS + SHIPS)


def test_headings_and_items_stay_apart(read):
    lines = ["Damp air in a house causes:", "- mould on the walls of the cellar", "- rot"]
    page = [put("What damp does to a house", 72, 712, font="bold"), *column(lines)]
    expected = ["What damp does to a house", lines[0], "mould on the walls of the cellar", "rot"]
    assert read(page) == expected


def test_citation_marks_are_left_out_and_exponents_stay(read):
    page = [put("Radon^4,11^ causes cancer.^2^ It fills 9 m^3^ in 10^5^ seconds^7^.", 72, 700)]
    assert read(page) == ["Radon causes cancer.", "It fills 9 m³ in 10⁵ seconds."]


def test_text_drawn_twice_for_bold_is_read_once(read):
    assert read([put("Hail kills.", 72, 700), put("Hail kills.", 72.3, 700)]) == ["Hail kills."]


@pytest.mark.parametrize("length", [12, 17, 35])
@pytest.mark.parametrize("font", ["down", "across"])
def test_vertical_japanese(read, font, length):
    page = [put("ひで", 510, 664, 6, "down"), put("気象の話", 72, 760, 9, "across")]
    for at, line in enumerate(textwrap.wrap("".join(WEATHER), length)):
        x = 500 - 20 * at
        if font == "down":
            page.append(put(line, x, 700, 12, font))
        else:
            page += column(line, x, size=12, font=font)
    assert read(page) == [*WEATHER, "気象の話"]


def test_a_font_that_does_not_name_its_letters_gives_no_text(read):
    with pytest.raises(InputError, match="has no text"):
        read([put("Hail kills.", 72, 700, font="unmapped")])

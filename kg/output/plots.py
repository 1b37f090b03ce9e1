"""Precision curves as image files. One list of lines and labels is drawn in each format."""

import ctypes
import html
import io
import math
import struct
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from kg.base.drafts import replacing
from kg.errors import InputError

FORMS = (".png", ".svg", ".pdf")
WIDTH, HEIGHT = 600, 400
LEFT, RIGHT, TOP, BOTTOM = 50, 460, 50, 350  # of the axes; the legend is to their right
FONT_SIZE = 13
BLACK, GREY = "000000", "dddddd"
COLOURS = ("0072b2", "e69f00", "009e73", "d55e00", "cc79a7", "56b4e9", BLACK)  # Okabe and Ito's


class Line(NamedTuple):
    points: list[tuple[float, float]]
    colour: str
    width: float


class Label(NamedTuple):
    x: float
    y: float
    text: str
    anchor: Literal["start", "middle", "end"]


def check(path: str | Path | None) -> None:
    if path and Path(path).suffix.lower() not in FORMS:
        raise InputError(f"{path}: end the plot's name in {', '.join(FORMS)}.")


def precision(
    curves: Mapping[str, tuple[ArrayLike, ArrayLike]], against: str, title: str, path: Path
) -> None:
    draw = {".png": _png, ".svg": _svg, ".pdf": _pdf}[path.suffix.lower()]
    with replacing(path) as draft:
        draft.write_bytes(draw(*_chart(curves, against, title)))


def _chart(
    curves: Mapping[str, tuple[ArrayLike, ArrayLike]], against: str, title: str
) -> tuple[list[Line], list[Label]]:
    shares = [step / 5 for step in range(6)]
    ticks = shares
    if against != "recall":
        ticks = _round_numbers(
            max((float(np.asarray(xs).max()) for xs, _ in curves.values()), default=1)
        )

    def place(x: float, y: float) -> tuple[float, float]:
        return LEFT + (RIGHT - LEFT) * x / ticks[-1], BOTTOM - (BOTTOM - TOP) * y

    lines = [Line([place(x, 0), place(x, 1)], GREY, 1) for x in ticks]
    lines += [Line([place(0, y), place(ticks[-1], y)], GREY, 1) for y in shares]
    lines.append(Line([(LEFT, TOP), (LEFT, BOTTOM), (RIGHT, BOTTOM)], BLACK, 1))
    labels = [Label(place(x, 0)[0], BOTTOM + 18, f"{x:,.10g}", "middle") for x in ticks]
    labels += [Label(LEFT - 6, place(0, y)[1] + 4, f"{y:g}", "end") for y in shares]
    labels.append(Label((LEFT + RIGHT) / 2, BOTTOM + 38, against, "middle"))
    labels.append(Label(LEFT, TOP - 12, "precision", "middle"))
    labels.append(Label(WIDTH / 2, 20, title, "middle"))
    for number, (method, curve) in enumerate(curves.items()):
        colour, row = COLOURS[number % len(COLOURS)], TOP + 10 + 20 * number
        points = [place(x, y) for x, y in np.column_stack(curve).tolist()]
        if len(points) == 1:  # a dot
            lines.append(Line(points * 2, colour, 6))
        else:
            lines.append(Line(points, colour, 2))
        lines.append(Line([(RIGHT + 12, row), (RIGHT + 30, row)], colour, 2))
        labels.append(Label(RIGHT + 36, row + 4, method, "start"))
    return lines, labels


def _round_numbers(largest: float) -> list[float]:
    """From 0 to at least `largest`, in five whole steps or fewer."""
    steps = (digit * 10**power for power in range(20) for digit in (1, 2, 5))
    step = next(step for step in steps if 5 * step >= largest)
    return [step * number for number in range(max(math.ceil(largest / step), 1) + 1)]


def _svg(lines: list[Line], labels: list[Label]) -> bytes:
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
        f'viewBox="0 0 {WIDTH} {HEIGHT}" font-family="Helvetica, Arial, sans-serif" '
        f'font-size="{FONT_SIZE}" stroke-linecap="round" stroke-linejoin="round">',
        '<rect width="100%" height="100%" fill="white"/>',
    ]
    for points, colour, width in lines:
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        style = f'fill="none" stroke="#{colour}" stroke-width="{width}"'
        parts.append(f'<polyline points="{path}" {style}/>')
    for x, y, text, anchor in labels:
        parts.append(
            f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{html.escape(text)}</text>'
        )
    return "\n".join([*parts, "</svg>\n"]).encode(errors="replace")


def _pdf(lines: list[Line], labels: list[Label]) -> bytes:
    from pypdfium2 import PdfDocument, raw

    with PdfDocument.new() as document:
        page = document.new_page(WIDTH, HEIGHT)
        for points, colour, width in lines:
            path = raw.FPDFPageObj_CreateNewPath(points[0][0], HEIGHT - points[0][1])
            for x, y in points[1:]:
                raw.FPDFPath_LineTo(path, x, HEIGHT - y)
            raw.FPDFPageObj_SetStrokeColor(path, *bytes.fromhex(colour), 255)
            raw.FPDFPageObj_SetStrokeWidth(path, width)
            raw.FPDFPageObj_SetLineCap(path, raw.FPDF_LINECAP_ROUND)
            raw.FPDFPageObj_SetLineJoin(path, raw.FPDF_LINEJOIN_ROUND)
            raw.FPDFPath_SetDrawMode(path, raw.FPDF_FILLMODE_NONE, True)
            raw.FPDFPage_InsertObject(page, path)
        for x, y, text, anchor in labels:
            label = raw.FPDFPageObj_NewTextObj(document, b"Helvetica", FONT_SIZE)
            latin = text.encode("cp1252", "replace").decode("cp1252")  # all that Helvetica has
            wide = ctypes.create_string_buffer(f"{latin or ' '}\0".encode("utf-16-le"))
            raw.FPDFText_SetText(label, ctypes.cast(wide, raw.FPDF_WIDESTRING))
            left, bottom, right, top = (ctypes.c_float() for _ in range(4))
            raw.FPDFPageObj_GetBounds(label, left, bottom, right, top)
            shift = right.value * {"start": 0, "middle": 0.5, "end": 1}[anchor]
            raw.FPDFPageObj_Transform(label, 1, 0, 0, 1, x - shift, HEIGHT - y)
            raw.FPDFPage_InsertObject(page, label)
        page.gen_content()
        document.save(output := io.BytesIO())
    return output.getvalue()


def _png(lines: list[Line], labels: list[Label]) -> bytes:
    """From the PDF, since PDFium brings its own font, and a server may have none."""
    from pypdfium2 import PdfDocument

    with PdfDocument(_pdf(lines, labels)) as document:
        bitmap = document[0].render(scale=2, rev_byteorder=True)
        rows = b"".join(b"\0" + row[:, :3].tobytes() for row in bitmap.to_numpy())
        header = struct.pack(">IIBBBBB", bitmap.width, bitmap.height, 8, 2, 0, 0, 0)  # 8-bit RGB
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(rows), b"IEND")
    framed = (struct.pack(f">I{len(c)}sI", len(c) - 4, c, zlib.crc32(c)) for c in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)

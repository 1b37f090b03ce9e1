import struct
import zlib
from xml.etree import ElementTree

import numpy as np
import pypdfium2

from kg.output import plots

CURVES = {"first": ([0, 20, 40], [1, 0.5, 0.5]), "second": ([10], [0.2])}


def test_svg(tmp_path):
    plots.precision(CURVES, "rank", "a < b & 原因", path := tmp_path / "plot.svg")
    svg = ElementTree.parse(path).getroot()
    texts = [text.text for text in svg.findall("{*}text")]
    assert texts[:5] == ["0", "10", "20", "30", "40"]
    assert texts[-5:] == ["rank", "precision", "a < b & 原因", "first", "second"]
    lines = [line.get("points") for line in svg.findall("{*}polyline")]
    assert "50.0,50.0 255.0,200.0 460.0,200.0" in lines


def test_pdf(tmp_path):
    plots.precision(CURVES, "rank", "café", path := tmp_path / "plot.PDF")
    words = pypdfium2.PdfDocument(path)[0].get_textpage().get_text_bounded().split()
    assert {"rank", "precision", "café", "first", "second", "40"} <= {*words}


def test_png(tmp_path):
    plots.precision(CURVES, "rank", "", path := tmp_path / "plot.png")
    data = path.read_bytes()
    width, height = struct.unpack(">II", data[16:24])
    rows = np.frombuffer(zlib.decompress(data[41:-16]), np.uint8).reshape(height, -1)
    pixels = rows[:, 1:].reshape(height, width, 3)
    for colour, (x, y) in zip(plots.COLOURS, [(400, 200), (152, 290)], strict=False):
        assert pixels[2 * y, 2 * x].tobytes().hex() == colour

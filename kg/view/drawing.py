"""A scene as SVG. The page shows each box as the same drawing."""

import math
import re
from html import escape
from typing import NamedTuple

from kg.escaping import in_xml
from kg.view import text
from kg.view.scene import Box, Line, Scene

FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif"
JAPANESE_FONT = "'Hiragino Sans', 'Noto Sans CJK JP', 'Yu Gothic', IPAGothic, sans-serif"
_JAPANESE = re.compile("[\u3000-\u9fff\uff00-\uffef]+")  # the PNG's renderer would take any font
LARGE, SMALL = 13, 11  # font sizes
LEADING, PADDING, WIDEST = 1.35, 8, 230
ARC = 90  # how far the curve between two boxes of one layer is pulled aside
INK, GREY = "#1c2430", "#5d6878"
BLUE, GREEN, RED, AMBER, VIOLET, TEAL = (
    "#2f6fde",
    "#1a8a55",
    "#d13c3c",
    "#c77700",
    "#7c4dd6",
    "#0c8a98",
)
_COLOURS = {
    BLUE: ("Column", "Table", "match", "MATCHES", "Matches"),
    AMBER: ("Token", "Word", "Hypothesis", "HYPOTHESIS", "Definition"),
    VIOLET: ("Synset", "CANDIDATE", "rule", "Rule", "Relation", "Class", "MENTION"),
    TEAL: ("Term", "SEED"),
    GREEN: ("accepted",),
    RED: ("rejected", "DENIED"),
    GREY: ("Source", "Document", "Sentence"),
}
_DASHED = ("HYPOTHESIS", "proposal", "rejected", "DENIED", "more")
_MARKS = {"accepted": "✓ ", "rejected": "✕ "}


class Stroke(NamedTuple):
    colour: str
    width: float
    dashed: bool


class Key(NamedTuple):
    """An entry of the legend."""

    text: str
    colour: str
    shape: str  # box, solid or dashed


def colour(kind: str) -> str:
    return next((colour for colour, kinds in _COLOURS.items() if kind in kinds), "#9aa5b4")


def stroke(line: Line) -> Stroke:
    width = 1.5 if line.weight is None else round(0.8 + 3.2 * line.weight, 2)
    return Stroke(colour(line.kind), width, line.kind in _DASHED)


def legend(scene: Scene) -> list[Key]:
    boxes = [Key(box.kind, colour(box.kind), "box") for box in scene.boxes.values()]
    lines = [
        Key(line.kind, colour(line.kind), "dashed" if line.kind in _DASHED else "solid")
        for line in scene.lines.values()
    ]
    return [key for key in dict.fromkeys(boxes + lines) if key.text not in ("more", "heading")]


def size(box: Box) -> tuple[int, int]:
    rows = _rows(box)
    width = max((text.width(row, size) for row, size in rows), default=0) + 3 * PADDING
    height = sum(size * LEADING for _, size in rows) + 2 * PADDING + 4 * (box.weight is not None)
    return 2 * math.ceil(max(width, 80) / 2), 2 * math.ceil(height / 2)


def picture(box: Box) -> str:
    return _document(box.width, box.height, _box(box))


def svg(scene: Scene) -> str:
    """With its title above it, and its legend and what is left out below."""
    boxes = scene.boxes.values()
    left, right = min(b.x - b.width / 2 for b in boxes), max(b.x + b.width / 2 for b in boxes)
    top, bottom = min(b.y - b.height / 2 for b in boxes), max(b.y + b.height / 2 for b in boxes)
    margin = 28
    width = max(right - left + ARC / 2, 480)
    parts, y = [], float(margin)

    def paragraph(words: str, size: float, fill: str, bold: bool = False) -> None:
        nonlocal y
        for row in text.wrapped(words, size, width):
            y += size * LEADING
            parts.append(_text(margin, y, row, size, fill, bold))

    paragraph(scene.title, 18, INK, bold=True)
    paragraph(scene.subtitle, LARGE, GREY)
    lines = [
        _line(line, scene.boxes[line.start], scene.boxes[line.end]) for line in scene.lines.values()
    ]
    drawn = [path for path, _ in lines] + [label for _, label in lines]
    drawn += [_moved(b.x - b.width / 2, b.y - b.height / 2, _box(b)) for b in boxes]
    parts.append(_moved(margin - left, y + margin - top, "".join(drawn)))
    x, y = 0.0, y + bottom - top + 2 * margin + SMALL
    for key in legend(scene):
        span = 44 + text.width(key.text, SMALL)
        x, y = (0, y + 20) if x + span > width else (x, y)
        parts.append(_moved(margin + x, y, _sample(key) + _text(26, 0, key.text, SMALL, GREY)))
        x += span
    y += SMALL
    paragraph("Left out: " + "; ".join(scene.left_out) if scene.left_out else "", SMALL, GREY)
    paper = '<rect width="100%" height="100%" fill="#fff"/>'
    return _document(width + 2 * margin, y + margin, paper + "".join(parts))


def _rows(box: Box) -> list[tuple[str, int]]:
    title = _MARKS.get(box.state, "") + box.text
    parts = ((title, LARGE), (box.note, SMALL))
    return [(row, size) for part, size in parts for row in text.wrapped(part, size, WIDEST)]


def _box(box: Box) -> str:
    width, height, hue = box.width, box.height, colour(box.kind)
    frame = f'x=".5" y=".5" width="{width - 1}" height="{height - 1}" rx="7"'
    parts = []
    if box.kind == "more":
        parts.append(f'<rect {frame} fill="#fff" stroke="{hue}" stroke-dasharray="4 3"/>')
    elif box.kind != "heading":
        tint = 0.07 if box.weight is None else 0.02 + 0.16 * box.weight
        hue = colour(box.state) if box.state else hue
        parts.append(f'<rect {frame} fill="#fff"/>')
        parts.append(f'<rect {frame} fill="{hue}" fill-opacity="{tint:.2f}" stroke="{hue}"/>')
    if box.weight is not None:
        for share, opacity in ((1, 0.18), (box.weight, 1)):
            parts.append(
                f'<rect x="12" y="{height - 9}" width="{(width - 24) * share:.1f}" height="3" '
                f'rx="1.5" fill="{hue}" opacity="{opacity}"/>'
            )
    y, quiet = float(PADDING), box.kind in ("more", "heading")
    for row, size in _rows(box):
        fill, bold = INK if size == LARGE and not quiet else GREY, size == LARGE
        parts.append(_text(12, y + size, row, size, fill, bold and box.kind != "more"))
        y += size * LEADING
    return "".join(parts)


def _line(line: Line, start: Box, end: Box) -> tuple[str, str]:
    """Its path with the arrow, and its label. It runs between the sides that face each other."""
    side = (end.x > start.x) - (end.x < start.x)
    x1, x2 = start.x + (side or 1) * start.width / 2, end.x - (side or -1) * end.width / 2
    y1, y2 = (start.y - 8, end.y + 8) if start is end else (start.y, end.y)
    if not side:
        x, y = (x1 + x2) / 2 + ARC, (y1 + y2) / 2
        bend, middle = f"Q{x},{y} ", (x - ARC / 2, y)
    elif line.run:
        near, y = (x2, y2) if line.run > 0 else (x1, y1)
        x = near - side * line.run
        bend, middle = f"L{x},{y} ", ((x + near) / 2, y)
    else:
        x, y, bend, middle = x1, y1, "L", ((x1 + x2) / 2, (y1 + y2) / 2)
    hue, width, dashed = stroke(line)
    paint = (
        f'fill="none" stroke="{hue}" stroke-width="{width}"' + ' stroke-dasharray="6 4"' * dashed
    )
    angle = math.degrees(math.atan2(y2 - y, x2 - x))
    arrow = f'<path d="M1,0L-9,-5V5Z" fill="{hue}" transform="rotate({angle:.1f})"/>'
    path = f'<path d="M{x1},{y1}{bend}{x2},{y2}" {paint}/>{_moved(x2, y2, arrow)}'
    if not (line.label and line.run):
        return path, ""
    span = text.width(line.label, SMALL)
    label = f'<rect x="{-span / 2:.1f}" y="-8" width="{span:.1f}" height="16" rx="3" fill="#fff"/>'
    label += f'<g text-anchor="middle">{_text(0, 4, line.label, SMALL, GREY)}</g>'
    return path, _moved(*middle, label)


def _sample(key: Key) -> str:
    if key.shape == "box":
        paint = f'fill="{key.colour}" fill-opacity=".15" stroke="{key.colour}"'
        return f'<rect y="-10" width="20" height="12" rx="3" {paint}/>'
    dashes = ' stroke-dasharray="5 3"' * (key.shape == "dashed")
    return f'<path d="M0,-4H20" stroke="{key.colour}" stroke-width="2"{dashes}/>'


def _text(x: float, y: float, words: str, size: float, fill: str, bold: bool = False) -> str:
    style = f'font-size="{size}" fill="{fill}"' + ' font-weight="bold"' * bold
    runs = _JAPANESE.sub(
        rf'<tspan font-family="{JAPANESE_FONT}">\g<0></tspan>', escape(in_xml(words))
    )
    return f'<text x="{x}" y="{y:.1f}" {style}>{runs}</text>'


def _moved(x: float, y: float, content: str) -> str:
    return f'<g transform="translate({x:.1f},{y:.1f})">{content}</g>'


def _document(width: float, height: float, content: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        f'font-family="{FONT}">{content}</svg>'
    )

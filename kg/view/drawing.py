"""A scene as SVG. The page shows the same picture as the files."""

import math
import re
from html import escape
from typing import NamedTuple

from kg.base.escaping import in_xml
from kg.view import text
from kg.view.scene import Box, Line, Scene

FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif"
JAPANESE_FONT = "'Hiragino Sans', 'Noto Sans CJK JP', 'Yu Gothic', IPAGothic, sans-serif"
_JAPANESE = re.compile("[\u3000-\u9fff\uff00-\uffef]+")  # the PNG's renderer would take any font
LARGE, SMALL = 13, 12  # font sizes
LEADING, PADDING = 1.3, 8
ARC = 60  # how far the curve between two boxes of one layer is pulled aside
TIP = 8  # how far an arrowhead reaches beyond its line
STUB = 10  # the least level stretch at each end of a line
INK, GREY, PALE = "#1c2430", "#5d6878", "#9aa5b4"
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
    TEAL: ("Term", "SEED", "STATEMENT"),
    GREEN: ("accepted",),
    RED: ("rejected", "DENIED"),
    GREY: ("Source", "Document", "Sentence", "unmatched"),
    PALE: (),  # any other kind
}
_DASHED = ("HYPOTHESIS", "proposal", "rejected", "DENIED", "more")
# A tick, a cross and a dash. As letters, they would change the font of a PNG's text.
_MARKS = {
    "accepted": "M-3.5,0L-1,3L3.5,-3",
    "rejected": "M-3,-3L3,3M-3,3L3,-3",
    "unmatched": "M-3.5,0H3.5",
}


class Key(NamedTuple):
    """An entry of the legend."""

    text: str
    colour: str
    shape: str  # box, solid or dashed


def colour(kind: str) -> str:
    return next((colour for colour, kinds in _COLOURS.items() if kind in kinds), PALE)


def legend(scene: Scene) -> list[Key]:
    boxes = [Key(box.kind, colour(box.kind), "box") for box in scene.boxes.values()]
    lines = [
        Key(line.kind, colour(line.kind), "dashed" if line.kind in _DASHED else "solid")
        for line in scene.lines.values()
    ]
    return [key for key in dict.fromkeys(boxes + lines) if key.text not in ("more", "heading")]


def measure(box: Box, limit: float) -> None:
    """Wraps its text into rows no wider than `limit`, and gives it the size that they need."""
    parts = ((box.text, LARGE), (box.note, SMALL))
    box.rows = [(row, size) for part, size in parts for row in text.wrapped(part, size, limit)]
    width = max((text.width(row, size) for row, size in box.rows), default=0) + 3 * PADDING
    height = sum(size * LEADING for _, size in box.rows) + 2 * PADDING
    if box.weight is not None:
        height += 4
    box.width, box.height = 2 * math.ceil(max(width, 80) / 2), 2 * math.ceil(height / 2)


def picture(scene: Scene) -> str:
    """The page finds each line, label and box by its class, in the order of the scene."""
    lines = [
        _line(line, scene.boxes[line.start], scene.boxes[line.end]) for line in scene.lines.values()
    ]
    parts = [_arrowhead(hue) for hue in _COLOURS]
    parts += [f'<g class="line">{path}</g>' for path, _ in lines]
    parts += [f'<g class="label">{label}</g>' for _, label in lines]
    parts += [f'<g class="box">{_box(box)}</g>' for box in scene.boxes.values()]
    return f'<g font-family="{FONT}">{"".join(parts)}</g>'


def svg(scene: Scene, keys: list[Key] | None = None) -> str:
    """With its title above it, and below it its legend (or these keys) and what is left out."""
    boxes = scene.boxes.values()
    left, right = min(b.x - b.width / 2 for b in boxes), max(b.x + b.width / 2 for b in boxes)
    top, bottom = min(b.y - b.height / 2 for b in boxes), max(b.y + b.height / 2 for b in boxes)
    margin = 28
    width = max(right - left + ARC, 480)
    parts, y = [], float(margin)

    def paragraph(words: str, size: float, fill: str, bold: bool = False) -> None:
        nonlocal y
        for row in text.wrapped(words, size, width):
            y += size * LEADING
            parts.append(_text(margin, y, row, size, fill, bold))

    paragraph(scene.title, 18, INK, bold=True)
    paragraph(scene.subtitle, LARGE, GREY)
    parts.append(_moved(margin - left, y + margin - top, picture(scene)))
    x, y = 0.0, y + bottom - top + 2 * margin + SMALL
    for key in keys or legend(scene):
        span = 44 + text.width(key.text, SMALL)
        x, y = (0, y + 20) if x + span > width else (x, y)
        parts.append(_moved(margin + x, y, _sample(key) + _text(26, 0, key.text, SMALL, GREY)))
        x += span
    y += SMALL
    paragraph("Left out: " + "; ".join(scene.left_out) if scene.left_out else "", SMALL, GREY)
    across, down = round(width + 2 * margin), round(y + margin)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{across}" height="{down}" '
        f'viewBox="0 0 {across} {down}" font-family="{FONT}">'
        f'<rect width="100%" height="100%" fill="#fff"/>{"".join(parts)}</svg>'
    )


def png(svg: str, zoom: float) -> bytes:
    import resvg_py

    return resvg_py.svg_to_bytes(svg, zoom=zoom, sans_serif_family="DejaVu Sans")


def _box(box: Box) -> str:
    width, height, hue = box.width, box.height, colour(box.kind)
    frame = f'x=".5" y=".5" width="{width - 1}" height="{height - 1}" rx="7"'
    parts = [] if box.kind == "heading" else [f'<rect class="paper" {frame} fill="#fff"/>']
    if box.kind == "more":
        parts.append(f'<rect {frame} fill="none" stroke="{hue}" stroke-dasharray="4 3"/>')
    elif box.kind != "heading":
        tint = 0.07 if box.weight is None else 0.02 + 0.16 * box.weight
        hue = colour(box.state) if box.state else hue
        parts.append(f'<rect {frame} fill="{hue}" fill-opacity="{tint:.2f}" stroke="{hue}"/>')
    if box.weight is not None:
        for share, opacity in ((1, 0.18), (box.weight, 1)):
            parts.append(
                f'<rect x="12" y="{height - 9}" width="{(width - 24) * share:.1f}" height="3" '
                f'rx="1.5" fill="{hue}" fill-opacity="{opacity}"/>'
            )
    if box.state:
        mark = f'<path d="{_MARKS[box.state]}" fill="none" stroke="#fff" stroke-width="1.8"/>'
        parts.append(_moved(3, 3, f'<circle class="{box.state}" r="7.5" fill="{hue}"/>{mark}'))
    y, quiet = float(PADDING), box.kind in ("more", "heading")
    for row, size in box.rows:
        fill, bold = INK if size == LARGE and not quiet else GREY, size == LARGE
        parts.append(_text(12, y + size, row, size, fill, bold and box.kind != "more"))
        y += size * LEADING
    return _moved(box.x - width / 2, box.y - height / 2, "".join(parts))


def _line(line: Line, start: Box, end: Box) -> tuple[str, str]:
    """Its path and its label. It runs between the sides on which the two layers face each other.

    The path has four points. The first two keep their place beside the start and the last two
    beside the end, so the page can move a box without knowing how lines are shaped.
    """
    side = (end.layer > start.layer) - (end.layer < start.layer)
    x1, x2 = start.x + (side or 1) * start.width / 2, end.x - (side or -1) * end.width / 2
    y1, y2 = (start.y - 8, end.y + 8) if start is end else (start.y, end.y)
    if side:
        shape = "L"
        bend1, bend2 = x1 + side * max(-line.run, STUB), x2 - side * max(line.run, STUB)
    else:
        shape, bend1, bend2 = "C", x1 + ARC, x2 + ARC
    hue, width = colour(line.kind), 1.5 if line.weight is None else 0.8 + 3.2 * line.weight
    paint = f'stroke="{hue}" stroke-width="{width:.2f}" marker-end="url({hue}-end)"'
    if line.kind in _DASHED:
        paint += ' stroke-dasharray="6 4"'
    x2 -= (side or -1) * TIP
    if opposite := next((other for other in line.others if other.start != line.start), None):
        paint += f' marker-start="url({colour(opposite.kind)}-start)"'
        x1 += (side or 1) * TIP
    course = f"M{x1:.1f},{y1:.1f} {shape}{bend1:.1f},{y1:.1f} "
    course += f"{bend2:.1f},{y2:.1f} {x2:.1f},{y2:.1f}"
    path = f'<path d="{course}" fill="none" {paint}/>'
    if not (line.label and line.run):
        return path, ""
    span = text.width(line.label, SMALL)
    label = f'<rect x="{-span / 2:.1f}" y="-8" width="{span:.1f}" height="16" rx="3" fill="#fff"/>'
    label += f'<g text-anchor="middle">{_text(0, 4, line.label, SMALL, GREY)}</g>'
    x, y = ((bend2 + x2) / 2, y2) if line.run > 0 else ((x1 + bend1) / 2, y1)
    return path, _moved(x, y, label)


def _arrowhead(hue: str) -> str:
    """Markers for both ends of a line, which `url(#2f6fde-end)` names by their colour."""
    return "".join(
        f'<marker id="{hue[1:]}-{end}" orient="auto" markerUnits="userSpaceOnUse" '
        f'overflow="visible"><path d="M{way * TIP},0L{-way},-5V5Z" fill="{hue}"/></marker>'
        for end, way in (("start", -1), ("end", 1))
    )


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

"""A table between those that refer to it and those that it refers to, as SVG with links."""

from html import escape
from urllib.parse import quote

from kg.describe.facts import TableFacts
from kg.publish.book import Book, nearest
from kg.view import arrange, drawing
from kg.view.scene import Box, Line, Scene

MARGIN = 6
_BOX = '<g class="box">'


def svg(book: Book, own: TableFacts) -> str:
    scene = _scene(book, own)
    arrange.arrange(scene)
    boxes = scene.boxes.values()
    left = min(box.x - box.width / 2 for box in boxes) - MARGIN
    top = min(box.y - box.height / 2 for box in boxes) - MARGIN
    width = max(box.x + box.width / 2 for box in boxes) + MARGIN - left
    height = max(box.y + box.height / 2 for box in boxes) + MARGIN - top
    picture, *drawn = drawing.picture(scene).removesuffix("</g>").split(_BOX)
    for box, shape in zip(boxes, drawn, strict=True):
        if box.layer and box.kind != "more":
            picture += f'<a href="{quote(book.slugs[box.text])}.html">{_BOX}{shape}</a>'
        else:
            picture += _BOX + shape
    return (
        f'<svg width="{width:.0f}" height="{height:.0f}" '
        f'viewBox="{left:.0f} {top:.0f} {width:.0f} {height:.0f}" '
        f'aria-label="{escape(book.labels["diagram"])}">{picture}</g></svg>'
    )


def _scene(book: Book, own: TableFacts) -> Scene:
    scene = Scene("")
    # The kinds are the view's that have the right look: amber, blue, and dashed grey.
    middle = scene.add(Box("middle", "Definition", own.table.name))
    for layer, keys in ((-1, own.children), (1, own.parents)):
        shown = nearest(keys)
        for number, key in enumerate(shown):
            name = key.table if layer < 0 else key.referenced_table
            note = ", ".join(column.name for column in key.columns)
            box = scene.add(Box(f"{layer} {number}", "Table", name, note, layer))
            start, end = (box, middle) if layer < 0 else (middle, box)
            scene.join(Line(start.id, end.id, "Table" if key.basis == "declared" else "proposal"))
        if rest := len(keys) - len(shown):
            scene.add(Box(f"{layer} more", "more", book.labels["more"].format(rest), layer=layer))
    return scene

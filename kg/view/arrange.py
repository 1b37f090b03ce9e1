"""Where each box goes: in layers from left to right, near its neighbours, and over no other."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain, pairwise
from statistics import fmean

import numpy as np
from scipy.optimize import isotonic_regression

from kg.view import drawing, text
from kg.view.scene import Box, Line, Scene

GAP = 10  # between two boxes of a layer
SPAN = 28  # the least between two layers
ROOM = 835  # the widest picture that is legible as a whole in a window of 1,280 pixels
WIDEST, NARROWEST = 250, 130  # limits on a row of text


def arrange(scene: Scene) -> None:
    """Layer 0 keeps its order; the others follow it outwards."""
    layers: dict[int, list[Box]] = defaultdict(list)
    for box in scene.boxes.values():
        layers[box.layer].append(box)
    gaps = _gaps(scene, sorted(layers))
    _wrap(list(layers.values()), ROOM - sum(gaps.values()))
    linked: dict[str, list[tuple[Box, float]]] = defaultdict(list)
    for line in scene.lines.values():
        pull = 0.01 + (1 if line.weight is None else line.weight) ** 2
        linked[line.start].append((scene.boxes[line.end], pull))
        linked[line.end].append((scene.boxes[line.start], pull))

    def wishes(layer: int, side: int) -> list[float]:
        """The height of each box's neighbours towards layer 0 (-1) or away from it (1)."""
        found, last = [], 0.0
        for box in layers[layer]:
            near = [(b.y, w) for b, w in linked[box.id] if (abs(b.layer) - abs(layer)) * side > 0]
            if side > 0:  # a box stands in the middle of those that it leads to
                last = fmean(y for y, _ in near) if near else box.y
            elif near:
                last = fmean(*zip(*near, strict=True))
            found.append(round(last, 3))
        return found

    outwards = sorted(layers, key=abs)
    for layer in outwards:
        order = np.argsort(wishes(layer, -1), kind="stable")
        layers[layer] = [layers[layer][at] for at in order]
        _stack(layers[layer], wishes(layer, -1))
    for layer in reversed(outwards):
        _stack(layers[layer], wishes(layer, 1))
    _spread(scene, layers, gaps)


def _wrap(layers: list[list[Box]], room: float) -> None:
    """Text is wrapped more narrowly if all the layers then fit side by side."""
    for box in chain(*layers):
        drawing.measure(box, WIDEST)
    widths = [max(box.width for box in boxes) for boxes in layers]
    for limit in range(WIDEST, NARROWEST - 1, -10):
        widest = limit + 3 * drawing.PADDING
        if sum(min(width, widest) for width in widths) <= room:
            for box in chain(*layers):
                if box.width > widest:
                    drawing.measure(box, limit)
            return


def _stack(boxes: list[Box], wishes: Sequence[float]) -> None:
    """The heights nearest to the wishes at which the boxes keep their order and their gaps."""
    steps = [(above.height + below.height) / 2 + GAP for above, below in pairwise(boxes)]
    offsets = np.cumsum([0, *steps])
    for box, y in zip(boxes, isotonic_regression(wishes - offsets).x + offsets, strict=True):
        box.y = round(float(y))


def _gaps(scene: Scene, layers: list[int]) -> dict[int, float]:
    """The room to the right of each layer but the last, for the lines and their labels."""
    between: dict[int, list[Line]] = {layer: [] for layer in layers[:-1]}
    for line in scene.lines.values():
        near, far = sorted(scene.boxes[end].layer for end in (line.start, line.end))
        if far == near + 1:
            between[near].append(line)
    return {
        layer: _give_runs(lines) + SPAN + 3 * min(len(lines), 40)
        for layer, lines in between.items()
    }


def _spread(scene: Scene, layers: dict[int, list[Box]], gaps: dict[int, float]) -> None:
    """A layer's boxes are equally wide."""
    left, top = 0.0, min((box.y - box.height / 2 for box in scene.boxes.values()), default=0)
    for layer, boxes in sorted(layers.items()):
        if layer in scene.headings:
            heading = scene.add(Box(f"heading {layer}", "heading", scene.headings[layer]))
            drawing.measure(heading, WIDEST)
            heading.y = top - heading.height / 2 - 2
            boxes = [*boxes, heading]
        width = max(box.width for box in boxes)
        for box in boxes:
            box.x, box.width = left + width / 2, width
        left += width + gaps.get(layer, 0)


def _give_runs(lines: list[Line]) -> float:
    """A box has room for one label at its side. The strongest line takes it, at its freer end.

    Gives the width that the labels need, which is more if two can face each other.
    """
    widths = [text.width(line.label, drawing.SMALL) + 30 for line in lines if line.label]
    run, taken = round(max(widths, default=0)), set()
    crowds = Counter(end for line in lines for end in (line.start, line.end))
    for line in sorted(lines, key=lambda line: (not line.label, -(line.weight or 0))):
        free = [end for end in (line.end, line.start) if end not in taken]
        if free:
            taken.add(end := min(free, key=crowds.__getitem__))
            line.run = run if end == line.end else -run
    labelled_ends = {line.run for line in lines if line.label and line.run}
    return 2 * run - SPAN if len(labelled_ends) == 2 else run

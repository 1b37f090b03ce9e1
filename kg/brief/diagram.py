"""The causal diagram, laid out and drawn as the view's scenes are."""

from kg.brief.report import Report
from kg.view import arrange, drawing
from kg.view.scene import Box, Line, Scene

# The view's kind of line that has the right look: grey, violet, green, and dashed amber.
LOOKS = {"stated": "Sentence", "remedy": "rule", "accepted": "accepted", "lead": "HYPOTHESIS"}


def svg(report: Report) -> str:
    scene = Scene("")
    for arrow in report.arrows:
        start, end = (
            scene.add(Box(f"{column} {text}", "Term", text, layer=column))
            for column, text in (arrow.start, arrow.end)
        )
        scene.join(Line(start.id, end.id, LOOKS[arrow.kind]))
    arrange.arrange(scene)
    meanings = {LOOKS[kind]: text for kind, text in report.words.arrow_kinds.items()}
    keys = [
        key._replace(text=meanings[key.text])
        for key in drawing.legend(scene)
        if key.text in meanings
    ]
    return drawing.svg(scene, keys)


def png(report: Report) -> bytes:
    """At twice its size, to stay sharp in print."""
    return drawing.png(svg(report), zoom=2)


def in_words(report: Report) -> str:
    """For a reader who cannot see it."""
    words = report.words
    return words.comma.join(
        f"{arrow.start[1]} → {arrow.end[1]} ({words.arrow_kinds[arrow.kind]})"
        for arrow in report.arrows
    )

"""Precision curves as image files."""

from collections.abc import Mapping
from pathlib import Path

from numpy.typing import ArrayLike

from kg.drafts import replacing
from kg.errors import InputError

FORMS = (".png", ".svg", ".pdf")


def check(path: str | Path | None) -> None:
    if path and Path(path).suffix.lower() not in FORMS:
        raise InputError(f"{path}: end the plot's name in {', '.join(FORMS)}.")


def precision(
    curves: Mapping[str, tuple[ArrayLike, ArrayLike]], against: str, title: str, path: Path
) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 4), dpi=110, layout="constrained")
    axes = figure.subplots()
    for method, curve in curves.items():
        axes.plot(*curve, label=method)
    axes.set(xlabel=against, ylabel="precision", ylim=(0, 1.02))
    axes.set_xlim(0, 1 if against == "recall" else None)
    axes.set_title(title, parse_math=False)
    axes.grid(alpha=0.3)
    axes.legend()
    with replacing(path) as draft:
        figure.savefig(draft, format=path.suffix[1:].lower())

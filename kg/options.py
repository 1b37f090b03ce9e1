"""The methods' options and their defaults, shared by the Python API and the CLI."""

from dataclasses import dataclass

from kg.errors import InputError

SENSE_METHODS = ("adaptive", "kde", "kde-em", "knn")
PAPER_WIDTHS, ADAPTIVE_WIDTHS = (1.0, 0.05), (0.05, 0.1)
PUBLISHED_FORMATS = ("html", "markdown", "dbt", "dbml", "mermaid")
LANGUAGES = ("english", "japanese", "both")
CONVENTIONS = ("prefix", "type", "plain", "language")  # the kinds that a user can set
RULE_METHODS = ("smoothed", "paper", "sum-precision", "mln")
POPULARITY = "popularity"  # the baseline of every evaluation
CLASSES = ("em", "hypernyms", "none")
BRIDGES = ("same-sense", "any")
PATTERNS = ("general", "surface")
CHANGES = ("up", "down")
SAMPLE_ROWS = 50_000  # the most that `load data` takes from a table of a server
MOST_STEPS = 3  # in a chain that answers a question
IMPLICIT = ("S", "NS", "N4S")


@dataclass(frozen=True)
class SenseOptions:
    method: str = "adaptive"
    context_width: float | None = None  # σc² as a multiple of σ̄c²
    sense_width: float | None = None  # σs² as a multiple of σ̄s²
    neighbours: int = 1000
    tolerance: float = 1e-6
    max_iterations: int | None = None  # None: suited to the size of the data

    @property
    def widths(self) -> tuple[float, float]:
        context, sense = ADAPTIVE_WIDTHS if self.method == "adaptive" else PAPER_WIDTHS
        return self.context_width or context, self.sense_width or sense

    def __post_init__(self) -> None:
        check_choice("method", self.method, SENSE_METHODS)
        for name in ("context_width", "sense_width", "neighbours", "tolerance", "max_iterations"):
            check_positive(name, getattr(self, name))


@dataclass(frozen=True)
class RuleOptions:
    method: str = "smoothed"
    classes: str = ""  # em for the paper's methods, none for smoothed
    patterns: str = ""  # of text: surface for the paper's methods, general for smoothed
    min_support: int | None = None  # None: suited to the number of seeds
    bridges: str = ""  # any for the paper's methods, same-sense for smoothed

    def __post_init__(self) -> None:
        check_choice("method", self.method, RULE_METHODS)
        for name, choices, ours, papers in (
            ("classes", CLASSES, "none", "em"),
            ("patterns", PATTERNS, "general", "surface"),
            ("bridges", BRIDGES, "same-sense", "any"),
        ):
            value = getattr(self, name) or (ours if self.method == "smoothed" else papers)
            check_choice(name, value, choices)
            object.__setattr__(self, name, value)
        check_positive("min_support", self.min_support)


def check_choice(name: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise InputError(f"The {name} {value!r} is unknown; choose from {', '.join(choices)}.")


def check_positive(name: str, value: float | None) -> None:
    if value is not None and not 0 < value < 1e15:
        raise InputError(
            f"The {name.replace('_', ' ')} must be above 0 and below 1e15, not {value}."
        )

"""kg eval"""

from pathlib import Path
from typing import Any

import click

from kg.commands.relations import implicit_option, shape_options
from kg.commands.shared import Rows, encoding_option, given, graph, listing
from kg.options import RULE_METHODS, SENSE_METHODS

RULES = {"min_support", "classes", "patterns", "bridges", "best"}
TAKES = {
    "a gold file": {"lexicons", "deciles", "plot", "encoding"},
    "all-words XML": {"key", "encoding"},
    "hidden seeds": {*RULES, "folds", "seed"},
    "--sample": {*RULES, "sample", "implicit", "seed"},
    "--labels": {*RULES, "labels", "implicit", "plot", "encoding"},
}


def _labels(file: Path, **_: object) -> object:
    from kg.loaders.labels import read_labels

    return read_labels(file)


@click.command("eval")
@click.argument("subject", metavar="GOLD|XML|RELATION")
@click.option(
    "--method",
    "methods",
    type=click.Choice([*SENSE_METHODS, *RULE_METHODS, "all"], False),
    multiple=True,
    help="May be repeated.  [default: all for hidden seeds, else the default method]",
)
@click.option("--lexicon", "lexicons", multiple=True, help="A glossary or a wordnet to use.")
@click.option("--key", metavar="FILE", help="Of XML.  [default: NAME.gold.key.txt beside it]")
@click.option("--deciles", is_flag=True, help="Also score each tenth of the columns by confidence.")
@click.option("--folds", type=int, help="Hide one of so many parts at a time.  [default: 5]")
@click.option("--best", type=int, metavar="K", help="Hypotheses to look at.  [default: 1000]")
@click.option(
    "--sample", type=int, metavar="N", help="Draw N of each method's best, to judge blind."
)
@click.option("--labels", metavar="FILE", help="A judged sample: give precision by rank.")
@click.option("--seed", type=int, help="Of the folds or the sample.  [default: 0]")
@shape_options
@implicit_option
@click.option("--plot", metavar="FILE", help="Draw the precision: .png, .svg or .pdf.")
@encoding_option
@listing(filled_in=_labels)
def evaluate(subject: str, methods: tuple[str, ...], **options: Any) -> Rows:
    """Score the dictionary on a gold file, `tag` on a key file, or the hypotheses of a relation.

    GOLD has table,column,meaning. XML is an all-words set, such as NAME.data.xml. For a RELATION,
    hide seeds and the sentences that state them, and count how many each method finds again; or
    draw a --sample and read its --labels.
    """
    from kg.loaders.all_words import KEY, is_xml

    options = {name: v for name, v in given(options).items() if v is not False and v != ()}
    if "key" in options or is_xml(subject) or subject.endswith(KEY):
        _check("all-words XML", options)
        return graph().score_tags(subject, _chosen(methods, SENSE_METHODS), **options)
    if _is_gold(subject):
        from kg import evaluation

        _check("a gold file", options)
        return evaluation.evaluate(subject, _chosen(methods, SENSE_METHODS), **options)
    chosen = _chosen(methods, RULE_METHODS)
    if "labels" in options:
        _check("--labels", options)
        return graph().precision(subject, options.pop("labels"), chosen, **options)
    if "sample" in options:
        _check("--sample", options)
        return graph().sample(subject, options.pop("sample"), chosen, **options)
    _check("hidden seeds", options)
    return graph().recovery(subject, chosen if methods else RULE_METHODS, **options)


def _is_gold(subject: str) -> bool:
    path = Path(subject)
    if path.exists() and not path.is_dir():
        return True
    return bool(path.suffix) and (subject, "relation") not in [i[:2] for i in graph().status()]


def _chosen(methods: tuple[str, ...], known: tuple[str, ...]) -> tuple[str, ...]:
    return known if "all" in methods else methods or known[:1]


def _check(job: str, options: dict[str, Any]) -> None:
    for parameter in evaluate.params:
        if parameter.name in options and parameter.name not in TAKES[job]:
            raise click.UsageError(f"{parameter.opts[0]} does not go with {job}.")

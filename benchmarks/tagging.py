"""`kg tag` on the all-words sets: its F1, what each part adds, and its time beside UKB's.

    python -m benchmarks.tagging DATA [UKB]

UKB is a clone of asoroa/ukb, compiled in its src/. Its scripts need Perl's XML::LibXML.
"""

import os
import subprocess
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import fit_tagging, measure
from kg.documents.tagging import scoring
from kg.documents.tagging.tagger import Tagger
from kg.lexicon.lexicon import Installed
from kg.loaders import wordnet
from kg.options import SENSE_METHODS, SenseOptions
from kg.records import Tag

STEPS = {
    "the prior": ["count", "number", "typical"],
    "+ glosses, by static vectors": ["topic"],
    "+ glosses, by the encoder": ["gloss", "use"],
    "+ verb frames and prepositions": ["frame", "preposition"],
}
UKB_METHODS = ("--ppr", "--dgraph_dfs --dgraph_rank ppr", "--ppr_w2w")


def report(key: scoring.Key, title: str, tags: Iterable[Tag]) -> None:
    """ALL; without SemEval-2007; the rare senses; and SemEval-2007."""
    scores = {(row.set, row.part): row for row in key.scores(title, tags)}
    whole, tuning = scores["all", "all"], scores["semeval2007", "all"]
    rest = whole.f1 * whole.instances - tuning.f1 * tuning.instances
    figures = whole.f1, rest / (whole.instances - tuning.instances), scores["all", "rare"].f1
    print(f"| {title}", *(f"| {100 * f1:.1f}" for f1 in (*figures, tuning.f1)), "|", flush=True)


def parts(data: Path, tagger: Tagger, key: scoring.Key) -> None:
    """The weights are fitted anew for each step, on SemEval-2007."""
    report(key, "first sense", key.first)
    development, kinds = fit_tagging.development(data), []
    for title, more in STEPS.items():
        kinds += more
        evidence = {kind: tagger.evidence[kind] for kind in kinds}
        prior = tagger.hypotheses.probabilities(evidence, fit_tagging.fit(*development, kinds))
        report(key, title, tagger.tags(prior))
    for title, passes in (("+ the density", 1), ("+ one EM step", 2), ("+ ten EM steps", 11)):
        report(key, title, tagger.tags(tagger.adapted(prior, SenseOptions(), passes)))
    for method in SENSE_METHODS:
        report(key, method, tagger.tags(tagger.solve(SenseOptions(method))))


def speed(xml: Path, corpus: Path) -> None:
    with measure.cold_cache(), measure.new_database() as database:
        for title, *arguments in (
            ("ALL, cold", xml),
            ("ALL, warm", xml),
            *((f"ALL by {method}", xml, "--method", method) for method in SENSE_METHODS[1:]),
            ("a short document, the first time", corpus),
            ("the same again", corpus),
        ):
            measure.show(str(title), measure.kg(database, "tag", *arguments, "--format", "csv"))


def ukb(clone: Path, xml: Path, key: scoring.Key) -> None:
    """On WordNet's relations and counts. Where UKB gives no answer, the first sense stands in."""
    senses = Installed().senses.select(["lemma", "synset", "key"]).to_pylist()
    keys = {(sense["lemma"], sense["synset"]): sense["key"] for sense in senses}
    with TemporaryDirectory() as folder:

        def run(script: str) -> str:
            places = {"U": clone, "W": wordnet.installed_folder(), "XML": xml}
            environment = os.environ | {name: str(path) for name, path in places.items()}
            return subprocess.check_output(
                ["bash", "-ec", script], cwd=folder, env=environment
            ).decode()

        run("""
            mkdir dict; for f in "$W"/{data,index}.*; do tr -d '\\r' <"$f" >"dict/${f##*/}"; done
            perl "$U"/scripts/wnet2graph.pl dict/* | "$U"/src/compile_kb -o graph -
            perl "$U"/scripts/wnet2dict.pl dict/index.sense >words
            perl "$U"/wsdeval/wsdeval2ukb.pl "$XML" >raw; perl "$U"/wsdeval/ctx20words.pl raw >text
        """)
        for method in UKB_METHODS:
            start = time.perf_counter()
            lines = run(f'"$U"/src/ukb_wsd {method} -D words -K graph text').splitlines()
            seconds = time.perf_counter() - start
            given = {fields[1]: fields[2] for fields in map(str.split, lines[1:])}
            tags = (
                tag._replace(sense_key=keys.get((tag.lemma, given.get(tag.id)), tag.sense_key))
                for tag in key.first
            )
            report(key, f"UKB {method}, {seconds:.1f} s", tags)


if __name__ == "__main__":
    data = measure.shared_folder()
    xml = data / "data/senses/ALL.data.xml"
    sentences, answers = scoring.read(xml, None, None)
    key = scoring.Key(sentences, answers, Installed())
    parts(data, Tagger(sentences, "english", Installed()), key)
    speed(xml, Path(__file__).parents[1] / "examples/documents/heart.md")
    if sys.argv[2:]:
        ukb(Path(sys.argv[2]).resolve(), xml, key)

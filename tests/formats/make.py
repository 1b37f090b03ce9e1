"""Writes <FORMAT>.db.gz and .zip. Run it once for a new format; never redo an old one.

A four-word lexicon stands in for WordNet, to keep the file small.
"""

import gzip
from functools import partial
from importlib import resources
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import kg
from kg.graph.database import FORMAT
from kg.lexicon import lexicon
from kg.loaders import wordnet

FILES = {
    "data.noun": """00000001 03 n 01 time 0 000 | when things happen
00000002 03 n 01 date 0 001 @ 00000001 n 0000 | a day of the month
00000003 03 n 01 day 0 001 @ 00000001 n 0000 | twenty-four hours
00000004 03 n 01 date 1 000 | a sweet fruit
""",
    "index.sense": """time%1:03:00:: 00000001 1 0
date%1:03:00:: 00000002 1 0
day%1:03:00:: 00000003 1 0
date%1:03:01:: 00000004 2 0
""",
    "data.verb": "",
    "data.adj": "",
    "data.adv": "",
    "shop.sql": "CREATE TABLE orders (order_date DATE, ship_day DATE);",
    "old.sql": "CREATE TABLE sales (sale_dt DATE, gone INT);",
    "new.sql": "CREATE TABLE sales (sale_dt DATE, xq DATE);",
    "glossary.csv": "token,english\nxq,ship day\n",
    "synonyms.csv": "term,synonym\nanaemia,anemia\n",
    "relief.txt": "X relieves Y\naspirin, headache\n",
}

if __name__ == "__main__":
    examples = resources.files("kg.examples")
    with TemporaryDirectory() as name:
        folder = Path(name)
        for file, text in FILES.items():
            (folder / file).write_text(text)
        graph = kg.open(folder / "kg.db")
        graph.load_schema(folder / "shop.sql")
        with patch.object(lexicon, "_installed", partial(getattr, wordnet.read_wordnet(folder))):
            graph.load_lexicon()
        graph.disambiguate("shop", method="kde")
        for dump in ("old.sql", "new.sql"):
            graph.load_schema(folder / dump, name="erp")
        graph.load_lexicon(folder / "glossary.csv")
        graph.pin("erp", "dt", synset="00000002-n")
        graph.decide("shop", "erp", accept=[("orders.order_date", "sales.sale_dt")])
        graph.match("shop", "erp")
        graph.load_mentions(examples / "mentions.csv")
        graph.load_seeds(examples / "prevention.csv", "prevention")
        graph.load_text(examples / "documents")
        graph.load_synonyms(folder / "synonyms.csv")
        graph.load_patterns(folder / "relief.txt", "relief")
        graph.reject_pair("causation", "smoking", "heart attack")
        graph.accept_pair("prevention", *graph.infer("prevention")[0][:2])
        with Path(__file__).with_name(f"{FORMAT}.db.gz").open("xb") as file:
            file.write(gzip.compress(graph.path.read_bytes(), mtime=0))
        graph.backup(Path(__file__).with_name(f"{FORMAT}.zip"))

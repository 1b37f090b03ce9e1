"""Word classes from WordNet, which a corpus of any size can have."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kg.base.arrays import Ints, best_of_each
from kg.base.tables import rows_of
from kg.documents.tagging.terms import alone
from kg.lexicon.lexicon import Installed

ENTITY = "00001740-n"  # the root of the nouns, and the class of a term with no sense
LEAST_SHARE, LEAST_TERMS = 0.05, 3


def classes(terms: pa.Table) -> tuple[pa.Table, Ints]:
    """The classes, and each term's: its narrowest hypernym that enough of the terms share."""
    synsets = terms["synset"].combine_chunks()
    missing = synsets.is_null()
    guessed = alone(terms["name"].filter(missing).to_pylist())["synset"].combine_chunks()
    synsets = pc.replace_with_mask(synsets, missing, guessed)
    synsets = pc.if_else(pc.ends_with(synsets, "-n").fill_null(False), synsets, ENTITY)
    lexicon, distinct = Installed(), pc.unique(synsets).sort()
    synset = pc.index_in(synsets, distinct).to_numpy()
    above, ids = lexicon.named_ancestors(distinct.to_pylist())
    size = np.bincount(synset) @ above
    depth = lexicon.named_ancestors(ids.to_pylist())[0].sum(axis=1)
    enough = size >= min(max(LEAST_SHARE * len(terms), LEAST_TERMS), len(terms))
    row, column = above.tocsr().sorted_indices().nonzero()
    best = best_of_each(row, np.where(enough[column], depth[column], 0).astype(float))
    used, chosen = np.unique(column[best], return_inverse=True)
    described = lexicon.describe(ids.take(used).to_pylist())
    numbers = np.array([int(each[:8]) for each in described["id"].to_pylist()])
    rows = rows_of(number=numbers, name=described["lemma"], synset=described["id"])
    return rows, numbers[chosen][synset]

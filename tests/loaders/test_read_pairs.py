import pytest

from kg.errors import InputError
from kg.loaders.pairs import read_mentions, read_seeds, read_triples


@pytest.fixture
def read(tmp_path):
    def read(reader, text):
        path = tmp_path / "pairs.txt"
        path.write_text(text, encoding="utf-8")
        pairs = reader(path)
        return [tuple(row.values()) for row in pairs.rows.to_pylist()], pairs.skipped

    return read


def test_mentions_are_summed_and_self_pairs_left_out(read):
    text = "x,pattern,y,count\na,in,b,2\nc,in,c,9\n a ,in,b,\nb,in,a,3.0\nb,of,a,1e+05\nb,in,a,４\n"
    expected = [("a", "in", "b", 3), ("b", "in", "a", 7), ("b", "of", "a", 100_000)]
    assert read(read_mentions, text) == (expected, 1)


@pytest.mark.parametrize("count", ["0", "-1", "1.5", "1.200", "1 200", "NaN", "9" * 20])
def test_a_count_is_a_positive_whole_number(read, count):
    with pytest.raises(InputError, match=f"line 3: the count '{count}'"):
        read(read_mentions, f"x,pattern,y,count\na,in,b,1\nc,in,d,{count}\n")


def test_seeds_are_distinct(read):
    text = "x\ty\tsource\n0,0'-dp\tloss\tone\n0,0'-dp\tloss\ttwo\nsame\tsame\tone\n"
    assert read(read_seeds, text) == ([("0,0'-dp", "loss")], 1)


@pytest.mark.parametrize(
    "text",
    [
        "007\tlikes\ta, b, c\n",
        "# exported today\n007\tlikes\ta, b, c\t\n",
        'Head,Relation,Tail\n007,likes,"a, b, c"\n',
        "object;predicate;subject\na, b, c;likes;007\n",
    ],
)
def test_triples_with_and_without_a_header(read, text):
    assert read(read_triples, text) == ([("007", "likes", "a, b, c", 1)], 0)


@pytest.mark.parametrize(
    ("reader", "text", "message"),
    [
        (read_seeds, "x,y\na,b\nc, \n", "line 3: y is empty"),
        (read_seeds, f"x,y\n{'a' * 1001},b\n", "line 2: .* longer than 1,000 characters"),
        (read_triples, "a\tr\tb\nc\t\td\n", "line 2: relation is empty"),
        (read_triples, "head,link,tail\na,r,b\n", "line 1: no column is headed relation"),
        (read_triples, "a,b\nc,d\n", "line 1: no column is headed head"),
    ],
)
def test_a_fault_is_named(read, reader, text, message):
    with pytest.raises(InputError, match=message):
        read(reader, text)


def test_seeds_of_other_relations_and_wrong_ones_are_left_out(read):
    text = "relation,x,y,correct\nr,'-5 V,b,\nother,c,d,yes\nR,e,f,No\n"
    assert read(lambda path: read_seeds(path, "r"), text) == ([("-5 V", "b")], 0)
    assert read(read_seeds, "Cause,Effect,relation\na,b,leads to\n") == ([("a", "b")], 0)
    assert read(read_seeds, "x,y,correct\na,b,ＹＥＳ\nc,d,ＮＯ\n") == ([("a", "b")], 0)

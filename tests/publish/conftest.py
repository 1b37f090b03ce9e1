import pytest

ODD = "<img src=x onerror=alert(1)> *a* [b](c) | {{ 1/0 }} {% d %} 'e' \\ 注"
SHOP = f"""
CREATE TABLE customer (customer_id INT PRIMARY KEY, name VARCHAR(40));
CREATE TABLE parcel (
    parcel_id INT PRIMARY KEY, buyer INT NOT NULL REFERENCES customer, status CHAR(4));
CREATE TABLE stop (parcel_id INT, leg INT, PRIMARY KEY (parcel_id, leg));
CREATE TABLE "../{ODD}" ("{ODD}" INT REFERENCES customer, "no" TEXT);
COMMENT ON COLUMN parcel.status IS '{ODD.replace("'", "''")}';
"""


@pytest.fixture
def odd():
    """A text that is a table's name after `../`, a column's name, and a comment."""
    return ODD


@pytest.fixture
def shop(lexical_graph, write):
    lexical_graph.load_schema(write("shop.sql", SHOP))
    return lexical_graph

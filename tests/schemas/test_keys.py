import pytest

from kg.schemas.rows import sketch


@pytest.fixture(autouse=True)
def secret(monkeypatch):
    monkeypatch.setenv(sketch.VARIABLE, "for the tests")


def keys(graph):
    return {"{}.{} {}.{}".format(*key) for key in graph.keys("s")}


def edges(graph):
    rows = graph._answer(lambda catalog: catalog.session.run("keys/list", name="s"))
    return sorted(rows["basis"].to_pylist())


def test_declared_keys_are_edges_from_the_load_on(graph, cli, write):
    script = """CREATE TABLE old.box (a int, b int, PRIMARY KEY (a, b));
        CREATE TABLE new.box (id int PRIMARY KEY);
        CREATE TABLE new.lid (x int, y int, box_id int, z int REFERENCES elsewhere,
            FOREIGN KEY (y, x) REFERENCES old.box)"""
    graph.load_schema(write("s.sql", script), name="s")
    assert edges(graph) == ["declared"] * 2
    assert cli("keys", "s", "--format", "csv").stdout.splitlines() == [
        "table,column,references_table,references_column,basis,score,number,reason",
        "lid,y,old.box,a,declared,1.000000,1,",
        "lid,x,old.box,b,declared,1.000000,1,",
        "lid,box_id,new.box,id,found,0.900000,2,named after the table",
    ]
    assert edges(graph) == ["declared", "declared", "found"]


def test_keys_from_names_alone(graph, write):
    script = """CREATE TABLE tbl_companies (id int PRIMARY KEY, parent_id int, company_no int);
        CREATE TABLE company_notes (company_id int PRIMARY KEY, title text);
        CREATE TABLE warehouse (wh_key int PRIMARY KEY, wh_name text, wh_opened date);
        CREATE TABLE loads (id int PRIMARY KEY, payerCompanyId int, from_wareh_key int,
            warehouse date, company_count int, ticket_id int);
        CREATE TABLE trips (truck int, day int, PRIMARY KEY (truck, day));
        CREATE TABLE stops (truck int, day int, seq int, PRIMARY KEY (truck, day, seq))"""
    graph.load_schema(write("s.sql", script), name="s")
    assert keys(graph) == {
        "tbl_companies.parent_id tbl_companies.id",
        "company_notes.company_id tbl_companies.id",
        "loads.payerCompanyId tbl_companies.id",
        "loads.from_wareh_key warehouse.wh_key",
        "stops.truck trips.truck",
        "stops.day trips.day",
    }


def test_values_find_keys_and_refute_names_but_small_numbers_prove_nothing(graph, write):
    write("d/parts.csv", "sku,size", *(f"P-{n * 7},{n % 3}" for n in range(50)))
    write("d/shops.csv", "id,floor", *(f"{n},{n % 4}" for n in range(1, 41)))
    write("d/bins.csv", "bin_code,depth", *(f"B{n},2" for n in range(9)))
    sales = (f"{n},P-{n % 20 * 7},{n % 9 + 1},{n % 30 + 1},X{n % 5}" for n in range(100))
    folder = write("d/sales.csv", "id,c1,shop_id,quantity,bin_code", *sales).parent
    graph.load_data(folder, name="s")
    assert keys(graph) == {"sales.c1 parts.sku", "sales.shop_id shops.id"}

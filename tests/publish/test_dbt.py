"""dbt's files: written, updated without loss, and read as a schema."""

from pathlib import Path

import jinja2
import pytest
import yaml

import kg
from kg.loaders.definitions import Key
from kg.loaders.schema import read_schema

THEIRS = """\
# Reviewed in March.
version: 2
models:
-   name: customer   # the main one
    description: >
        Anyone who has
        bought from us.
    columns:
    -   name: customer_id
        description:
        data_tests: [unique, not_null]

    # Next, the parcels.
-   name: PARCEL
    columns:
    -   {name: parcel_id, data_tests: [unique]}
    -   name: buyer
        description: "{{ doc('buyer') }}"
        data_tests:
        -   relationships:
                arguments: {to: "ref('customer')", field: customer_id}
    -   &status
        name: status
        data_tests:
        -   accepted_values: {values: [open, no]}
        -   unique: {config: {where: "leg = 1"}}
-   name: stop
    description: ''
-   name: elsewhere
    columns: [*status]
"""


def by_name(entries):
    return {entry["name"]: entry for entry in entries}


def test_a_new_file_is_renewed_except_where_a_person_wrote(shop, write, odd):
    path = shop.publish("shop", "sources.yml")
    first = path.read_text("utf-8")
    [source] = yaml.safe_load(first)["sources"]
    strange, *_, parcel, _ = source["tables"]
    assert [jinja2.Template(c["name"]).render() for c in strange["columns"]] == [odd, "no"]
    description = parcel["columns"][-1]["description"]
    assert jinja2.Template(description).render() == description and r"\<img" in description
    assert shop.publish("shop", path).read_text("utf-8") == first
    assert [(t.name, t.description) for t in read_schema(path)][0] == (f"../{odd}", "")

    path.write_text(first.replace("refers to customer.customer_id", "pays"), "utf-8")
    words = write("words.csv", "table,column,english", "parcel,buyer,payer", "stop,leg,stage")
    shop.load_dictionary(words, "shop")
    shop.load_schema(write("shop.sql", Path("shop.sql").read_text(), "CREATE TABLE van (id INT);"))
    tables = by_name(
        yaml.safe_load(shop.publish("shop", path).read_bytes())["sources"][0]["tables"]
    )
    assert "; pays;" in by_name(tables["parcel"]["columns"])["buyer"]["description"]
    assert by_name(tables["stop"]["columns"])["leg"]["description"].startswith("Stage;")
    assert list(tables)[-1] == "van"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_an_existing_file_keeps_all_that_people_wrote(shop, newline):
    path = Path("schema.yml")
    path.write_text(THEIRS, "utf-8-sig", newline=newline)
    updated = shop.publish("shop", path).read_bytes()
    lines = iter(updated.decode("utf-8-sig").split(newline))
    for line in THEIRS.splitlines():
        if not line.endswith(("description:", "''", "[unique]}")):
            assert line in lines  # in their order
    models = by_name(yaml.safe_load(updated)["models"])
    assert models["customer"]["description"] == "Anyone who has bought from us.\n"
    for model, count in (("customer", 2), ("PARCEL", 2), ("stop", 2)):
        assert models[model]["description"]
        assert sum(bool(c.get("description")) for c in models[model]["columns"]) == count
    assert models["PARCEL"]["columns"][0]["data_tests"] == ["unique"]
    assert models["elsewhere"] == yaml.safe_load(THEIRS)["models"][-1]
    assert shop.publish("shop", path).read_bytes() == updated


def test_a_file_is_read_as_a_schema(graph, write):
    customer, parcel, _ = read_schema(write("schema.yml", THEIRS))
    assert customer.description == "Anyone who has bought from us."
    assert customer.columns[0].not_null
    assert parcel.keys == (
        Key("unique", ("parcel_id",)),
        Key("foreign", ("buyer",), "customer", ("customer_id",)),
    )
    assert (parcel.columns[1].description, parcel.columns[2].allowed) == ("", ("open", "no"))
    graph.load_schema("schema.yml")
    assert [key[:5] for key in graph.keys("schema")] == [
        ("PARCEL", "buyer", "customer", "customer_id", "declared")
    ]
    with pytest.raises(kg.InputError, match="is a file of the schema"):
        graph.publish("schema", "schema.yml")
    for lines, problem in {
        ("models:", "  - name: [a", "  - name: b"): "line 3: this is not valid YAML",
        ("name: shop", "models:", "  shop: {}"): "not one of dbt's files",
        ("models:", "  - name: bare"): "no source or model lists its columns",
    }.items():
        with pytest.raises(kg.InputError, match=problem):
            read_schema(write("bad.yml", *lines))

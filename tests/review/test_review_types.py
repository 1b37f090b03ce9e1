import pytest

from kg.review.sql_types import conflict


@pytest.mark.parametrize(
    "source, target, expected",
    [
        ("VARCHAR2(40 CHAR)", "character varying(20)", "shorter"),
        ("[nvarchar](max)", "VARCHAR(4000)", "shorter"),
        ("CLOB", "tinytext", "shorter"),
        ("bytea", "RAW(16)", "shorter"),
        ("NUMBER(10)", "int(11)", "smaller range"),
        ("int8", "INTEGER", "smaller range"),
        ("int unsigned", "int", "smaller range"),
        ("NUMBER(*,0)", "bigint", "smaller range"),
        ("DECIMAL(10,2)", "NUMERIC(10,4)", "smaller range"),
        ("money", "NUMBER(20, 2)", "fewer decimal places"),
        ("double precision", "REAL", "fewer significant digits"),
        ("smallint", "int unsigned", "no negative"),
        ("datetime2(7)", "TIMESTAMP(3)", "fewer decimal places"),
        ("DATETIME", "date", "no time of day"),
        ("timestamptz", "timestamp without time zone", "no time zone"),
        ("CHAR(8)", "DATE", "text into date"),
        ("NUMBER(1)", "boolean", "number into boolean"),
        ("interval", "integer", "interval into number"),
        ("integer[]", "integer", "array into number"),
        ("time", "timestamp", "time into date"),
    ],
)
def test_conflicts(source, target, expected):
    assert expected in conflict(source, target).detail


@pytest.mark.parametrize(
    "source, target",
    [
        ("NVARCHAR2(20)", "TEXT"),
        ("char(3)", "varchar"),
        ("NUMBER(9)", "serial"),
        ("int", "NUMBER(10,0)"),
        ("decimal(10,2)", "BINARY_DOUBLE"),
        ("bigint", "NUMERIC"),
        ("tinyint(1)", "BIT"),
        ("DATE", "datetimeoffset"),
        ("uniqueidentifier", "uuid"),
        ("enum('1000','context')", "varchar(10)"),
        ("point", "text"),
        ("", "integer"),
    ],
)
def test_types_that_fit_or_are_unknown(source, target):
    assert conflict(source, target) is None

import traceback
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import kg
from kg.errors import InputError, KgError

SECRET = "hunter2"
# None of these is a URL that kg would connect to as a schema.
STRINGS = [
    f"host=db user=me password={SECRET} dbname=shop",
    f"host=db password = 'a \\' {SECRET}'",
    f"Server=db;UID=me;PWD={{a; {SECRET}}};Database=shop",
    f"Server=db;Password=a {SECRET};",
    f"app/{SECRET}@db:1521/shop",
    f'app/"a {SECRET}"@db',
    f"URL=nosuch://me:{SECRET}@db/shop",
    f" nosuch://me:a {SECRET}@db/shop",
    f"nosuch://me:a/b@{SECRET}@db/shop",
    f"nosuch://db/shop?sslpassword={SECRET}",
    f"nosuch://db/page?access_token={SECRET}",
    f"nosuch:///?odbc_connect=UID%3Dme%3BPWD%3D{SECRET}",
    f"jdbc:oracle:thin:app/{SECRET}@db",
]


@pytest.mark.parametrize("string", STRINGS)
@pytest.mark.parametrize(
    "command",
    ["load schema", "load text", "load triples", "load lexicon", "columns", "load schema a", ""],
)
def test_no_command_repeats_a_password(cli, tmp_path, monkeypatch, command, string):
    monkeypatch.chdir(tmp_path)
    status = 2 if command in ("load schema a", "") else 1
    printed = cli("--db", "kg.db", *command.split(), string, status=status).output
    assert "Error" in printed and SECRET not in printed


@pytest.mark.parametrize("string", STRINGS)
def test_no_traceback_holds_a_password(tmp_path, string):
    with kg.open(tmp_path / "kg.db") as graph:
        for load in (graph.load_schema, graph.load_text, graph.load_mentions):
            with pytest.raises(KgError) as caught:
                load(string)
            assert SECRET not in "".join(traceback.format_exception(caught.value))


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.text("Z1@:/?#;=%'", min_size=1, max_size=8),
    st.sampled_from(["db://me:{}@host:1/db", "app/{}@host/db", "host=a password=Z{} port=1"]),
)
def test_any_password_is_hidden_and_the_advice_stays(password, template):
    message = str(InputError(f"{template.format(password)}: it fails; repair it."))
    assume("password=" not in template or "=" not in password)  # it may start the next setting
    assert "Z" not in message and message.endswith(": it fails; repair it.")


def test_other_messages_stay_whole(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mail").mkdir()
    Path("mail/ann@example.org.txt").touch()
    for message in (
        "mail/ann@example.org.txt, line 2: it is empty.",
        "/data/mail/bo@example.org.txt: there is no such file.",
        r"C:\mail\bo@example.org.txt: there is no such file.",
        "db://me@host:1/shop: write it as db://user:password@host, with %40 for an @ in it.",
    ):
        assert str(InputError(message)) == message

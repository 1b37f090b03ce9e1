"""A model that is missing or wrong is named, and nothing is reported to its makers."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from kg.errors import InputError
from kg.lexicon import encoder
from kg.loaders.frequencies import read_frequencies


def encode(tmp_path, **variables):
    code = "from kg.lexicon import encoder; print(encoder.encode(['date']).shape)"
    environment = os.environ | {"HOME": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path)} | variables
    return subprocess.run(
        [sys.executable, "-c", code], env=environment, capture_output=True, text=True
    )


def test_a_missing_model_says_how_to_supply_it(tmp_path):
    failed = encode(tmp_path, HF_HUB_OFFLINE="1", KG_DOWNLOADS=str(tmp_path))
    assert "HF_HUB_OFFLINE is set" in failed.stderr and "`kg download FOLDER`" in failed.stderr
    assert not failed.stdout


def test_a_supplied_model_runs_and_leaves_no_telemetry(tmp_path, monkeypatch):
    files = [
        encoder._file(encoder.MATCHING, n) for n in (encoder.MATCHING.network, encoder.TOKENIZER)
    ]
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    done = encode(tmp_path, KG_ENCODER=str(files[1].parent), HF_HUB_OFFLINE="1")
    assert done.stdout == "(1, 384)\n" and not list(tmp_path.iterdir())


def test_another_or_a_damaged_model_is_refused(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="another than"):
        encoder._model(encoder.MATCHING._replace(mark=encoder.TAGGING.mark))
    for name in ("model.safetensors", encoder.TOKENIZER):
        Path(tmp_path, name).write_text("{}")
    monkeypatch.setenv("KG_OTHER", str(tmp_path))
    with pytest.raises(InputError, match="damaged"):
        encoder._model(encoder.TAGGING._replace(variable="KG_OTHER"))


def test_word_frequencies():
    english, japanese = read_frequencies("en"), read_frequencies("ja", "small")
    assert next(iter(english.items())) == ("the", pytest.approx(0.0537, rel=0.01))
    assert next(iter(japanese)) == "の" and sum(english.values()) == pytest.approx(1, abs=0.02)

"""Where each registry is for this user, from the settings of its usual client."""

import ast
import os
import subprocess
import sys
from typing import NamedTuple

from kg.downloads.pins import File

TIMEOUT = 60.0  # seconds of silence, not of the whole transfer


class Mirror(NamedTuple):
    url: str  # may hold a login
    variable: str  # that names another
    timeout: float = TIMEOUT
    token: str | None = None
    proxy: str | None = None
    certificates: str | None = None


def of(file: File) -> Mirror:
    """Raises ValueError if the settings forbid a download, or make no sense."""
    return {"PyPI": _index, "conda-forge": _channel, "Hugging Face": _hub}[file.registry]()


def _index() -> Mirror:
    pip = _pip_settings()
    chosen = _variable("PIP_INDEX_URL", "UV_DEFAULT_INDEX", "UV_INDEX_URL") or pip.get("index-url")
    return Mirror(
        chosen or "https://pypi.org/simple",
        "PIP_INDEX_URL",
        float(pip.get("timeout") or pip.get("default-timeout") or TIMEOUT),
        proxy=pip.get("proxy"),
        certificates=pip.get("cert"),
    )


def _channel() -> Mirror:
    alias = _variable("CONDA_CHANNEL_ALIAS", "MAMBA_CHANNEL_ALIAS") or "https://conda.anaconda.org"
    return Mirror(f"{alias.rstrip('/')}/conda-forge", "CONDA_CHANNEL_ALIAS")


def _hub() -> Mirror:
    if os.environ.get("HF_HUB_OFFLINE", "").lower() in ("1", "on", "yes", "true"):
        raise ValueError("HF_HUB_OFFLINE is set")
    return Mirror(
        _variable("HF_ENDPOINT") or "https://huggingface.co",
        "HF_ENDPOINT",
        float(_variable("HF_HUB_DOWNLOAD_TIMEOUT") or TIMEOUT),
        token=_variable("HF_TOKEN"),
    )


def _variable(*names: str) -> str | None:
    return next(filter(None, map(os.environ.get, names)), None)


def _pip_settings() -> dict[str, str]:
    """From pip's files, if pip is installed, and then from its variables."""
    command = [sys.executable, "-P", "-X", "utf8", "-m", "pip", "config", "list"]
    lines = subprocess.run(command, capture_output=True, encoding="utf-8").stdout.splitlines()
    settings = {}
    for section in ("global.", "install."):
        for line in lines:
            if line.startswith(section):
                name, _, value = line.removeprefix(section).partition("=")
                settings[name] = ast.literal_eval(value)
    for name, value in os.environ.items():
        if name.startswith("PIP_"):
            settings[name.removeprefix("PIP_").lower().replace("_", "-")] = value
    return settings

"""The examples that docs/your-data.md starts with print what it shows."""

import re
import shlex
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from components.cli import main

ROOT = Path(__file__).parents[2]


def run_example(at, folder, monkeypatch, capsys):
    page = (ROOT / "docs/your-data.md").read_text(encoding="utf-8")
    command, *shown = re.findall(r"```console\n\$ ensemble-lab (.*?)\n```", page, re.S)[at].split(
        "\n"
    )
    monkeypatch.chdir(folder)
    assert main([str(ROOT / word) if "/" in word else word for word in shlex.split(command)]) == 0
    printed = capsys.readouterr().out.splitlines()
    assert shown and [line for line in printed if line in shown] == shown


@pytest.mark.slow
def test_the_forecast(tmp_path, monkeypatch, capsys):
    run_example(0, tmp_path, monkeypatch, capsys)


def test_the_blend(tmp_path, monkeypatch, capsys):
    run_example(1, tmp_path, monkeypatch, capsys)
    files = sorted((ROOT / "docs/example/test").iterdir())
    new = [np.loadtxt(file, delimiter=",", skiprows=1)[:, 1] for file in files]
    blended = np.genfromtxt("blended.csv", delimiter=",", names=True)
    assert blended["id"].tolist() == [201, 202, 203, 204, 205]
    assert blended["price"] == approx(np.dot([0.302, 0.060, 0.638], new), abs=0.1)

"""Files whose rows come in different orders."""

import numpy as np
import pandas as pd
import pytest

from components.cli import main


@pytest.mark.parametrize(
    ("index", "keys"),
    [
        (True, {"store": [*"AABBCC"], "item": [*"xyxyxy"]}),
        (True, {"sku": [11, 22, 33, 44, 55, 66]}),
        (False, {"date": ["2024-01-01"] * 6, "store": [1, 2, 3, 4, 5, 6]}),
    ],
)
def test_rows_are_not_paired_by_position_against_their_columns(tmp_path, monkeypatch, index, keys):
    monkeypatch.chdir(tmp_path)
    y, a, b = np.random.default_rng(0).normal(size=(3, 100))
    pd.DataFrame({"y": 9 * y, "a": 9 * y + a, "b": 9 * y + b}).to_csv("t.csv", index=False)
    new = pd.DataFrame(keys | {"pred": np.arange(6) + 0.5})
    new.to_csv("a.csv", index=index)
    new[::-1].reset_index(drop=True).to_csv("b.csv", index=index)
    assert main(["blend", "t.csv", "--apply", "a.csv", "b.csv", "-o", "out.csv"]) == 0
    written = pd.read_csv("out.csv")
    assert written["y"].tolist() == pytest.approx(new["pred"].tolist())
    assert written[list(keys)].to_dict("list") == keys

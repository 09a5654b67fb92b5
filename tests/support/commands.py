"""What the commands print about a table."""

import re
from pathlib import Path

DATA = Path(__file__).parents[1] / "table_import/data"


def error_in(report):
    found = re.search(r"(?:squared error|Brier score) is ([\d.,e-]*\d)", report)
    return float(found[1].replace(",", ""))


def weights_in(report, kind="optimal"):
    rows = re.findall(r"^  (\d\.\d{3})    (\d\.\d{3}) +\S+  (.*)$", report, re.M)
    return {row[2]: float(row[["advised", "optimal"].index(kind)]) for row in rows}

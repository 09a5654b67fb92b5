"""What the commands print about a table."""

import re
from pathlib import Path

DATA = Path(__file__).parents[1] / "table_import/data"


def error_in(report):
    return float(re.search(r"squared error is ([\d.,e-]*\d)", report)[1].replace(",", ""))


def weights_in(report):
    return {name: float(w) for w, name in re.findall(r"^ (\d\.\d{3}) +\S+  (.*)$", report, re.M)}

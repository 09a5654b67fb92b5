"""The page takes each form of file that the commands do."""

import base64

import pytest

from tests.support.channels import ask
from tests.support.commands import DATA


@pytest.mark.parametrize("name", ["predictions.parquet", "predictions.npy", "predictions.csv.gz"])
def test_an_upload_of_each_form_is_forecast(client, name):
    file = base64.b64encode((DATA / name).read_bytes()).decode()
    read = ask(client, "table", link="", task="read", source={"file": file})
    assert read["attachment"] and "60 rows" in read["reading"]["description"]

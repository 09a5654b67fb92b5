"""The released export of /claims. It recomputes every claim, so it stands apart from the quick
tests in released/.
"""

from tests.released.records import assert_table, recorded


def test_claims_csv(client):
    assert_table(client.get("/export/claims.csv").text, recorded("claims"))

"""Exact results in the limit of many inputs (Krogh and Sollich, 1997)."""

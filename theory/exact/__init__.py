"""Exact results in the limit of many inputs (Krogh and Sollich, 1997)."""

from theory.ensemble import has_hidden_layer
from theory.exact.response import roots
from theory.exact.scope import require_covered_layer

__all__ = ["has_hidden_layer", "require_covered_layer", "roots"]

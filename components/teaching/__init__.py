"""Guided tours and the ledger of claims."""

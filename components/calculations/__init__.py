"""What the calculations of several views share, written as a user of `theory` would write it.

Exports repeat the text of these functions, so they use only NumPy, the public API of `theory` and
each other.
"""

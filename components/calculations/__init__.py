"""The numbers behind the theory views, written as a user of `theory` would write them.

An exported script is the text of one of these modules and of those that it imports from here, so
they use only NumPy, the public API of `theory` and each other.
"""

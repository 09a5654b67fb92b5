"""Marking homework: the files that students hand in, their scores, and the table of marks."""

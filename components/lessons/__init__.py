"""Lessons: their file format, the values that they quote, and those that a site serves."""

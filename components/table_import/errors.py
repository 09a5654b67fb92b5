"""The one error that reading a table raises."""


class TableError(ValueError):
    """Its message is one plain-text sentence or two, fit to show the user."""

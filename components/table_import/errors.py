"""The errors that reading a table raises."""


class TableError(ValueError):
    """Its message is one plain-text sentence or two, fit to show the user."""


class DecimalMarkError(TableError):
    """The file may well be read once its decimal mark is given."""

"""Progress through a table that a job fills a row at a time."""

from components.framework.view import Progress


def rows_done(progress: Progress | None, rows: int, columns: int) -> list[list[float]]:
    """Empty if the browser's numbers are not the start of such a table."""
    if (
        progress
        and progress.position < rows
        and progress.values.size == progress.position * columns
    ):
        return list(progress.values.reshape(-1, columns).tolist())
    return []

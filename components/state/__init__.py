"""Parameters, and the way between a link and validated settings."""

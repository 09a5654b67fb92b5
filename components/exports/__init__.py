"""What a view shows, as files."""

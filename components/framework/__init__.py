"""What a view is: its settings, its link, its results, and what a user can ask of it."""

"""What was found in a user's table, as sentences, downloads and the output of commands."""

"""What several views share: curve recipes, streamed trials, and wording."""

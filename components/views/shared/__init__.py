"""What several views use: settings, axes, equations and wording."""

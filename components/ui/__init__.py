"""The Dash layout around a view. The browser fills in its controls, plots and words."""

"""The web application: the only code that knows Dash and Flask."""

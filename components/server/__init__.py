"""The web application: callbacks, routes, limits and static files."""

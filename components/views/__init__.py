"""One file for each view. `components.views.catalog` lists them."""

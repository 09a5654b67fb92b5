"""One file for each view. `components.catalog` lists them."""

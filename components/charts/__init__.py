"""From plain tables to Plotly figures, as dicts."""

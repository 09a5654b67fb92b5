"""The baseline: a one-graph Dash app with default settings and a plain callback."""

import numpy as np
from dash import Dash, Input, Output, dcc, html

app = Dash(__name__)
app.layout = html.Div(
    [
        html.Div(
            dcc.Slider(0, 1, 0.01, value=0.3, id="slider", updatemode="drag"),
            style={"width": 300},
            **{"data-param": "lambda"},
        ),
        dcc.Graph(id="graph"),
    ]
)
server = app.server


@app.callback(Output("graph", "figure"), Input("slider", "value"))
def redraw(value: float) -> dict:
    x = np.linspace(0, 1, 200)
    return {"data": [{"x": x.tolist(), "y": ((x - value) ** 2).tolist(), "meta": "ensemble"}]}

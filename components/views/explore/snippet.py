"""The explorer's plot for "Copy as Python"."""

from components.calculations.explore import Span, grid
from components.calculations.sweeps import OF_STUDENTS
from components.framework.source import Snippet, as_python, lone_student
from components.text import given
from components.views.explore.settings import TIED, VARIABLES, Settings, options

_SHARES = {
    "width": "width={each}",
    "features": "feature_fraction=np.minimum({each}, 1)",
    "data": "test_fraction=np.maximum(1 - {each}, 0)",
}
_QUANTITIES = {
    "error": ["return error(e)"],
    "members": ["return error(e.replace(size=1)) + np.zeros_like(e.size)"],
    "ambiguity": ["return error(e.replace(size=1)) - error(e)"],
    "bias": ["return theory.error_sources(e).bias"],
    "variance": ["return error(e) - theory.error_sources(e).bias"],
    "training": [
        "pair = theory.training_error_matrix(e.replace(size=2))",
        "return pair[..., 0, 0] / e.size + pair[..., 0, 1] * (1 - 1 / e.size)",
    ],
    "lambda": ["return e.weight_decay.squeeze()"],
    "c": ["return e.test_fraction.squeeze()"],
}


def snippet(s: Settings) -> Snippet:
    asked, body = options(s), []
    if s.budget != "none":
        each = f"{as_python(s.total)} / " + ("x[:, None]" if s.x == "K" else "e.size")
        body.append(f"e = e.replace({_SHARES[s.budget].format(each=each)})  # the budget")
    if s.tuned:
        body.append(f"e = theory.tune(e, {', '.join(map(as_python, s.tuned))})")
    varied = (VARIABLES[key].argument for key in (*s.axes, TIED.get(s.budget, s.x)))
    gain = [
        f"lone = {lone_student(s.ensemble, 'e', *varied)}",
        'return error(e) / error(theory.tune(lone, "weight_decay"))',
    ]
    body += _QUANTITIES.get(s.show, gain)
    lines = [
        f"x = {_grid(asked['x'], asked['points'][0])}",
        "def quantity(e):",
        *(f"    {line}" for line in body),
    ]

    if "spectrum" in s.axes:
        lines.insert(0, f"ranks = np.arange(1.0, {s.n_inputs + 1})")

    def change(span: Span, value: str) -> str:
        spectrum = f"ranks ** -{value}"
        return f"{span[0]}={spectrum if span[0] == 'spectrum' else value}"

    def curve(*more: str) -> str:
        x = asked["x"]
        own = change(
            x, "power" if x[0] == "spectrum" else "x[:, None]" if x[0] in OF_STUDENTS else "x"
        )
        call = f"quantity(e.replace({', '.join([own, *more])}))"
        return f"[{call} for power in x]" if x[0] == "spectrum" else call

    if (y := asked["y"]) is None:
        return Snippet(lines, [f'"{s.show}": {curve()}'])
    if s.is_map:
        rows = f"[{curve(change(y, 'v'))} for v in y]"
        return Snippet([f"y = {_grid(y, asked['points'][1])}", *lines], [f'"{s.show}": {rows}'])
    rounded = {float(f"{level:.3g}") for level in grid(y, asked["points"][1])}
    levels = as_python(sorted(level for level in rounded if given(level) != given(y[4])))
    family = f'**{{f"family {{v:g}}": {curve(change(y, "v"))} for v in y}}'
    return Snippet([f"y = {levels}", *lines], [family, f'"{s.show}": {curve()}'])


def _grid(span: Span, points: int) -> str:
    name, low, high, logarithmic, _ = span
    function = "geomspace" if logarithmic else "linspace"
    values = f"np.{function}({as_python(low)}, {as_python(high)}, {points})"
    return f"np.unique({values}.round())" if name == "size" else values

"""Requests that carry a user's table. Nothing of it is cached, stored or logged."""

import base64

from components import table_import
from components.exports.rows import as_csv
from components.scenes import scene
from components.shell import payloads
from components.shell.payloads import BadRequest, Payload, field
from components.shell.slow import SLOW
from components.state.kinds import Settings
from components.state.spelling import write_number
from components.table_import.summary import describe_table
from components.views import data
from components.views.data import example, findings, forecast
from theory import tabular


def table(request: Payload) -> Payload:
    view, settings = payloads.view_and_settings(request)
    if view is not data.VIEW:
        raise BadRequest("Only the data view takes a table.")
    task = field(request, "task", str)
    if task == "curves":
        series = view.compute(settings | {"attachment": request.get("attachment")}).series
        return {"csv": as_csv([one for one in series if not one.decoration])}
    if task not in ("forecast", "check", "blend"):
        raise BadRequest("The request’s task must be forecast, check, blend or curves.")
    try:
        # One table at a time: the largest takes most of a worker's memory.
        with SLOW.long_place(), SLOW.turn():
            return _answer(task, _prepared(request, task == "blend"), settings)
    except table_import.TableError as problem:
        return {"refused": str(problem)}


def _prepared(request: Payload, predictions: bool) -> table_import.Prepared:
    target, inputs = request.get("target"), request.get("inputs")
    names = [] if inputs is None else field(request, "inputs", list)
    if len(names) > table_import.MAX_COLUMNS or not all(
        isinstance(n, str) for n in [*names, target or ""]
    ):
        raise BadRequest(
            f"The request must name at most {table_import.MAX_COLUMNS:,} columns, as text."
        )
    decimal = field(request, "decimal", str, "auto")
    if decimal not in table_import.DECIMALS:
        raise BadRequest(
            f"The request’s decimal must be one of {', '.join(table_import.DECIMALS)}."
        )
    if request.get("file") is None:
        read = example.sample_predictions() if predictions else table_import.sample_table()
    else:
        encoded = field(request, "file", str)
        try:
            content = base64.b64decode(encoded)
        except ValueError:
            raise BadRequest("The request’s file is not in base64.") from None
        read = table_import.read_table(content, field(request, "filename", str)[-255:], decimal)
    prepare = table_import.prepare_predictions if predictions else table_import.prepare
    return prepare(read, target or None, inputs)


def _answer(task: str, prepared: table_import.Prepared, settings: Settings) -> Payload:
    if task == "check":
        result, csv = findings.checked(prepared, settings)
        return {"scene": scene(result, settings), "csv": csv}
    described = {
        "target": prepared.target,
        "inputs": prepared.inputs,
        "columns": [
            {"name": c.name, "kind": c.kind, "target": c.can_be_target, "input": c.can_be_input}
            for c in prepared.columns
        ],
        "description": describe_table(prepared),
        "notes": prepared.notes,
    }
    if task == "blend":
        result, csv = findings.blended(prepared, settings)
        return described | {"scene": scene(result, settings), "csv": csv}
    made = tabular.forecast(prepared.X, prepared.y)
    start = tabular.starting_setting(made, settings["K"])
    return described | {
        "attachment": forecast.attach(made, prepared.target),
        "start": {
            "lambda": write_number(start.weight_decay),
            "c": f"{start.test_fraction:.2g}",
        },
    }

"""Requests that carry a user's table. Nothing of it is cached, stored or logged."""

import base64
from dataclasses import replace

from components import table_import
from components.charts.scenes import scene
from components.model.parameters import BadValue
from components.server.protocol import (
    TableColumn,
    TableReading,
    TableReply,
    TableRequest,
    TableSource,
)
from components.server.replies import view_and_settings
from components.server.services import Services
from components.table_import.summary import describe_table
from components.views import data
from components.views.data import example, findings, forecast
from components.views.data.settings import Settings
from theory import tabular


def table(services: Services, request: TableRequest) -> TableReply:
    settings: Settings = view_and_settings(data.VIEW.name, request.link)[1]
    source = request.source or TableSource()
    if request.task == "curves":
        return TableReply(
            csv=forecast.forecast_csv(replace(settings, attachment=request.attachment))
        )
    # One table at a time: the largest takes most of a worker's memory.
    with services.scheduler.long_place(), services.scheduler.turn():
        prepared = _prepared(source)
        if isinstance(prepared, TableReply):
            return prepared
        return _findings(request.task, source.holds == "blend", prepared, settings)


def _prepared(source: TableSource) -> table_import.Prepared | TableReply:
    """The table's numbers, or the reason for refusing it."""
    prepare = table_import.prepare_predictions if source.holds == "blend" else table_import.prepare
    read = None
    try:
        read = _read(source)
        return prepare(read, source.target or None, source.inputs)
    except table_import.DecimalMarkError as problem:
        return TableReply(refusal=str(problem), doubt="decimal")
    except table_import.TableError as problem:
        return TableReply(refusal=str(problem), doubt="holds" if read else None)


def _read(source: TableSource) -> table_import.Table:
    if source.file is None:
        return (
            example.sample_predictions() if source.holds == "blend" else table_import.sample_table()
        )
    try:
        content = base64.b64decode(source.file)
    except ValueError:
        raise BadValue("The request’s file is not in base64.") from None
    return table_import.read_table(content, source.filename[-255:], source.decimal)


def _findings(task: str, blend: bool, table: table_import.Prepared, s: Settings) -> TableReply:
    columns = [TableColumn(c.name, c.kind, c.can_be_target, c.can_be_input) for c in table.columns]
    reading = TableReading(table.target, table.inputs, columns, describe_table(table), table.notes)
    if blend or task == "check":
        result, csv = (findings.blended if blend else findings.checked)(table, s)
        return TableReply(reading, scene=scene(result, s), csv=csv)
    return TableReply(reading, forecast.attach(tabular.forecast(table.X, table.y), table.target))

"""Requests that carry a user's table. Nothing of it is cached, written or logged."""

import base64
import hashlib
from contextlib import nullcontext
from dataclasses import fields, replace

from components import table_import
from components.charts.scenes import scene
from components.jobs.scheduler import Turn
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
from components.table_import import Options, Prepared, Table, TableError
from components.table_report.summary import describe_table, too_few_for_trees
from components.views import data
from components.views.data import example, findings, forecast, summaries
from components.views.data.settings import Settings
from theory import tabular


def table(services: Services, request: TableRequest) -> TableReply:
    settings: Settings = view_and_settings(data.VIEW.name, request.link)[1]
    source = request.source or TableSource()
    if request.task == "curves":
        attached = replace(settings, attachment=request.attachment)
        return TableReply(csv=forecast.forecast_csv(attached))

    def answered(turn: Turn) -> TableReply:
        # In one turn, and so one table at a time: the largest takes most of a worker's memory.
        with turn():
            reply, prepared = _prepared(source, settings)
            return _findings(reply, request.task, source, prepared, settings) if prepared else reply

    scheduler = services.scheduler
    if source.file is None:
        with scheduler.small_request():
            return answered(nullcontext)
    key = hashlib.sha256(source.file.encode(errors="replace"))
    key.update(ascii((request.link, request.task, replace(source, file=""))).encode())
    return services.long_work.result(key.digest(), answered, scheduler.turn, scheduler.long_place())


def _prepared(source: TableSource, s: Settings) -> tuple[TableReply, Prepared | None]:
    """The table's preview as far as it could be read, and its numbers unless it is refused."""
    try:
        read = _read(source, s)
    except TableError as problem:
        in_doubt = isinstance(problem, table_import.DecimalMarkError)
        reply = TableReply(sheets=problem.sheets, refusal=str(problem))
        return replace(reply, doubt="decimal" if in_doubt else None), None
    blend = source.holds == "blend"
    prepare = table_import.prepare_predictions if blend else table_import.prepare
    target = source.target or (example.TRUTH if blend and source.file is None else None)
    try:
        prepared = prepare(read, target, None, source.ignore)
    except TableError as problem:
        usable = [c.name for c in read.columns if c.kind in ("number", "category")]
        inputs = [name for name in usable if name not in source.ignore]
        reading = _reading(read, target or "", inputs)
        return TableReply(reading, sheets=read.sheets, refusal=str(problem), doubt="holds"), None
    reading = replace(
        _reading(read, prepared.target, prepared.inputs),
        description=describe_table(prepared),
        notes=prepared.notes,
        warnings=prepared.warnings,
    )
    return TableReply(reading, sheets=read.sheets), prepared


def _read(source: TableSource, s: Settings) -> Table:
    options = Options(**{field.name: getattr(source, field.name) for field in fields(Options)})
    if source.file is None and source.holds == "blend":
        return table_import.read_table(example.sample_predictions(), options)
    if source.file is None:
        return table_import.sample_table(s.sample, options)
    try:
        content = base64.b64decode(source.file)
    except ValueError:
        raise BadValue("The request’s file is not in base64.") from None
    return table_import.read_table(content, options)


def _reading(read: Table, target: str, inputs: list[str]) -> TableReading:
    columns = [
        TableColumn(c.name, c.kind, c.can_be_target, c.is_numeric, c.first_cells)
        for c in read.columns
    ]
    rows = read.row_numbers[: len(columns[0].cells)]
    return TableReading(
        target, inputs, columns, rows, read.header_row, read.sheet, read.gaps, "", read.notes, []
    )


def _findings(
    reply: TableReply, task: str, source: TableSource, table: Prepared, s: Settings
) -> TableReply:
    blend = source.holds == "blend"
    if not blend and task == "read":
        is_sample = replace(source, filename="") == TableSource()
        summary = summaries.summary_in(s) if is_sample else summaries.summarize(table, s)
        return replace(reply, attachment=summary.attached(), is_sample=is_sample)
    if not blend and s.model == "trees" and len(table.y) < tabular.MIN_TREE_ROWS:
        raise BadValue(too_few_for_trees(len(table.y)))
    result, csv = (findings.blended if blend else findings.checked)(table, s)
    return replace(reply, scene=scene(result, s), csv=csv)

"""Requests that carry a user's table. Nothing of it is cached, written or logged."""

import base64
import hashlib
from dataclasses import replace
from functools import partial

import numpy as np

from components.charts.scenes import scene
from components.framework.parameters import BadValue
from components.server.protocol import (
    TableColumn,
    TableReading,
    TableReply,
    TableRequest,
    TableSource,
)
from components.server.replies import view_and_settings
from components.server.services import Services, already_json, to_json
from components.server.workers import SMALL_REQUESTS
from components.table_import.columns import Column
from components.table_import.inputs import prepare
from components.table_import.limits import TableError
from components.table_import.predictions import prepare_predictions
from components.table_import.preparation import Prepared
from components.table_import.questions import Report
from components.table_import.reading import Table, read_table
from components.table_import.samples import sample_file
from components.table_report.analysis import summarize
from components.table_report.summary import describe_table, too_few_for_trees
from components.views import data
from components.views.data import example, findings, forecast, summaries
from components.views.data.settings import Settings
from theory import tabular

PREVIEW_ROWS = 6


def table(services: Services, request: TableRequest) -> TableReply:
    settings: Settings = view_and_settings(data.VIEW.name, request.link)[1]
    source = request.source or TableSource()
    if request.task == "curves":
        attached = replace(settings, attachment=request.attachment)
        return TableReply(csv=forecast.forecast_csv(attached))

    answered = partial(_answered, request.task, source, settings)
    digest = hashlib.sha256((source.file or "").encode(errors="replace"))
    digest.update(ascii((request.link, request.task, replace(source, file=""))).encode())
    if source.file is None:
        key = "sample", digest.digest()
        return already_json(TableReply, services.interactive.run(key, answered, SMALL_REQUESTS))
    return already_json(TableReply, services.run_table(digest.digest(), answered))


def _answered(task: str, source: TableSource, settings: Settings) -> bytes:
    reply, prepared = _prepared(source, settings)
    if prepared:
        reply = _findings(reply, task, source, prepared, settings)
    return to_json(reply)


def _prepared(source: TableSource, s: Settings) -> tuple[TableReply, Prepared | None]:
    """The table's preview as far as it could be read, and its numbers unless it is refused."""
    report, table, blend = Report(), None, source.holds == "blend"
    if blend and source.file is None:
        source = replace(source, target=source.target or example.TRUTH)
    try:
        table = read_table(_content(source, s), source, report)
        about_reading = len(report.notes)
        data = prepare_predictions(table) if blend else prepare(table)
    except TableError as problem:
        reading = None
        if table:
            if report.questions:  # the later notes rest on provisional answers
                del report.notes[about_reading:]
            usable = (c.name for c in table.columns if c.kind in ("number", "category"))
            inputs = [name for name in usable if name not in source.ignore]
            reading = _reading(table, source.target or "", inputs, "")
        refusal = " ".join(question.text for question in report.questions) or str(problem)
        reply = TableReply(reading, sheets=report.sheets, refusal=refusal)
        return replace(reply, questions=report.questions), None
    reading = _reading(table, data.target, data.inputs, describe_table(data))
    return TableReply(reading, sheets=report.sheets, ordered=data.ordered and not blend), data


def _content(source: TableSource, s: Settings) -> bytes:
    if source.file is None:
        return example.sample_predictions() if source.holds == "blend" else sample_file(s.sample)
    try:
        return base64.b64decode(source.file)
    except ValueError:
        raise BadValue("The request’s file is not in base64.") from None


def _reading(table: Table, target: str, inputs: list[str], description: str) -> TableReading:
    columns = [
        TableColumn(c.name, c.kind, c.can_be_target, not c.levels, _first_cells(c))
        for c in table.columns
    ]
    rows, report = table.row_numbers[:PREVIEW_ROWS].tolist(), table.report
    gaps = sorted({gap for column in table.columns for gap in column.gaps})[:40]
    about = table.header_row, report.sheet, gaps, description, report.notes
    return TableReading(target, inputs, columns, rows, *about)


def _first_cells(column: Column) -> list[str]:
    def shown(value: float) -> str:
        return column.levels[int(value)][:40] if column.levels else f"{value:.10g}"

    return ["" if np.isnan(value) else shown(value) for value in column.values[:PREVIEW_ROWS]]


def _findings(
    reply: TableReply, task: str, source: TableSource, table: Prepared, s: Settings
) -> TableReply:
    blend = source.holds == "blend"
    if not blend and task == "read":
        is_sample = _is_plain_sample(source)
        summary = summaries.summary_in(s) if is_sample else summarize(table, s.model == "trees")
        return replace(reply, attachment=summaries.attached(summary), is_sample=is_sample)
    if not blend and s.model == "trees" and len(table.y) < tabular.MIN_TREE_ROWS:
        raise BadValue(too_few_for_trees(len(table.y)))
    result, csv = (findings.blended if blend else findings.checked)(table, s)
    return replace(reply, scene=scene(result, s), csv=csv)


def _is_plain_sample(source: TableSource) -> bool:
    lists = {key: tuple(value) for key, value in vars(source).items() if isinstance(value, list)}
    return vars(source) | lists | {"filename": ""} == vars(TableSource())

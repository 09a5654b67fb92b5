"""Requests that carry a user's table. Nothing of it is cached, written or logged."""

import base64
import hashlib
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from components.charts.scenes import scene
from components.framework.parameters import BadValue
from components.server.protocol import (
    TableColumn,
    TableFile,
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
from components.table_import.limits import UPLOAD, TableError
from components.table_import.predictions import prepare_predictions
from components.table_import.preparation import Prepared
from components.table_import.questions import Report
from components.table_import.reading import NamedTable, Table, read_table
from components.table_import.samples import sample_file
from components.table_import.shapes import read_tables, wide_table
from components.table_report import analysis
from components.table_report.blend_words import applied
from components.table_report.blended import blended_csv
from components.table_report.summary import describe_table, too_few_for_trees
from components.views import blend, data
from components.views.blend.findings import shown, weights_csv
from components.views.blend.settings import Settings as BlendSettings
from components.views.data import findings, forecast, summaries
from components.views.data.settings import Settings
from theory import tabular

PREVIEW_ROWS = 6


def table(services: Services, request: TableRequest) -> TableReply:
    source = request.source or TableSource()
    if request.holds == "blend":
        settings = view_and_settings(blend.VIEW.name, request.link)[1]
        new_rows = (request.new_rows or TableSource()) if request.task == "apply" else None
        find = partial(_blended, source, new_rows, settings)
    else:
        settings = view_and_settings(data.VIEW.name, request.link)[1]
        if request.task == "curves":
            attached = replace(settings, attachment=request.attachment)
            return TableReply(csv=forecast.forecast_csv(attached))
        find = partial(_forecast, request.task, source, settings)
    answered, digest = partial(_as_json, find), _digest(request)
    if source.file is None:
        key = "sample", digest
        return already_json(TableReply, services.interactive.run(key, answered, SMALL_REQUESTS))
    return already_json(TableReply, services.run_table(digest, answered))


def _as_json(find: Callable[[], TableReply]) -> bytes:
    return to_json(find())


def _digest(request: TableRequest) -> bytes:
    digest = hashlib.sha256(ascii((request.link, request.task, request.holds)).encode())
    for source in filter(None, (request.source, request.new_rows)):
        digest.update(ascii(replace(source, file="", more_files=())).encode())
        for one in _files(source):
            digest.update(ascii((one.filename, len(one.file))).encode())
            digest.update(one.file.encode(errors="replace"))
    return digest.digest()


def _forecast(task: str, source: TableSource, s: Settings) -> TableReply:
    report, table, about_reading = Report(), None, 0
    content = sample_file(s.sample) if source.file is None else _decoded(source.file)
    try:
        table = read_table(content, source, report, UPLOAD)
        del content  # each later step needs the memory
        about_reading = len(report.notes)
        prepared = prepare(table)
    except TableError as problem:
        return _refused(problem, report, table, about_reading)
    reading = _reading(table, prepared.target, prepared.inputs, describe_table(prepared))
    reply = TableReply(reading, sheets=report.sheets, ordered=prepared.ordered)
    del table
    return _findings(reply, task, source, prepared, s)


def _blended(source: TableSource, new_rows: TableSource | None, s: BlendSettings) -> TableReply:
    """The blend's scene and weights, or else the new rows blended."""
    report, table, about_reading = Report(), None, 0
    try:
        table = (tables := _tables(source, report))[0][1]  # shown if they cannot be joined
        about_reading = len(report.notes)
        prepared = prepare_predictions(table := wide_table(tables))
    except TableError as problem:
        return _refused(problem, report, table, about_reading)
    found = analysis.blend(prepared, s.seed)
    if new_rows is None:
        used = [column.name for model in prepared.models.each for column in model.columns]
        reading = _reading(table, prepared.target, used, describe_table(prepared))
        reply = TableReply(reading, sheets=report.sheets, csv=weights_csv(found, prepared))
        return replace(reply, scene=scene(shown(found, prepared), s))
    try:
        csv = blended_csv(prepared, found, _tables(new_rows, report := Report()))
    except TableError as problem:
        return _refused(problem, report)
    weights, _ = applied(found, prepared.inputs)
    return TableReply(csv=csv, note=" ".join([f"Blended with {weights}.", *report.notes]))


def _tables(source: TableSource, report: Report) -> list[NamedTable]:
    if source.file is None:
        raise BadValue("The request has no file of predictions.")
    files = [(one.filename, _decoded(one.file)) for one in _files(source)]
    return read_tables(files, source, report, UPLOAD)


def _files(source: TableSource) -> list[TableFile]:
    return [TableFile(source.file or "", source.filename), *source.more_files]


def _decoded(file: str) -> bytes:
    try:
        return base64.b64decode(file)
    except ValueError:
        raise BadValue("The request’s file is not in base64.") from None


def _refused(
    problem: TableError, report: Report, table: Table | None = None, about_reading: int = 0
) -> TableReply:
    """With the table's preview, as far as it could be read."""
    reading = None
    if table:
        if report.questions:  # the later notes rest on provisional answers
            del report.notes[about_reading:]
        usable = (c.name for c in table.columns if c.kind in ("number", "category"))
        inputs = [name for name in usable if name not in table.options.ignore]
        reading = _reading(table, table.options.target or "", inputs, "")
    refusal = " ".join(question.text for question in report.questions) or str(problem)
    return TableReply(reading, sheets=report.sheets, refusal=refusal, questions=report.questions)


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
    if task == "read":
        is_sample = _is_plain_sample(source)
        summary = (
            summaries.summary_in(s) if is_sample else analysis.summarize(table, s.model == "trees")
        )
        return replace(reply, attachment=summaries.attached(summary), is_sample=is_sample)
    if s.model == "trees" and len(table.y) < tabular.MIN_TREE_ROWS:
        raise BadValue(too_few_for_trees(len(table.y)))
    result, csv = findings.checked(table, s)
    return replace(reply, scene=scene(result, s), csv=csv)


def _is_plain_sample(source: TableSource) -> bool:
    lists = {key: tuple(value) for key, value in vars(source).items() if isinstance(value, list)}
    return vars(source) | lists | {"filename": ""} == vars(TableSource())

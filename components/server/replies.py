"""What a view's page asks for: its layout, an update, snapshots ahead, and a step of slow work."""

import hashlib
from typing import Any

import orjson

from components.charts.scenes import Scene, view_scene
from components.framework import intents
from components.framework.editing import Editor
from components.framework.links import edits_of, from_link, to_link
from components.framework.parameters import BadValue
from components.framework.remembered import Amendments, InheritedSetting, SettingsMemory
from components.framework.view import S, View, refusals
from components.server import protocol, workers
from components.server.differences import differences
from components.server.job_steps import JobSteps
from components.server.lesson_steps import destination
from components.server.services import Services, already_json, to_json
from components.server.workers import QUICK_SECONDS, Busy
from components.ui import page
from components.ui.arrangement import arrange
from components.ui.controls import describe
from components.ui.snapshot import snapshot
from components.views.catalog import VIEWS, keys_of_other_views, query_on_arrival, view_at

BATCH_SECONDS = 0.25


def view_and_settings(name: str, link: str) -> tuple[View[Any], Any]:
    """The page only sends links that the server wrote, so here a bad one is refused whole."""
    if name not in VIEWS:
        raise BadValue(f"The request’s view must be one of {', '.join(VIEWS)}.")
    settings, messages = from_link(VIEWS[name], link)
    if problems := refusals(messages):
        raise BadValue(" ".join(problems))
    return VIEWS[name], settings


def open_view(services: Services, request: protocol.OpenRequest) -> protocol.OpenReply:
    to = destination(services, request.path, request.query, request.packed_lesson)

    def opened() -> protocol.OpenReply:
        view = view_at(to.path)
        if view is None:
            return protocol.OpenReply(page.not_found(), "No such page")
        settings, messages = from_link(view, query_on_arrival(view, to.query))
        messages |= keys_of_other_views(view, to.query)
        if to.problem:
            messages = {key: text for key, text in messages.items() if key != "step"}
            messages["lesson"] = to.problem
            settings = settings.updated({view.settings.lesson: "", view.settings.step: 1})
        settings, inherited, amendments = _arrive(view, settings, request)
        main = arrange(view, page.as_staged(view, settings, to.step)).main
        controls = {key: describe(parameter) for key, parameter in view.own.items()}
        if (edits := edits_of(view)) and main != view.main:
            del controls[edits.key]  # points are edited on the view's main plot, in its own place
        timeline = view.timeline.key if view.timeline else ""
        return protocol.OpenReply(
            page.view_page(view, settings, to.step),
            page.heading(view, to.step),
            protocol.ViewInfo(view.name, view.script, controls, timeline, main.id if main else ""),
            _state(services, Editor(view, settings, messages=messages), amendments),
            inherited,
            to.step,
        )

    with services.traffic.interactive_request():
        key = hashlib.sha256(ascii((request, to)).encode()).digest()
        return already_json(
            protocol.OpenReply, services.interactive.run_here(key, lambda: to_json(opened()))
        )


def opens_quickly(path: str, query: str) -> bool:
    """Whether a document may wait for `open_view`. A lesson may quote values that take long."""
    if (view := view_at(path)) is None:
        return True
    settings, _ = from_link(view, query_on_arrival(view, query))
    return not settings.lesson and view.seconds(settings) <= QUICK_SECONDS


def _arrive(
    view: View[S], settings: S, request: protocol.OpenRequest
) -> tuple[S, list[InheritedSetting], Amendments]:
    """What the user's earlier changes do to the view that opens, and what it does to them."""
    memory = SettingsMemory(view)
    if request.via == "inherit":
        return *memory.inherit(settings, request.remembered), {}
    amendments = memory.contradicted(settings, request.remembered)
    if request.via == "address":
        amendments |= memory.changes_in(settings)
    return settings, [], amendments


def update(services: Services, request: protocol.UpdateRequest) -> protocol.State:
    with services.traffic.interactive_request():
        view, settings = view_and_settings(request.view, request.link)
        editor = Editor(
            view, view.settings(settings.by_key, request.attachment), request.hidden_students
        )
        memory = SettingsMemory(view)
        amendments: Amendments = {}
        for intent in request.intents:
            before = editor.settings
            editor.apply(intent)
            amendments |= memory.after_intent(intent, before, editor.settings)
        if view.jobs and editor.settings.by_key != settings.by_key:
            services.runs.leave(view.name, to_link(view, settings, view.own))
        return _state(services, editor, amendments)


def ahead(services: Services, request: protocol.AheadRequest) -> protocol.AheadReply:
    traffic = services.traffic
    if traffic.is_crowded():
        raise Busy

    def batch() -> bytes:
        view, settings = view_and_settings(request.view, request.link)
        memory = SettingsMemory(view)
        snapshots, last, seconds = [], None, 0.0
        for stop in request.stops:
            editor = Editor(view, settings, request.hidden_students)
            editor.apply(intents.Set(request.key, stop, request.student))
            seconds += (cost := view.seconds(editor.settings))
            affordable = cost <= QUICK_SECONDS and seconds <= BATCH_SECONDS
            if not (affordable and traffic.give_way()) or traffic.is_crowded():
                break
            # The page may come to this stop from any other, so its value always counts as a change.
            amendments = memory.after_setting([request.key], editor.settings)
            state = orjson.loads(to_json(_state(services, editor, amendments)))
            snapshots.append([*differences(last, state)])
            last = state
        return to_json(protocol.AheadReply(snapshots))

    key = hashlib.sha256(ascii(request).encode()).digest()
    return already_json(
        protocol.AheadReply, services.background.run(key, batch, workers.SNAPSHOTS, cache=False)
    )


def _state(services: Services, editor: Editor[S], amendments: Amendments) -> protocol.State:
    view, settings = editor.view, editor.settings
    return protocol.State(
        **vars(snapshot(view, settings, _scene(services, view, settings))),
        own_link=to_link(view, settings, view.own),
        hidden_students=editor.hidden_students,
        messages=editor.messages,
        amendments=amendments,
    )


def _scene(services: Services, view: View[S], settings: S) -> Scene:
    if settings.attachment is not None:  # what comes from a user's table is never cached
        return view_scene(view, settings)

    def drawn() -> bytes:
        return to_json(view_scene(view, settings))

    key = view.name, to_link(view, settings)
    if view.seconds(settings) <= QUICK_SECONDS:
        return already_json(Scene, services.interactive.run_here(key, drawn))
    return already_json(Scene, services.interactive.run(key, drawn, workers.UPDATES))


def work(services: Services, request: protocol.WorkRequest) -> protocol.WorkReply:
    view, settings = view_and_settings(request.view, request.link)
    job = next((job for job in view.jobs if job.name == request.job), None)
    if job is None:
        raise BadValue("The request’s job is not one of this view’s.")
    return JobSteps(services, view, job, settings, request.pinned).after(request.progress)

"""What a view's page asks for: its layout, an update, snapshots ahead, and a step of slow work."""

import hashlib
from typing import Any

import orjson

from components.charts.scenes import Scene, pinned_scene, scene, view_scene
from components.framework import intents
from components.framework.editing import Editor, students_of
from components.framework.links import edits_of, from_link, to_link, to_texts
from components.framework.parameters import BadValue
from components.framework.remembered import Amendments, InheritedSetting, SettingsMemory
from components.framework.view import S, View, refusals
from components.jobs.orders import job_orders
from components.jobs.scheduler import QUICK_SECONDS
from components.server import protocol
from components.server.cache import to_json
from components.server.differences import differences
from components.server.lesson_steps import destination
from components.server.services import Services
from components.ui import page
from components.ui.arrangement import arrange
from components.ui.controls import describe
from components.views.catalog import VIEWS, keys_of_other_views, query_on_arrival, view_at
from components.views.meanings import meanings_of
from components.views.validation import check_result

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
            return protocol.OpenReply(page.not_found(request.token), "No such page")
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
            page.view_page(view, settings, request.token, to.step),
            page.heading(view, to.step),
            protocol.ViewInfo(view.name, view.script, controls, timeline, main.id if main else ""),
            _state(services, Editor(view, settings, messages=messages), amendments),
            inherited,
            to.step,
        )

    with services.scheduler.urgent():
        return services.scenes.as_json(
            hashlib.sha256(ascii((request, to)).encode()).digest(), opened
        )


def _arrive(
    view: View[S], settings: S, request: protocol.OpenRequest
) -> tuple[S, list[InheritedSetting], Amendments]:
    """What the user's earlier changes do to the view that opens, and what it does to them."""
    memory = SettingsMemory(view, meanings_of(view))
    if request.via == "inherit":
        return *memory.inherit(settings, request.remembered), {}
    amendments = memory.contradicted(settings, request.remembered)
    if request.via == "address":
        amendments |= memory.changes_in(settings)
    return settings, [], amendments


def update(services: Services, request: protocol.UpdateRequest) -> protocol.State:
    with services.scheduler.urgent():
        view, settings = view_and_settings(request.view, request.link)
        editor = Editor(
            view, view.settings(settings.by_key, request.attachment), request.hidden_students
        )
        memory = SettingsMemory(view, meanings_of(view))
        amendments: Amendments = {}
        for intent in request.intents:
            before = editor.settings
            editor.apply(intent)
            amendments |= memory.after_intent(intent, before, editor.settings)
        return _state(services, editor, amendments)


def ahead(services: Services, request: protocol.AheadRequest) -> protocol.AheadReply:
    with services.scheduler.batch():
        view, settings = view_and_settings(request.view, request.link)
        memory = SettingsMemory(view, meanings_of(view))
        snapshots, last, seconds = [], None, 0.0
        for stop in request.stops:
            editor = Editor(view, settings, request.hidden_students)
            editor.apply(intents.Set(request.key, stop, request.student))
            seconds += (cost := view.seconds(editor.settings))
            affordable = cost <= QUICK_SECONDS and seconds <= BATCH_SECONDS
            if not (affordable and services.scheduler.has_time_to_spare()):
                break
            # The page may come to this stop from any other, so its value always counts as a change.
            amendments = memory.after_setting([request.key], editor.settings)
            state = orjson.loads(to_json(_state(services, editor, amendments)))
            snapshots.append([*differences(last, state)])
            last = state
        return protocol.AheadReply(snapshots)


def _state(services: Services, editor: Editor[S], amendments: Amendments) -> protocol.State:
    view, settings = editor.view, editor.settings
    link = to_link(view, settings)

    def drawn() -> Scene:
        return view_scene(view, settings)

    # What comes from a user's table is never kept.
    public = settings.attachment is None
    turn = services.scheduler.costly_update() if view.seconds(settings) > QUICK_SECONDS else None
    return protocol.State(
        link=link,
        own_link=to_link(view, settings, view.own),
        values=to_texts(view, settings, view.parameters),
        students=students_of(view, settings),
        hidden_students=editor.hidden_students,
        messages=editor.messages,
        preset=view.preset_in_use(settings),
        scene=services.scenes.as_json((view.name, link), drawn, turn) if public else drawn(),
        jobs=job_orders(view, settings),
        amendments=amendments,
    )


def work(services: Services, request: protocol.WorkRequest) -> protocol.WorkReply:
    view, settings = view_and_settings(request.view, request.link)
    job = next((job for job in view.jobs if job.name == request.job), None)
    if job is None:
        raise BadValue("The request’s job is not one of this view’s.")
    progress = request.progress.unpacked() if request.progress else None

    def step() -> protocol.WorkReply:
        made = job.advance(settings, progress)
        check_result(view, made.result)
        return protocol.WorkReply(
            pinned_scene(made.result, request.pinned)
            if request.pinned
            else scene(made.result, settings),
            protocol.PackedProgress.of(made.progress) if made.progress else None,
            made.done,
        )

    # The progress is part of the key, so a forged one cannot reach anyone else's result.
    origin = hashlib.sha256(ascii(request.progress).encode()).digest()
    key = (view.name, job.name, request.pinned, to_link(view, settings), origin)
    # When there is not room for all, first markers come before tighter error bars.
    if progress is None and job.first_seconds(settings) <= QUICK_SECONDS:
        turn = services.scheduler.first_step()
    else:
        turn = services.scheduler.step(may_wait=job.essential or progress is None)
    return services.slow_work.as_json(key, step, turn)

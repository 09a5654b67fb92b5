"""The control rail. A control's name is its key, with ":<student>" for one of a list."""

from bisect import bisect_left
from collections.abc import Iterable

from dash import dcc
from dash.development.base_component import Component

from components.compute.words import given
from components.contract import View
from components.shell.elements import button, tag, with_subscripts
from components.state.kinds import (
    MAX_STUDENTS,
    Choice,
    Number,
    Parameter,
    PerStudent,
    Settings,
    Switch,
)
from components.state.link import listed
from components.state.spelling import write_number


def rail(view: View, settings: Settings) -> Component | None:
    picked = listed(settings["controls"])
    if not view.own or picked in ([], ["none"]):
        return None
    everything = "all" in picked
    first = view.controls if everything else _picked(view, settings)
    opened = any(settings[p.key] != p.default for group in view.more.values() for p in group)
    more = [
        tag("fieldset", tag("legend", heading), *_controls(view, group, settings))
        for heading, group in view.more.items()
    ]
    return tag(
        "aside.rail",
        _presets(view) if everything else None,
        _transport() if view.timeline and (everything or "epoch" in picked) else None,
        *_controls(view, first, settings),
        tag("details.more", tag("summary", "More"), *more, open=opened)
        if more and everything
        else None,
        aria_label="Settings",
    )


def _picked(view: View, settings: Settings) -> list[Parameter]:
    keys = listed(settings["controls"])
    return [parameter for key, parameter in view.own.items() if key in keys or "all" in keys]


def _presets(view: View) -> Component:
    named = [
        button(name, "preset", data_preset=name, aria_pressed="false") for name in view.presets
    ]
    return tag("div.presets", *named, button("Reset", "preset", "button.reset", data_preset=""))


def _transport() -> Component:
    return tag(
        "div.transport",
        button("Play", "play", "button.primary"),
        button("‹", "step-back", aria_label="Step back"),
        button("Step ›", "step", aria_label="Step"),
        button("Replay", "replay"),
    )


def _controls(view: View, parameters: Iterable[Parameter], settings: Settings) -> list[Component]:
    shown = [_control(p, settings[p.key]) for p in parameters if not isinstance(p, PerStudent)]
    if any(isinstance(parameter, PerStudent) for parameter in parameters):
        shown.append(tag("div", *student_cards(view, settings), id="students"))
    return shown


def _control(parameter: Parameter, value: object) -> Component:
    key = parameter.key
    symbol = tag("span.symbol", *with_subscripts(parameter.symbol)) if parameter.symbol else None
    slider = again = None
    if isinstance(parameter, Choice):
        options = [
            tag("option", label, value=option) for option, label in parameter.options.items()
        ]
        entry = tag("select", *options, data_choice=key)
    elif isinstance(parameter, Switch):
        entry = button(
            "", "switch", "button.switch", role="switch", aria_checked="false", data_key=key
        )
    else:
        assert isinstance(parameter, Number) and isinstance(value, int | float)
        entry, slider = _box(key, value), _slider(parameter, key, value, parameter.ticks)
        again = button(parameter.button, "next", data_key=key) if parameter.button else None
    return tag(
        "div.control",
        tag("div.entry", tag("label", tag("span.name", parameter.name, " ", symbol), entry), again),
        slider,
        tag("p.help", parameter.help) if parameter.help else None,
        tag("div.message"),
        data_param=key,
        data_control=key,
        data_slides="" if slider is not None else None,
        data_label=f"{parameter.name} {parameter.plain_symbol}".strip(),
    )


def _box(name: str, value: float) -> Component:
    return dcc.Input(
        id={"box": name},
        value=write_number(value),
        type="text",
        debounce=True,
        autoComplete="off",
        spellCheck=False,
    )


def _slider(parameter: Number, name: str, value: float, ticks: Iterable[float]) -> Component | None:
    """The slider moves over positions in `stops`, which makes it logarithmic where they are."""
    if not parameter.stops:
        return None
    marks = {parameter.position(tick): given(tick) for tick in ticks}
    return dcc.Slider(
        0,
        len(parameter.stops) - 1,
        1,
        id={"slider": name},
        value=parameter.position(value),
        marks=marks or None,
        updatemode="drag",
        allow_direct_input=False,
    )


def has_students(view: View) -> bool:
    return any(isinstance(parameter, PerStudent) for parameter in view.controls)


def student_cards(view: View, settings: Settings) -> list[Component]:
    lists = [
        parameter for parameter in _picked(view, settings) if isinstance(parameter, PerStudent)
    ]
    count = settings["K"]
    cards = [
        tag(
            "fieldset.student",
            tag("legend", f"Student {k + 1}"),
            button(
                "Remove",
                "remove-student",
                "button.quiet",
                data_student=str(k),
                aria_label=f"Remove student {k + 1}",
                disabled=count == 1,
            ),
            *(_student_row(parameter, k, settings[parameter.key][k]) for parameter in lists),
        )
        for k in range(count)
    ]
    key = tag("p.help", "; ".join(f"{p.symbol}: {p.name.lower()}" for p in lists) + ".")
    add = button("Add student", "next", data_key="K", disabled=count == MAX_STUDENTS)
    return [tag("div.entry", key, add), *cards]


def _student_row(parameter: PerStudent, student: int, value: float) -> Component:
    name = f"{parameter.key}:{student}"
    return tag(
        "div.control.compact",
        tag("span.symbol", parameter.symbol),
        _slider(parameter, name, value, ()),
        _box(name, value),
        tag("div.message"),
        data_param=parameter.key,
        data_control=name,
        data_label=f"{parameter.name} {parameter.symbol} of student {student + 1}",
    )


def stops(view: View) -> dict[str, list[str]]:
    numbers = (parameter for parameter in view.own.values() if isinstance(parameter, Number))
    return {number.key: list(map(write_number, number.stops)) for number in numbers}


def caps(view: View, settings: Settings) -> dict[str, dict[str, int]]:
    """For a slider that ends at another parameter's value: that value, and the last position."""
    return {
        key: {"value": (end := settings[p.follows]), "position": max(1, bisect_left(p.stops, end))}
        for key, p in view.own.items()
        if isinstance(p, Number) and p.capped
    }


def positions(view: View, settings: Settings) -> dict[str, int]:
    found: dict[str, int] = {}
    for key, parameter in view.own.items():
        if isinstance(parameter, PerStudent):
            found |= {f"{key}:{k}": parameter.position(one) for k, one in enumerate(settings[key])}
        elif isinstance(parameter, Number) and parameter.stops:
            found[key] = parameter.position(settings[key])
    return found

"""Apply a user's intents, in order, to the latest settings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar, assert_never

from components.framework import intents
from components.framework.links import changed, edits_of, from_pin, students_left, to_link
from components.framework.parameters import BadValue, Choice, Number, Parameter, PerStudent
from components.framework.settings import AXES_AND_PIN, BaseSettings, Changes
from components.framework.view import Messages, Notice, Roster, S, View
from components.text import counted, quoted

T = TypeVar("T")
Student = Mapping[str, str]  # one student's texts, by key


def students_of(view: View[S], settings: S) -> list[Student]:
    lists = {p.key: map(p.each.write, settings[p]) for p in view.student_lists}
    return [dict(zip(lists, texts, strict=True)) for texts in zip(*lists.values(), strict=True)]


@dataclass
class Editor(Generic[S]):
    view: View[S]
    settings: S
    # Students beyond K, who return when it grows. The browser keeps them, outside the link.
    hidden_students: Sequence[Student] = ()
    messages: Messages = field(default_factory=dict)

    def apply(self, intent: intents.Intent) -> None:
        view, s = self.view, self.settings
        match intent:
            case intents.Set():
                self._set(intent)
                self._imply(intent, s)
            case intents.Advance(key):
                self._set(intents.Set(key, self._next_text(_known(view.parameters, key))))
            case intents.Run(command):
                self._replace(_known(view.commands, command)(s))
            case intents.UsePreset(name):
                _known(view.presets, name)
                self._drop_preset_edits()
                self._start_over(view.preset(name))
            case intents.Reset():
                every = (*view.own.values(), *AXES_AND_PIN)
                own = view.commands["reset"](s) if "reset" in view.commands else {}
                self._start_over({**{p: p.default for p in every}, **own})
            case intents.TogglePin():
                self._change({BaseSettings.pin: "" if s.pin else to_link(view, s, view.own)})
            case intents.AddPin():
                self._pin([*dict.fromkeys([*s.pins, to_link(view, s, view.own)])])
            case intents.RemoveStudent(student):
                self._remove(student)
            case intents.EditPoint():
                self._edit_point(intent)
            case _:
                assert_never(intent)

    def _write(self, texts: Mapping[str, str]) -> Messages:
        self.settings, problems = changed(self.view, self.settings, texts)
        for key in texts:
            self.messages.pop(key, None)
        self.messages |= problems
        return problems

    def _change(self, changes: Changes) -> None:
        self._write({parameter.key: parameter.write(new) for parameter, new in changes.items()})

    def _drop_preset_edits(self) -> None:
        """The user's edits outlast a preset, but those that another preset made do not."""
        edits, presets = edits_of(self.view), self.view.presets.values()
        if edits and any(one.get(edits) == self.settings[edits] for one in presets):
            self._change({edits: edits.default})

    def _start_over(self, changes: Changes) -> None:
        self.hidden_students = ()
        self._replace(changes)

    def _replace(self, changes: Changes) -> None:
        """Changes that the view chose. The user is told if they take edits away."""
        edits, before = edits_of(self.view), self.settings
        self._change(changes)
        if edits and before[edits] and not self.settings[edits]:
            lost = counted(len(before[edits]), "edit")
            self.messages[edits.key] = Notice(f"That cleared {lost}, which Undo brings back.")

    def _edit_point(self, intent: intents.EditPoint) -> None:
        edits = edits_of(self.view)
        if not edits:
            raise BadValue("This view has no points to edit.")
        try:
            after = edits.after(self.settings[edits], intent)
        except BadValue as problem:
            self.messages[edits.key] = str(problem)
            return
        if shortage := edits.shortage({**self.settings.by_key, edits.key: after}):
            self.messages[edits.key] = shortage
        else:
            self._change({edits: after})

    def _next_text(self, parameter: Parameter[Any]) -> str:
        value = self.settings[parameter]
        if isinstance(parameter, Number):
            # A seed starts again after its largest value.
            return parameter.write((value + 1) % 2**32)
        if isinstance(parameter, Choice):
            options = list(parameter.options)
            return options[(options.index(value) + 1) % len(options)]
        return "off" if value else "on"

    def _set(self, intent: intents.Set) -> None:
        parameter, text = _known(self.view.parameters, intent.key), intent.text
        before, roster = self.settings, self.view.roster
        if isinstance(parameter, PerStudent) and intent.student is not None:
            # One student's box holds one value, so a comma in it is a decimal comma.
            text = ",".join(
                text.replace(",", ".") if k == intent.student else student[parameter.key]
                for k, student in enumerate(students_of(self.view, before))
            )
        if problems := self._write({parameter.key: text}):
            # Of a list, only one student's value was typed.
            self.messages |= {
                k: why.replace(quoted(text), quoted(intent.text)) for k, why in problems.items()
            }
        if problems or not roster:
            return
        if parameter is roster.size:
            self._resize(roster, before)
        elif parameter is roster.chosen:
            self._forget_chosen(roster)

    def _imply(self, intent: intents.Set, before: S) -> None:
        """Not where a lesson or a link picks the controls, since nobody could change it back."""
        implied = self.view.parameters[intent.key].implied_by(intent.text)
        if not implied:
            return
        picked = before.picked_controls
        in_reach = not before.lesson and ("all" in picked or picked >= implied.keys())
        # Nor over values that the user gave to the students one by one.
        edited = {p.key for p in self.view.student_lists if not p.is_default(before[p])}
        if in_reach and edited.isdisjoint(implied) and self.settings != before:
            self._write(implied)

    def _forget_chosen(self, roster: Roster) -> None:
        key = roster.chosen.key
        self.hidden_students = [
            {k: text for k, text in one.items() if k != key} for one in self.hidden_students
        ]

    def _resize(self, roster: Roster, before: S) -> None:
        """Set aside the students that a smaller K leaves out, or bring them back."""
        size, chosen = self.settings[roster.size], before[roster.chosen]
        everyone = [*students_of(self.view, before), *self.hidden_students]
        if chosen > size:  # that student is singled out again on returning
            everyone[chosen - 1] = {**everyone[chosen - 1], roster.chosen.key: str(chosen)}
        self.hidden_students = everyone[size:]
        self._use_students(roster, (everyone + everyone[-1:] * size)[:size])

    def _remove(self, student: int) -> None:
        roster, students = self.view.roster, students_of(self.view, self.settings)
        if roster and len(students) > 1 and 0 <= student < len(students):
            chosen = self.settings[roster.chosen]
            self._change({roster.chosen: chosen - 1 if student + 1 < chosen else chosen})
            self._forget_chosen(roster)
            self._use_students(roster, students[:student] + students[student + 1 :])
            self._pin([self._without(student, pin, roster) for pin in self.settings.pins])

    def _without(self, student: int, pin: str, roster: Roster) -> str:
        """A pin notes each removal, so that its rings stay with their students."""
        left = students_left(pin, from_pin(self.view, pin)[0][roster.size])
        return f"{pin}&removed={student + 1}" if student < len(left) else pin

    def _pin(self, pins: Sequence[str]) -> None:
        self._change({BaseSettings.pin: "|".join(pins)})

    def _use_students(self, roster: Roster, students: Sequence[Student]) -> None:
        lists = (parameter.key for parameter in self.view.student_lists)
        texts = {key: ",".join(student.get(key, "") for student in students) for key in lists}
        chosen = {key: one[key] for one in students if (key := roster.chosen.key) in one}
        self._write(texts | chosen | {roster.size.key: str(len(students))})


def _known(names: Mapping[str, T], name: str) -> T:
    if name not in names:
        raise BadValue(f"This view has no {quoted(name)}; it has {', '.join(names) or 'none'}.")
    return names[name]

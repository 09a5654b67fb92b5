"""Let a view inherit the settings that the user changed on earlier views.

The browser remembers the changes as texts, by meaning, and sends them when it opens a view. Each
reply tells it what to add and what to forget, so the server keeps nothing.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic

from components.framework import intents
from components.framework.links import changed, to_texts
from components.framework.parameters import Choice, Number, Parameter
from components.framework.point_edits import PointEdits
from components.framework.view import S, View
from components.text import counted, given

Remembered = Mapping[str, str]
Amendments = dict[str, str | None]  # to what is remembered; None forgets


@dataclass(frozen=True)
class InheritedSetting:
    """A setting that came along, and the text that drops it."""

    key: str
    meaning: str
    label: str
    usual: str


@dataclass(frozen=True)
class SettingsMemory(Generic[S]):
    view: View[S]

    def inherit(self, settings: S, remembered: Remembered) -> tuple[S, list[InheritedSetting]]:
        """Take each value that the view accepts, in an order that can be undone one by one."""
        waiting = {k: remembered[m] for k, m in self.view.shared_names.items() if m in remembered}
        for key, text in [*waiting.items()]:
            implied = self.view.own[key].implied_by(text)
            if implied.keys() <= self.view.shared_names.keys():  # or it could not be dropped
                waiting = {**implied, **waiting}
        usual, inherited = self._texts(settings), []
        # One value may make room for another, as fewer trees do for more points.
        while taken := self._first_accepted(settings, waiting):
            key, settings = taken
            del waiting[key]
            if self._texts(settings)[key] != usual[key]:
                label = _label(self.view.own[key].named_at(settings), settings.by_key[key])
                inherited.append(
                    InheritedSetting(key, self.view.shared_names[key], label, usual[key])
                )
        return settings, inherited

    def after_intent(self, intent: intents.Intent, before: S, after: S) -> Amendments:
        """The values of a preset and of Reset are the view's, not the user's."""
        if isinstance(intent, intents.Reset):
            return self._forget(self.view.shared_names)
        if isinstance(intent, intents.UsePreset):
            return self._forget(parameter.key for parameter in self.view.preset(intent.name))
        old, new = before.by_key, after.by_key
        return self.after_setting(
            (key for key in self.view.shared_names if new[key] != old[key]), after
        )

    def after_setting(self, keys: Iterable[str], settings: S) -> Amendments:
        texts = to_texts(
            self.view, settings, (key for key in keys if key in self.view.shared_names)
        )
        return {
            self.view.shared_names[key]: None if text == self._opening[key] else text
            for key, text in texts.items()
        }

    def contradicted(self, settings: S, remembered: Remembered) -> Amendments:
        """Forget what a link with its own settings has overruled."""
        texts = self._texts(settings)
        return self._forget(
            k for k, m in self.view.shared_names.items() if remembered.get(m) != texts[k]
        )

    def changes_in(self, settings: S) -> Amendments:
        """What was changed to make a reloaded or shared link, starting from the nearest preset."""
        if settings.lesson:
            return {}
        view, texts = self.view, self._texts(settings)
        presets = (self._texts(view.defaults.updated(view.preset(name))) for name in view.presets)
        start = min(
            (self._opening, self._texts(view.defaults), *presets),
            key=lambda start: sum(start[key] != text for key, text in texts.items()),
        )
        return {
            meaning: texts[key]
            for key, meaning in self.view.shared_names.items()
            if texts[key] not in (start[key], self._opening[key])
        }

    @cached_property
    def _opening(self) -> dict[str, str]:
        return self._texts(self.view.defaults.updated(self.view.opens_with))

    def _texts(self, settings: S) -> dict[str, str]:
        return to_texts(self.view, settings, self.view.shared_names)

    def _forget(self, keys: Iterable[str]) -> Amendments:
        return {self.view.shared_names[key]: None for key in keys if key in self.view.shared_names}

    def _first_accepted(self, settings: S, texts: Mapping[str, str]) -> tuple[str, S] | None:
        for key, text in texts.items():
            new, problems = changed(self.view, settings, {key: text})
            if not problems:
                return key, new
        return None


def _label(parameter: Parameter[Any], value: Any) -> str:
    if isinstance(parameter, Number):
        amount = str(value) if isinstance(value, int) else given(value)
        return f"{parameter.plain_symbol or parameter.name} = {amount}"
    if isinstance(parameter, PointEdits):
        return f"{counted(len(value), 'edit')} to the points"
    text = parameter.options[value] if isinstance(parameter, Choice) else parameter.write(value)
    return f"{parameter.name}: {text.partition(' (')[0]}"

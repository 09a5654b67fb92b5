"""The protocol's Python types as TypeScript. Run as a module, it writes `protocol.d.ts`."""

import dataclasses
import json
import types
import typing
from collections.abc import Mapping, Sequence
from pathlib import Path

from components.framework.intents import Intent
from components.server.callbacks import CHANNELS

FILE = Path(__file__).parents[2] / "assets/scripts/protocol.d.ts"
HEADER = """\
// Written by `make protocol` from components/server/protocol.py.
// deno-fmt-ignore-file
// deno-lint-ignore-file no-explicit-any
"""
PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", type(None): "null"}
PLAIN[bytes] = "string"  # in base64
# These names mean something else in a browser.
RENAMED = {"Set": "SetValue", "Text": "TextBlock", "State": "ViewState"}


def spelled(kind, found, sent):
    """In what the browser `sent`, a field with a default may be left out."""
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin is typing.Literal:
        return " | ".join(map(json.dumps, arguments))
    inner = [spelled(argument, found, sent) for argument in arguments]
    if origin in (typing.Union, types.UnionType):
        return "Intent" if kind == Intent and "Intent" in found else " | ".join(inner)
    if origin in (list, Sequence):
        return f"Array<{inner[0]}>"
    if origin in (dict, Mapping):
        return f"Record<string, {inner[1]}>"
    if origin is tuple:
        return f"[{', '.join(inner)}]"
    if kind is typing.Any or kind in PLAIN:
        return PLAIN.get(kind, "any")
    name = RENAMED.get(kind.__name__, kind.__name__)
    if name not in found:
        optional = getattr(kind, "__optional_keys__", ())
        if sent:  # without a default, both are `MISSING`
            given = (f for f in dataclasses.fields(kind) if f.default is not f.default_factory)
            optional = {field.name for field in given} - {"type"}
        fields = (
            f"  {key}{'?' * (key in optional)}: {spelled(hint, found, sent)};\n"
            for key, hint in typing.get_type_hints(kind).items()
        )
        found[name] = f"export interface {name} {{\n{''.join(fields)}}}"
    return name


def declarations():
    found, channels = {}, []
    found["Intent"] = f"export type Intent = {spelled(Intent, found, True)};"
    for name, handler in CHANNELS.items():
        hints = typing.get_type_hints(handler)
        request = spelled(hints["request"], found, True)
        reply = spelled(hints["return"], found, False)
        channels.append(f"  {name}: {{ request: {request}; reply: {reply} }};\n")
    listed = f"export interface Channels {{\n{''.join(channels)}}}"
    return "\n\n".join([HEADER + "\n" + listed, *found.values()]) + "\n"


if __name__ == "__main__":
    FILE.write_text(declarations(), "utf-8")

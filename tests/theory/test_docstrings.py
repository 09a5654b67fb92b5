"""Each public function and result explains itself, and its example runs."""

import dataclasses
import doctest
import inspect
import pydoc
import re
import typing

import pytest

import theory

EXPORTED = {name: item for name in theory.__all__ if callable(item := getattr(theory, name))}
FUNCTIONS = {name: item for name, item in EXPORTED.items() if inspect.isfunction(item)}
RETURNED = [typing.get_type_hints(function)["return"] for function in FUNCTIONS.values()]
RESULTS = {
    kind.__name__: kind
    for kind in RETURNED
    if dataclasses.is_dataclass(kind) and kind is not theory.Ensemble
}
METHODS = {
    f"{kind.__name__}.{name}": getattr(member, "fget", member)
    for kind in (theory.Ensemble, *RESULTS.values())
    for name, member in vars(kind).items()
    if not name.startswith("_") and (inspect.isfunction(member) or isinstance(member, property))
}
PUBLIC = EXPORTED | RESULTS | METHODS


def sections(item):
    _, *parts = re.split(r"^(\w+)\n-{3,}\n", inspect.getdoc(item), flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def entries(section):
    heads = re.findall(r"^\**(\w[\w, ]*?)(?: : .*)?$", section, flags=re.MULTILINE)
    return [name for head in heads for name in head.split(", ")]


def test_results_and_their_methods_are_found():
    assert {"ErrorSources", "Forecast.error", "Simulation.error", "Ensemble.replace"} <= {*PUBLIC}


@pytest.mark.parametrize("name", EXPORTED | METHODS)
def test_arguments_returns_and_errors_are_described(name):
    found = sections(PUBLIC[name])
    arguments = [word for word in inspect.signature(PUBLIC[name]).parameters if word != "self"]
    assert entries(found.get("Parameters", "")) == arguments
    assert "Returns" in found or inspect.isclass(PUBLIC[name])
    assert "Raises" in found or not arguments


@pytest.mark.parametrize("name", RESULTS)
def test_every_attribute_of_a_result_is_described(name):
    fields = {field.name for field in dataclasses.fields(RESULTS[name]) if field.name[0] != "_"}
    assert set(entries(sections(RESULTS[name])["Attributes"])) == fields


@pytest.mark.parametrize("name", EXPORTED)
def test_an_equation_is_set_out(name):
    assert re.search(r"::\n\n {4}\S", inspect.getdoc(EXPORTED[name]))


@pytest.mark.parametrize("name", PUBLIC)
def test_the_example_runs(name):
    example = doctest.DocTestParser().get_doctest(
        sections(PUBLIC[name])["Examples"], {}, name, None, None
    )
    assert any(step.want for step in example.examples)
    assert not doctest.DocTestRunner().run(example).failed


@pytest.mark.parametrize("name", PUBLIC)
def test_help_is_readable(name):
    text = pydoc.render_doc(PUBLIC[name], renderer=pydoc.plaintext)
    assert max(map(len, text.splitlines())) < 450
    assert "numpy.dtype" not in text

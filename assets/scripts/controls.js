// Sliders, boxes and buttons: from the user to the session, and back.

import { all, make, onAction, onCallback, one, setProps } from "./dom.js";
import { change, on, session, value } from "./session.js";

// What each slider and box holds. Dash also reports the values that we set, and those are no edit.
const held = { slider: {}, box: {}, max: {} };
let dragged = null;

const parts = (name) => name.split(":");
const textOf = (name) => {
  const [key, student] = parts(name);
  return student === undefined ? value(key) : value(key).split(",")[student];
};

function edit(name, text, source) {
  const [key, student] = parts(name);
  if (student === undefined) return change({ [key]: text }, source);
  const list = value(key).split(",");
  // One student's box holds one value, so a comma in it is a decimal comma.
  list[student] = text.replaceAll(",", ".");
  change({ [key]: list.join(",") }, source);
}

let typedIn = null;

function listen(kind, edited) {
  onCallback(kind, () => {
    for (const { id, value: now } of window.dash_clientside.callback_context.inputs_list[0]) {
      const before = held[kind][id[kind]];
      held[kind][id[kind]] = now;
      if (session.view && before !== undefined && before !== now) edited(id[kind], now);
    }
  });
}

listen("slider", (name, position) => {
  const stop = session.view.stops[parts(name)[0]][position];
  const cap = session.state.caps[name]?.value;
  const text = stop > cap ? String(cap) : stop;
  typedIn = null;
  edit(name, text, name);
  show("box", name, text);
});

listen("box", (name, text) => {
  typedIn = name;
  edit(name, text ?? "", null);
});

function show(kind, name, now) {
  if (held[kind][name] === now) return;
  const fresh = held[kind][name] === undefined; // the server rendered it with this value
  held[kind][name] = now;
  if (!fresh) setProps({ [kind]: name }, { value: now });
}

function syncControls() {
  const { values, positions, caps, messages } = session.state;
  for (const control of all("[data-control]")) {
    const name = control.dataset.control;
    const [key] = parts(name);
    if (key in session.pending && session.source !== "play") continue;
    const select = one("select", control);
    if (select) select.value = values[key];
    if (name in caps && held.max[name] !== caps[name].position) {
      setProps({ slider: name }, { max: (held.max[name] = caps[name].position) });
    }
    if (name in positions && name !== dragged) show("slider", name, positions[name]);
    // A refused text stays in its box to be corrected, until the next change.
    if (one("input", control) && !(key in messages && name === typedIn)) show("box", name, textOf(name));
  }
  for (const button of all('[data-action="switch"]')) {
    button[button.role === "switch" ? "ariaChecked" : "ariaPressed"] = value(button.dataset.key) === "on";
  }
  for (const button of all("[data-preset][aria-pressed]")) {
    button.ariaPressed = button.dataset.preset === session.state.preset;
  }
  one('[data-action="pin"]')?.setAttribute("aria-pressed", Boolean(values.pin));
  describe();
}

// Dash's slider takes no name, and would announce its position instead of its value.
function describe() {
  if (!session.view) return;
  for (const control of all("[data-control]")) {
    for (const part of all('[role="slider"], input, [role="switch"]', control)) {
      part.ariaLabel = control.dataset.label;
      if (part.role === "slider") part.ariaValueText = textOf(control.dataset.control);
    }
  }
}

function showMessages() {
  for (const old of all("[data-control] .message, .page-messages")) old.replaceChildren();
  for (const box of all("[data-control] input")) box.ariaInvalid = null;
  for (const [key, text] of Object.entries(session.state.messages)) {
    const own = typedIn && parts(typedIn)[0] === key && one(`[data-control="${typedIn}"]`);
    const control = own || one(`[data-param="${key}"]`);
    const alert = make("p", { role: "alert" }, text);
    one(control ? ".message" : ".page-messages", control ?? document).append(alert);
    control?.closest("details")?.setAttribute("open", "");
    if (own) one("input", own).ariaInvalid = true;
    else if (control && !dragged) alert.scrollIntoView({ block: "nearest" });
  }
}

// Sliders and student cards are rendered a moment after the reply that brings them.
const rendered = new MutationObserver((changes) => {
  const ours = ({ target }) => target.closest(".message, .slot");
  if (session.view && !changes.every(ours)) syncControls();
});

on("leave", () => {
  rendered.disconnect();
  held.slider = {};
  held.box = {};
  held.max = {};
  typedIn = null;
});

on("open", () => one(".rail") && rendered.observe(one(".rail"), { childList: true, subtree: true }));

on("state", () => {
  const { students } = session.state;
  if (students && one("#students")) {
    for (const known of Object.values(held)) {
      for (const name of Object.keys(known)) if (name.includes(":")) delete known[name];
    }
    setProps("students", { children: students });
    delete session.state.students;
  }
  syncControls();
  showMessages();
});

addEventListener("pointerdown", ({ target }) => {
  const onSlider = target.closest?.(".dash-slider-container");
  dragged = onSlider ? target.closest("[data-control]").dataset.control : null;
}, true);
for (const end of ["pointerup", "pointercancel"]) {
  addEventListener(end, () => {
    const released = dragged;
    dragged = null;
    if (released) setTimeout(() => session.view && syncControls(), 50);
  });
}

document.addEventListener("change", ({ target }) => {
  if (target.dataset.choice) change({ [target.dataset.choice]: target.value });
});

onAction("switch", ({ dataset: { key } }) => change({ [key]: value(key) === "on" ? "off" : "on" }));
onAction("next", ({ dataset: { key } }) => change({ [key]: String((+value(key) + 1) % 2 ** 32) }));
onAction("pin", () => change({ pin: value("pin") ? "" : session.state.ownLink }));
onAction("apply", (button) => change(JSON.parse(button.dataset.changes)));

onAction("preset", ({ dataset: { preset } }) => {
  typedIn = null;
  const changes = { ...session.view.presets[preset] };
  // A preset is about the model, so it leaves the simulation as it is. Reset restores everything.
  if (preset) for (const key of session.view.keptByPresets) delete changes[key];
  change(preset ? changes : { ...changes, logy: "off", fit: "off", pin: "" });
});

onAction("remove-student", ({ dataset: { student } }) => {
  const changes = { K: String(value("K") - 1) };
  if (changes.K === "0") return;
  for (const key of session.view.lists) {
    changes[key] = value(key).split(",").filter((_, k) => k !== +student).join(",");
  }
  change(changes);
});

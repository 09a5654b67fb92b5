// A user's table. It lives here, in the page; sliders send only the forecast's short summary.

import { one, onAction, save } from "../dom.js";
import { Lane } from "../lane.js";
import { change, emit, on, session, settled } from "../session.js";
import { setOverlay } from "../stage.js";
import { onPick, showPicker } from "./picker.js";

const MAX_BYTES = 10 * 2 ** 20;
const SAMPLE = { file: null, filename: "Tecator sample", task: "forecast", decimal: "auto" };

let table = { source: SAMPLE, read: null }; // the last one that could be used
let refused = null; // a file that might still work with another decimal mark or content
let check = null;
let wanted = null;
let message = "";

const here = () => session.view?.name === "data";
const blending = () => table.source.task === "blend";

function show() {
  if (!here()) return;
  one(".view").classList.toggle("blending", blending());
  if (table.read?.start) Object.assign(session.view.presets[""], table.read.start); // what Reset goes to
  setOverlay(blending() ? table.read.scene : check?.scene, blending());
  showPicker({ ...table, options: refused ?? table.source, check, working: wanted?.doing, message });
  emit("progress");
}

function ask(doing, request, done) {
  wanted = { doing, request, done };
  message = "";
  show();
  lane.pump();
}

const lane = new Lane(
  "table",
  () => {
    if (!wanted || !here() || !settled()) return null;
    const { link, ownLink } = session.state;
    return { asked: wanted, ownLink, request: { ...wanted.request, view: "data", link } };
  },
  (reply, { asked, ownLink }) => {
    if (asked !== wanted) return;
    wanted = null;
    message = reply.refused ?? "";
    if (!reply.error) asked.done(reply, ownLink);
    show();
  },
  45000,
);

function load(source, restart) {
  ask("Reading the table…", source, (reply) => {
    refused = reply.refused && restart ? source : null;
    if (reply.refused) return;
    table = { source, read: reply };
    check = null;
    if (!here() || blending()) return;
    session.attachment = source === SAMPLE ? null : reply.attachment;
    if (restart !== null) change(restart ? reply.start : {});
  });
}

onPick(({ file, ...choice }) => {
  if (file) return readFile(file);
  if (choice.inputs) return load({ ...table.source, target: table.read.target, ...choice }, false);
  // Another target, decimal mark or content makes it a new problem.
  const source = choice.target ? table.source : (refused ?? table.source);
  load({ ...source, target: null, inputs: null, ...choice }, true);
});

function readFile(file) {
  const fail = (text) => ((message = text), show());
  if (file.size > MAX_BYTES) return fail(`The file has ${(file.size / 2 ** 20).toFixed(1)} MB, and the limit is 10 MB.`);
  const reader = new FileReader();
  reader.onerror = () => fail("The file could not be read.");
  reader.onload = () => {
    const encoded = reader.result.split("base64,")[1] ?? "";
    const { task } = refused ?? table.source;
    load({ file: encoded, filename: file.name, task, decimal: one('[data-pick="decimal"]').value }, true);
  };
  reader.readAsDataURL(file);
}

onAction("sample", () => load({ ...SAMPLE, task: table.source.task }, true));

onAction("check", () =>
  ask("Training the ensemble…", { ...table.source, task: "check" }, (reply, ownLink) => {
    if (reply.scene && here() && ownLink === session.state.ownLink) check = { ...reply, ownLink };
  }));

onAction("save-check", () => save(check.csv, "check.csv"));
onAction("save-weights", () => save(table.read.csv, "weights.csv"));
onAction("save-forecast", () =>
  ask("Preparing the file…", { task: "curves", attachment: session.attachment }, ({ csv }) => save(csv, "forecast.csv")));

let seed = null;

on("state", () => {
  if (!here()) return;
  if (check && check.ownLink !== session.state.ownLink) {
    check = null;
    show();
  }
  if (blending() && seed !== session.state.values.seed) load(table.source, false);
  seed = session.state.values.seed;
  lane.pump();
});

on("open", () => {
  if (!here()) return;
  wanted = null;
  if (!table.read) return load(SAMPLE, null);
  show();
  if (table.source !== SAMPLE && !blending()) {
    session.attachment = table.read.attachment;
    change({});
  }
});

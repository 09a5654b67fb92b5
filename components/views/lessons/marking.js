// @ts-check
// "Mark answer sheets". The files stay in this tab, and go to the server again whenever they are marked.

import { openChannel } from "../../../assets/scripts/core/channel.js";
import { make, one, save, setText, singleButton } from "../../../assets/scripts/dom.js";
import { dropZone } from "../../../assets/scripts/tables/drop.js";
import { filename } from "./actions.js";
import { findKeys } from "./answer_keys.js";
import { choiceField } from "./fields.js";
import { chosenFiles, MOST_BYTES, MOST_FILES, withChosen } from "./handed_files.js";
import { marksTable, refusedFiles, warningsOf } from "./marks_table.js";

/** @import { Store } from "../../../assets/scripts/core/store.js" */
/** @import { HandedFile, MarksReply, MarksRequest } from "../../../assets/scripts/protocol.d.ts" */
/** @import { Found } from "./answer_keys.js" */
/**
 * @typedef {object} Marking
 * @property {HandedFile[]} files
 * @property {MarksReply["named"]} named the lessons that the sheets name
 * @property {Found[]} found
 * @property {Found} [used]
 * @property {string[]} problems with the lessons that were tried
 * @property {MarksReply} reply
 */

const WANTED = `Sheets, a folder or a course system’s zip, up to ${MOST_FILES.toLocaleString("en")} files and ` +
  `${MOST_BYTES / 1e6} MB. Add the lesson’s .toml file if it is not on this page.`;
const NO_ROOM = "The new files were not added. Unpack a large zip and drop its folder, or use the command " +
  "“ensemble-lab mark”.";
const FAILED = "The server could not mark these files. Try again, or use the command “ensemble-lab mark”.";

/** @typedef {(request: MarksRequest) => Promise<MarksReply | undefined>} Send one request at a time */

/** @type {(store: Store) => Send} */
function openMarksChannel(store) {
  /** @type {{ request: MarksRequest, receive(reply?: MarksReply): void } | null} */
  let waiting = null;
  openChannel(store, "marks", () => waiting, 30000);
  return (request) =>
    new Promise((resolve) => {
      waiting = { request, receive: (reply) => ((waiting = null), resolve(reply)) };
      store.set({}); // which wakes the channel
    });
}

/** The marks, or why there are none. `wanted` is the label of the lesson that the user chose, if any.
 * @type {(send: Send, files: HandedFile[], wanted: string) => Promise<Marking | string>} */
async function marked(send, files, wanted) {
  const read = await send({ files });
  if (!read || read.refusal) return read ? `${read.refusal} ${NO_ROOM}` : FAILED;
  // A lesson inside a folder or a zip could be a student's, with answers of their own.
  const lessons = files.filter(({ name }) => read.lessons.includes(name) && !name.includes("/"));
  const latest = lessons.filter((file) => file === lessons.find(({ name }) => name === file.name));
  const { found, problems } = await findKeys(latest, read.named.map(([digest]) => digest));
  const used = found.find(({ label }) => label === wanted) ?? found.at(0);
  const sheets = files.filter((file) => !lessons.includes(file));
  const reply = used || lessons.length ? await send({ files: sheets, key: used?.key }) : read;
  return reply ? { files: [...latest, ...sheets], named: read.named, found, used, problems, reply } : FAILED;
}

/** @param {Store} store */
export function buildMarking(store) {
  const send = openMarksChannel(store);
  /** @type {Marking | null} */
  let shown = null;
  let [wanted, queue] = ["", Promise.resolve()];

  const invitation = [make("b", {}, "Drop answer sheets here, or choose files"), make("span", {}, WANTED)];
  // A file dropped anywhere else on this view would replace the page.
  const zone = dropZone(true, (files, dropped) => add(chosenFiles(files, dropped)), invitation, globalThis);
  one("input", zone).removeAttribute("accept"); // students rename their sheets
  const [status, problem, results] = [make("p", { role: "status" }), make("p", { role: "alert" }), make("div.results")];
  const source = choiceField("Mark with", (label) => ((wanted = label), markAgain()));
  const download = singleButton("Download the marks (CSV)", () => {
    inTurn(() => shown?.used && save(shown.reply.csv, `${filename(shown.used.key.title)}-marks.csv`));
  }, "button.primary");
  const clear = singleButton("Clear", () => {
    one("input", zone).focus();
    inTurn(() => ((wanted = ""), (shown = null), setText(problem, "")));
  });
  const tools = make("div.tools", {}, download, singleButton("Mark again", markAgain), clear);
  const element = make("div.marking", {}, zone, problem, status, source.element, tools, results);

  /** So that a second drop adds to the first, and a download has both.
   * @param {() => unknown} work */
  function inTurn(work) {
    queue = queue.then(work).catch(reportError).then(draw);
  }

  /** @param {() => Promise<HandedFile[] | string>} gather */
  function mark(gather) {
    inTurn(async () => {
      element.ariaBusy = "true";
      setText(problem, "");
      setText(status, "Marking…");
      const files = await gather();
      const outcome = typeof files === "string" ? `${files} ${NO_ROOM}` : await marked(send, files, wanted);
      if (typeof outcome === "string") setText(problem, outcome);
      else shown = outcome;
    });
  }

  /** @param {ReturnType<typeof chosenFiles>} chosen */
  function add(chosen) {
    zone.closest("section")?.scrollIntoView();
    mark(async () => withChosen(shown?.files ?? [], await chosen));
  }

  function markAgain() {
    mark(() => Promise.resolve(shown?.files ?? []));
  }

  function draw() {
    const { found = [], used, reply } = shown ?? {};
    element.ariaBusy = "false";
    tools.hidden = !shown;
    download.hidden = !reply?.rows.length;
    source.element.hidden = found.length < 2;
    source.draw(found.map(({ key, label }) => [label, `“${key.title}”, from ${label}`]), used?.label);
    const none = shown && !shown.named.length ? "There is no answer sheet yet. Drop the sheets too." : "";
    setText(status, used ? `${reply?.summary} The lesson is “${used.key.title}”, from ${used.label}.` : none);
    results.replaceChildren(...shown ? [...warningsOf(shown), refusedFiles(shown), marksTable(shown)] : []);
  }

  draw();
  return element;
}

// The open view and its settings. Other modules listen here, and ask for changes here.

import { ROOT, appeared, notice, one, setProps, sleep } from "./dom.js";
import { Lane } from "./lane.js";

export const session = {
  view: null, // what the server says of the open view
  state: null, // its latest reply: link, values, messages, scene and jobs
  pending: {}, // changes that no reply has covered yet
  attachment: null, // sent with each update; never part of the link
  source: null, // the control behind the latest change, if it moves gradually
  opening: null,
};

const listeners = { leave: [], open: [], change: [], state: [], progress: [] };
export const on = (event, listener) => listeners[event].push(listener);
export const emit = (event, ...details) => listeners[event].forEach((call) => call(...details));

export const value = (key) => session.pending[key] ?? session.state.values[key];
let edits = 0;
let answered = 0;
export const settled = () => !session.opening && edits === answered;

export function change(changes, source = null) {
  if (!session.view || session.opening) return;
  Object.assign(session.pending, changes);
  session.source = source;
  edits++;
  emit("change", changes);
  updates.pump();
}

const updates = new Lane(
  "update",
  () => {
    if (session.opening || edits === answered) return null;
    const { view, state, pending, attachment } = session;
    const students = one("#students") ? document.querySelectorAll(".student").length : +state.values.K;
    const request = { view: view.name, link: state.link, changes: { ...pending }, attachment };
    return { view, edits, request: { ...request, students: students || 0 } };
  },
  (reply, sent) => {
    if (sent.view !== session.view) return;
    answered = sent.edits;
    for (const [key, text] of Object.entries(sent.request.changes)) {
      if (session.pending[key] === text) delete session.pending[key];
    }
    if (!reply.error) session.state = reply;
    emit("state", sent.request.changes);
  },
);

// Show whatever the address bar names.
export function openAddress(arrival) {
  const request = { path: location.pathname.slice(ROOT.length), query: location.search };
  session.opening = { request, arrival };
  Object.assign(session, { view: null, pending: {} });
  answered = edits;
  emit("leave");
  pages.pump();
}

const pages = new Lane(
  "open",
  () => (session.opening?.received ? null : session.opening),
  async ({ page: reply }, opening) => {
    opening.received = true;
    if (opening !== session.opening || !reply) return;
    const script = reply.view?.script;
    const extra = script && import(`./views/${script}.js`).catch(() => {
      notice("error-open", "Part of this page could not be loaded. Please reload it.");
    });
    Object.assign(session, { state: reply.state, source: null, attachment: null });
    setProps("page", { children: reply.layout });
    await Promise.all([appeared(`#${reply.token}`), extra]);
    // Dash fetches its slider only when it first needs one.
    if (one("[data-slides]")) await Promise.race([appeared('[role="slider"]'), sleep(5000)]);
    if (opening !== session.opening) return;
    Object.assign(session, { view: reply.view, opening: null });
    document.title = `${reply.title} · Ensemble Lab`;
    emit("open", opening.arrival);
    emit(session.view ? "state" : "progress", {});
  },
  4000,
);

import { answered } from "../../assets/scripts/core/intents.js";
import { EMPTY } from "../../assets/scripts/core/store.js";

export const reply = (fields = {}) => ({
  link: "c=0.1",
  own_link: "c=0.1",
  values: { c: "0.1", lambda: "0.05", seed: "0" },
  students: [],
  hidden_students: [],
  messages: {},
  jobs: [],
  amendments: {},
  ...fields,
});

export const opened = (fields) => answered({ intents: [] }, reply(fields))({ ...EMPTY, page: { view: { name: "v" } } });

export const after = (state, ...transitions) => transitions.reduce((now, transition) => transition(now), state);

export const set = (key, text, student) => ({ type: "set", key, text, student });

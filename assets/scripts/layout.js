// @ts-check
// Builds Dash's HTML components. Its renderer would bring React and every component's library, and delay the first plot.

import { make, makeMath } from "./dom.js";

/** @typedef {{ type: string, namespace?: string, props: { children?: Content } & Record<string, unknown> }} Component */
/** @typedef {Component | string | number | null | undefined | Contents} Content */
/** @typedef {Array<Content>} Contents */

/** @type {Record<string, string>} */
const ATTRIBUTES = { className: "class", htmlFor: "for" };

/** @type {(content: Content) => (Element | string)[]} */
export function nodesOf(content) {
  if (content === null || content === undefined) return [];
  if (Array.isArray(content)) return content.flatMap(nodesOf);
  if (typeof content !== "object") return [String(content)];
  const { children, disable_n_clicks: _, ...props } = content.props;
  const attributes = Object.entries(props)
    .filter(([, value]) => value !== null && value !== false)
    .map(([name, value]) => [ATTRIBUTES[name] ?? name, value === true ? "" : value]);
  const build = content.namespace === "mathml" ? makeMath : make;
  return [build(content.type, Object.fromEntries(attributes), ...nodesOf(children))];
}

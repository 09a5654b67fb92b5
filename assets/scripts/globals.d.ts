// What Plotly adds to the page.
// deno-lint-ignore-file no-explicit-any no-var

declare var Plotly: any;

/** A plot's element, once Plotly has drawn in it. */
interface PlotElement extends HTMLElement {
  data: any[];
  layout: import("./protocol.d.ts").Layout & { width: number; height: number; margin: object };
  on(event: string, listener: (details: any) => void): void;
}

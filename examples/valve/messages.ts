import type { Component, ComponentManager } from "guff/components";
import type { Flow, Parts } from "./components/index.js";
import { describeFlow } from "./diagram.js";
import { find } from "./find.js";

const LOG_LENGTH = 100;

function log(kind: string, cells: string[]): void {
  const list = find("#log");
  const row = Object.assign(document.createElement("li"), { className: kind });
  row.append(...cells.map((textContent) => Object.assign(document.createElement("span"), { textContent })));
  list.prepend(row);
  list.children[LOG_LENGTH]?.remove();
}

/** Adds a line of the page's own to the log. */
export function note(text: string): void {
  log("note", ["", text]);
}

function describe(input: string, value: unknown): string {
  if (input === "inflow") return `output conditions changed: ${describeFlow(value as Flow)}`;
  if (input === "notPropagated") return "conditions not propagated";
  if (input === "flowChanged") return "valve flow changed";
  return `${input}: ${value as string | number}`;
}

/** Lights up the wire from a part to a slot, and runs a dot along it. */
function flash(from: string | undefined, slot: string): void {
  const wire = document.querySelector(`[data-to="${slot}"]:is([data-from="${from}"], :not([data-from]))`);
  wire?.animate({ color: "var(--message)", offset: 0 }, { duration: 1500, easing: "ease-in" });
  wire?.querySelector(".dot")?.animate({ strokeDashoffset: [0, -1], opacity: [1, 1] }, 500);
}

/** Starts a new log, of a manager's messages and changes of state. */
export function showMessages(manager: ComponentManager, parts: Parts): void {
  const names = new Map<Component | undefined, string>(Object.entries(parts).map(([name, part]) => [part, name]));
  const time = () => `${(manager.ticks / manager.tickRate).toFixed(2)} s`;
  find("#log").replaceChildren();
  manager.observe({
    onMessage({ to, input, value, connection }) {
      log("message", [time(), `${names.get(connection?.from) ?? "you"} → ${names.get(to)}`, describe(input, value)]);
      flash(names.get(connection?.from), `${names.get(to)}.${input}`);
    },
    onStateChange({ component, from, to }) {
      log("change", [time(), `${names.get(component)}`, `${from} → ${to}`]);
    },
  });
}

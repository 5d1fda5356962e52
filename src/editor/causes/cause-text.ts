import type { Component } from "../../components/component.js";
import { shownValue, valueText } from "../debugger/shown-value.js";
import type { ViewIndex } from "../debugger/view-index.js";
import type { LogEntry } from "../session.js";
import type { Keys, Message, RunEvent } from "./cause-tracer.js";

const OUTSIDE = {
  editor: "Sent from the editor",
  code: "Done by a system, or by the game's code outside any handler",
  earlier: "What came before is not held",
};

/** An event in the words of one view. */
export function describeEvent(event: RunEvent, index: ViewIndex): LogEntry {
  const subject = subjectOf(event);
  const connection = event.kind === "message" ? event.message.connection : undefined;
  return {
    tick: event.tick,
    node: subject && index.nodeOf(subject)?.key,
    wire: connection && index.wires.get(connection)?.key,
    text: textOf(event, index),
    isError: event.kind === "error",
  };
}

/** The component that an event happened to. */
export function subjectOf(event: RunEvent): Component | undefined {
  if (event.kind === "message") return event.message.to;
  return "component" in event ? event.component : undefined;
}

export function routeText({ connection, to, input }: Message, index: ViewIndex): string {
  if (!connection) return `→ ${index.label(to)}.${input}`;
  return `${index.label(connection.from)}.${connection.output} → ${index.label(connection.to)}.${connection.input}`;
}

function textOf(event: RunEvent, index: ViewIndex): string {
  const label = "component" in event ? index.label(event.component) : "";
  switch (event.kind) {
    case "message": {
      const { value } = event.message;
      return routeText(event.message, index) + (value === undefined ? "" : `: ${valueText(shownValue(value, index))}`);
    }
    case "state":
      return `${label} is ${event.to} (was ${event.from})`;
    case "error":
      return event.text;
    case "touch":
      return `${index.label(event.other)} touched ${label}`;
    case "timer":
      return `The timer ${event.timer} of ${label} ran out`;
    case "start":
      return `${label} started`;
    case "system":
      return `A system acted for ${label}${event.cause ? ", whose last order was this" : ""}`;
    case "step":
      return `${label} ran step ${event.step + 1}`;
    case "tick": {
      const keys = keysText(event.keys);
      if (keys) return `${label} ${keys}`;
      const { activator, component } = event;
      return `${label} acted by itself${activator && activator !== component ? `, for ${index.label(activator)}` : ""}`;
    }
    default:
      return OUTSIDE[event.kind];
  }
}

function keysText(keys: Keys | undefined): string | undefined {
  if (keys?.pressed.length) return `pressed ${keys.pressed.join(" and ")}`;
  return keys?.down.length ? `held ${keys.down.join(" and ")}` : undefined;
}

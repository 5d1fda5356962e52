import type {
  SavedComponent,
  SavedComposite,
  SavedConnection,
  SavedEvent,
  SavedGraph,
  SavedRecord,
  SavedValue,
} from "../../components/saved-graph.js";
import { escapeText, numberText } from "./text.js";

const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

interface Element {
  readonly tag: string;
  readonly attributes?: object;
  readonly children?: readonly Element[];
}

/** Every value is in an attribute, where indenting the file anew cannot change it. */
export function writeXml({ composites, components, connections, pending, ...attributes }: SavedGraph): string {
  const wires = connections.map((connection) => elementWithValue("connection", connection));
  const children = [
    ...section("composites", composites.map(compositeElement)),
    ...section("components", components.map(componentElement)),
    ...section("connections", wires),
    ...section(
      "pending",
      pending.map((event) => elementWithValue("event", event)),
    ),
  ];
  const lines = ['<?xml version="1.0" encoding="UTF-8"?>'];
  addLines(lines, { tag: "graph", attributes, children }, "");
  return `${lines.join("\n")}\n`;
}

function section(tag: string, children: Element[]): Element[] {
  return children.length === 0 ? [] : [{ tag, children }];
}

function compositeElement({ parts, wires, inputs, outputs, config, ...attributes }: SavedComposite): Element {
  const leads = (tag: string, targets: Record<string, string[]>) =>
    Object.entries(targets).flatMap(([name, paths]) => paths.map((to) => ({ tag, attributes: { name, to } })));
  const children = [
    ...Object.entries(parts).map(([name, part]) => ({
      tag: "part",
      attributes: { name, type: part.type, version: part.version },
      children: section("config", fieldElements(part.config)),
    })),
    ...wires.map((wire) => ({ tag: "wire", attributes: wire })),
    ...leads("input", inputs),
    ...Object.entries(outputs).map(([name, from]) => ({ tag: "output", attributes: { name, from } })),
    ...leads("config", config),
  ];
  return { tag: "composite", attributes, children };
}

function componentElement({ config, data, outputs, ...attributes }: SavedComponent): Element {
  const children = Object.entries({ config, data, outputs }).flatMap(([tag, record]) =>
    section(tag, fieldElements(record)),
  );
  const version = attributes.version === 1 ? undefined : attributes.version;
  return { tag: "component", attributes: { ...attributes, version }, children };
}

function elementWithValue(tag: string, { value, ...attributes }: SavedEvent | SavedConnection): Element {
  return { tag, attributes, children: value === undefined ? [] : [valueElement(value)] };
}

function fieldElements(record: SavedRecord): Element[] {
  return Object.keys(record).map((name) => valueElement(record[name], name));
}

function valueElement(value: SavedValue, name?: string): Element {
  if (value === null) return { tag: "null", attributes: { name } };
  if (typeof value !== "object") return { tag: typeof value, attributes: { name, value } };
  if (!Array.isArray(value)) return { tag: "struct", attributes: { name }, children: fieldElements(value) };
  return { tag: "list", attributes: { name }, children: value.map((item) => valueElement(item)) };
}

function addLines(lines: string[], { tag, attributes = {}, children = [] }: Element, indent: string): void {
  let opening = `${indent}<${tag}`;
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) opening += ` ${name}="${attributeText(value)}"`;
  }
  lines.push(opening + (children.length === 0 ? "/>" : ">"));
  for (const child of children) addLines(lines, child, `${indent}  `);
  if (children.length > 0) lines.push(`${indent}</${tag}>`);
}

function attributeText(value: string | number | boolean): string {
  if (typeof value === "number") return numberText(value);
  return escapeText(String(value)).replace(/[&<>"]/g, (character) => ENTITIES[character]);
}

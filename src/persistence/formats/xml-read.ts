import type { XmlElement, XmlText } from "@rgrove/parse-xml";
import { quote } from "../../core/checks.js";
import { describeChoices } from "../../core/suggest.js";
import { getOwn, setOwn } from "../../core/records.js";
import { checkVersion } from "../check-graph.js";
import { damaged, MOST_LEVELS, tooDeep } from "../refusals.js";
import { lineAt, parseNumber, unescapeText } from "./text.js";

type Loose = Record<string, unknown>;

/** The attributes that each element may have. */
const ATTRIBUTES: Readonly<Record<string, Readonly<Record<string, "text" | "number" | "flag">>>> = {
  graph: { version: "number", tickRate: "number", ticks: "number", nextId: "number" },
  composite: { name: "text", doc: "text", state: "text" },
  part: { name: "text", type: "text", version: "number" },
  wire: { from: "text", to: "text", when: "text", delay: "number" },
  component: { id: "number", type: "text", version: "number", parent: "number", part: "text", state: "text" },
  connection: {
    from: "number",
    output: "text",
    to: "number",
    input: "text",
    when: "text",
    delay: "number",
    once: "flag",
  },
  event: { ticks: "number", component: "number", timer: "text", input: "text", from: "number" },
};

const VALUE_TAGS = ["number", "string", "boolean", "null", "list", "struct"];

/** Turns elements into plain data. Whatever it does not know is an error with its line. */
export class XmlReader {
  readonly #text: string;

  constructor(text: string) {
    this.#text = text;
  }

  graph(root: XmlElement): Loose {
    if (root.name !== "graph") throw this.#error(root, "a saved graph starts with <graph>.");
    const { version } = root.attributes;
    checkVersion(version && (parseNumber(version) ?? version));
    return this.#withSections(root, {
      composites: (section) => this.#children(section, ["composite"]).map((each) => this.#composite(each)),
      components: (section) => this.#children(section, ["component"]).map((each) => this.#component(each)),
      connections: (section) => this.#children(section, ["connection"]).map((each) => this.#withValue(each)),
      pending: (section) => this.#children(section, ["event"]).map((each) => this.#withValue(each)),
    });
  }

  #composite(element: XmlElement): Loose {
    const parts: Loose = {};
    const outputs: Loose = {};
    const wires: Loose[] = [];
    const leads: Record<string, Record<string, string[]>> = { input: {}, config: {} };
    for (const child of this.#children(element, ["part", "wire", "input", "output", "config"])) {
      if (child.name === "wire") {
        wires.push(this.#leaf(child));
      } else if (child.name === "part") {
        const { type, version, config } = this.#withSections(child, { config: (section) => this.#fields(section, 0) });
        this.#setNamed(parts, child, { type, version, config });
      } else if (child.name === "output") {
        this.#leaf(child, { name: "text", from: "text" });
        this.#setNamed(outputs, child, this.#required(child, "from"));
      } else {
        this.#leaf(child, { name: "text", to: "text" });
        const name = this.#required(child, "name");
        const paths = getOwn(leads[child.name], name) ?? [];
        paths.push(this.#required(child, "to"));
        setOwn(leads[child.name], name, paths);
      }
    }
    return { ...this.#attributes(element), parts, wires, inputs: leads.input, outputs, config: leads.config };
  }

  #component(element: XmlElement): Loose {
    const fields = (section: XmlElement) => this.#fields(section, 0);
    return this.#withSections(element, { config: fields, data: fields, outputs: fields });
  }

  #withValue(element: XmlElement): Loose {
    const [value, extra] = this.#children(element, VALUE_TAGS);
    if (extra) throw this.#error(extra, `<${element.name}> has only one value.`);
    return { ...this.#attributes(element), value: value && this.#value(value, 0, {}) };
  }

  #fields(element: XmlElement, depth: number): Loose {
    const record: Loose = {};
    for (const child of this.#children(element, VALUE_TAGS)) {
      this.#setNamed(record, child, this.#value(child, depth, { name: "text" }));
    }
    return record;
  }

  #value(element: XmlElement, depth: number, naming: Readonly<Record<string, "text">>): unknown {
    if (depth > MOST_LEVELS) throw tooDeep(lineAt(this.#text, element.start));
    const { name: kind } = element;
    if (kind === "list" || kind === "struct") {
      this.#attributes(element, naming);
      if (kind === "struct") return this.#fields(element, depth + 1);
      return this.#children(element, VALUE_TAGS).map((item) => this.#value(item, depth + 1, {}));
    }
    this.#leaf(element, kind === "null" ? naming : { ...naming, value: "text" });
    if (kind === "null") return null;
    const text = this.#required(element, "value");
    if (kind === "string") return text;
    if (kind === "number") return this.#number(element, "value");
    return this.#flag(element, "value");
  }

  #flag(element: XmlElement, name: string): boolean {
    const text = this.#required(element, name);
    if (text === "true" || text === "false") return text === "true";
    throw this.#error(element, `${name} must be true or false, not ${quote(text)}.`);
  }

  /** An element's attributes, and what is in each of its sections. */
  #withSections(element: XmlElement, readers: Record<string, (section: XmlElement) => unknown>): Loose {
    const result = this.#attributes(element);
    for (const section of this.#children(element, Object.keys(readers))) {
      if (section.name in result) throw this.#error(section, "it appears twice.");
      this.#attributes(section, {});
      result[section.name] = readers[section.name](section);
    }
    return result;
  }

  #leaf(element: XmlElement, known = ATTRIBUTES[element.name]): Loose {
    this.#children(element, []);
    return this.#attributes(element, known);
  }

  #attributes(element: XmlElement, known = ATTRIBUTES[element.name]): Loose {
    const result: Loose = {};
    for (const name of Object.keys(element.attributes)) {
      // XML editors add these for themselves.
      if (/^(xmlns($|:)|xsi:)/.test(name)) continue;
      const kind = getOwn(known, name);
      if (!kind) {
        throw this.#error(element, `unknown attribute ${quote(name)}. ${describeChoices(name, Object.keys(known))}`);
      }
      if (kind === "flag") result[name] = this.#flag(element, name);
      else result[name] = kind === "number" ? this.#number(element, name) : unescapeText(element.attributes[name]);
    }
    return result;
  }

  #children(parent: XmlElement, tags: readonly string[]): XmlElement[] {
    const elements: XmlElement[] = [];
    for (const node of parent.children) {
      if (node.type === "element") {
        const child = node as XmlElement;
        if (!tags.includes(child.name)) {
          throw this.#error(child, `it cannot be inside <${parent.name}>. ${describeChoices(child.name, tags)}`);
        }
        elements.push(child);
      } else if (node.type === "text" && (node as XmlText).text.trim() !== "") {
        const stray = quote((node as XmlText).text.trim());
        const place = lineAt(this.#text, node.start + this.#text.slice(node.start).search(/\S/));
        throw damaged(place, `stray text ${stray} in <${parent.name}>. Values go in attributes.`);
      }
    }
    return elements;
  }

  #setNamed(record: Loose, element: XmlElement, value: unknown): void {
    const name = this.#required(element, "name");
    if (Object.hasOwn(record, name)) throw this.#error(element, `the name ${quote(name)} appears twice.`);
    setOwn(record, name, value);
  }

  #required(element: XmlElement, name: string): string {
    const text = getOwn(element.attributes, name);
    if (text === undefined) throw this.#error(element, `the attribute "${name}" is missing.`);
    return unescapeText(text);
  }

  #number(element: XmlElement, name: string): number {
    const text = element.attributes[name];
    const value = parseNumber(text);
    if (value !== undefined) return value;
    const advice = /^\s*-?\d+,\d+\s*$/.test(text) ? " Write a point for its decimal comma." : "";
    throw this.#error(element, `${name} must be a number, not ${quote(text)}.${advice}`);
  }

  #error(element: XmlElement, problem: string): Error {
    return damaged(`${lineAt(this.#text, element.start)}, <${element.name}>`, problem);
  }
}

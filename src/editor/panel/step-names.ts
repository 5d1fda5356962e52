// A sequence's steps name entities in text, which no reference keeps right. These let an edit look after those names.
import { getOwn, mapValues } from "../../core/records.js";
import { subjectOf } from "../../stock/sequence/condition-text.js";
import { holdsSteps } from "../../stock/sequence/steps.js";
import type { Catalogue } from "../model/catalogue.js";
import type { Draft, DraftNode } from "../model/draft.js";

type Fields = Record<string, string>;

const NAMES = ["camera", "lookAt"];
const PATHS = ["send", "until", "if", "unless"];

/** In lower case. */
export function namesInSteps(node: DraftNode, catalogue: Catalogue): string[] {
  const steps = keysOfSteps(node, catalogue).flatMap((key) => node.config[key] as Fields[]);
  return steps.flatMap((step) =>
    Object.entries(step).flatMap(([field, text]) => nameIn(field, text)?.toLowerCase() ?? []),
  );
}

export function withNameInSteps(node: DraftNode, catalogue: Catalogue, old: string, name: string): DraftNode {
  if (!namesInSteps(node, catalogue).includes(old.toLowerCase())) return node;
  const follow = (text: string, field: string): string =>
    nameIn(field, text)?.toLowerCase() === old.toLowerCase() ? name + text.trim().slice(old.length) : text;
  const config = { ...node.config };
  for (const key of keysOfSteps(node, catalogue)) {
    config[key] = (config[key] as Fields[]).map((step) => mapValues(step, follow));
  }
  return { ...node, config };
}

/** Whether a step waits for a node's output, for which the sequence must wire itself to that node. */
export function awaitsOutput(node: DraftNode, nodes: Draft["nodes"], catalogue: Catalogue): boolean {
  const steps = keysOfSteps(node, catalogue).flatMap((key) => node.config[key] as Fields[]);
  return steps.some(({ until }) => {
    const subject = until ? subjectOf(until) : undefined;
    if (!subject || subject.compares) return false;
    const named = [...nodes.values()].filter(
      ({ name, type }) => (name ?? type).toLowerCase() === subject.name.toLowerCase(),
    );
    return named.some(({ type, placeholder }) => !placeholder && catalogue.blueprintOf(type).outputs.has(subject.word));
  });
}

function keysOfSteps({ type, config, placeholder }: DraftNode, catalogue: Catalogue): string[] {
  const fields = placeholder ? {} : catalogue.blueprintOf(type).config.fields!;
  return Object.keys(config).filter((key) => holdsSteps(getOwn(fields, key)));
}

function nameIn(field: string, text: string): string | undefined {
  if (NAMES.includes(field)) return text.trim() || undefined;
  return (PATHS.includes(field) && text && subjectOf(text)?.name) || undefined;
}

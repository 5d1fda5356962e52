import { GuffError } from "../../core/errors.js";
import { LIMITS } from "../../core/limits.js";
import type { BspEntity } from "./bsp.js";
import { Tokens } from "./tokens.js";

/** Reads `{ "key" "value" ... }` blocks. Keys become lower case (oacmpdm10 has others); a repeated key's last value wins. */
export function parseEntities(text: string, fileName: string): BspEntity[] {
  const tokens = new Tokens(text, { multilineStrings: true });
  const entities: BspEntity[] = [];
  const fail = (cause: string) =>
    new GuffError("bad-entities", `${fileName} has broken entity text on line ${tokens.line}: ${cause}.`);

  while (tokens.next()) {
    if (!tokens.is("{")) throw fail(`expected "{" but found ${tokens.quoted()}`);
    if (entities.length === LIMITS.entities) throw fail(`there are more than ${LIMITS.entities} entities`);
    const entity = Object.create(null) as BspEntity;
    for (;;) {
      if (!tokens.next() || tokens.is("{")) throw fail(`entity ${entities.length} is not closed`);
      if (tokens.is("}")) break;
      const key = tokens.text.toLowerCase();
      const shownKey = tokens.quoted();
      if (!tokens.next() || tokens.is("}") || tokens.is("{")) throw fail(`the key ${shownKey} has no value`);
      entity[key] = tokens.text;
    }
    entities.push(entity);
  }
  return entities;
}

/** The text that `parseEntities` reads. */
export function formatEntities(entities: readonly BspEntity[]): string {
  const lines: string[] = [];
  for (const [index, entity] of entities.entries()) {
    lines.push("{");
    for (const [key, value] of Object.entries(entity)) {
      if (value === undefined) continue;
      if (/["\0]/.test(key + value)) {
        const cause = "holds a double quote or a zero byte, which the format cannot store";
        throw new GuffError("bad-entities", `The key ${JSON.stringify(key)} of entity ${index} ${cause}.`);
      }
      lines.push(`"${key}" "${value}"`);
    }
    lines.push("}");
  }
  return `${lines.join("\n")}\n`;
}

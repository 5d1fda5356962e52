import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { LIMITS } from "../../src/core/limits.js";

test("the table of limits has every limit once, at its value", () => {
  const rows = readFileSync("docs/limits.md", "utf8").matchAll(/^\|[^|]*\| ([\d,.]+)( MB)? \|.*\| `(\w+)` \|$/gm);
  const documented = Array.from(rows, ([, digits, megabytes, name]) => {
    return `${name} ${Number(digits.replaceAll(",", "")) * (megabytes ? 2 ** 20 : 1)}`;
  });
  const actual = Object.entries(LIMITS).map(([name, value]) => `${name} ${value}`);
  expect(documented.sort()).toEqual(actual.sort());
});

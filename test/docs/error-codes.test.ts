import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CHECKOUT } from "../support/commands.js";

function readAll(folder, extension) {
  const paths = readdirSync(join(CHECKOUT, folder), { recursive: true }).filter((path) => path.endsWith(extension));
  return paths.map((path) => readFileSync(join(CHECKOUT, folder, path), "utf8")).join("\n");
}

test("the manual explains every error and warning code", () => {
  const codes = [...readAll("src", ".ts").matchAll(/(?:GuffError\(\s*|code: |warn\()"([a-z0-9-]+)"/g)];
  const manual = readAll("docs", ".md");
  expect(codes.length).toBeGreaterThan(50);
  expect(codes.map(([, code]) => code).filter((code) => !manual.includes(`\`${code}\``))).toEqual([]);
});

// Writes a screenshot of each example named, or of all, to out/examples/NAME.png.
// Usage: npx tsx examples/shoot.ts [--wait SECONDS] [NAME...]
import { join } from "node:path";
import { parseArgs } from "node:util";
import { EXAMPLES, listExamples } from "./tools/list-examples.js";
import { openExamples } from "./tools/open-examples.js";

const { values, positionals } = parseArgs({
  options: { wait: { type: "string", default: "0.5" } },
  allowPositionals: true,
});
const known = listExamples();
const names = positionals.length > 0 ? positionals : known;
const unknown = names.find((name) => !known.includes(name));
if (unknown !== undefined) {
  console.error(`There is no example "${unknown}". There are: ${known.join(", ")}.`);
  process.exit(2);
}

const examples = await openExamples(names);
try {
  for (const name of names) {
    const { page, problems } = await examples.visit(name, { width: 960, height: 540 });
    const path = join(EXAMPLES, "../out/examples", `${name}.png`);
    await page.waitForTimeout(Number(values.wait) * 1000);
    await page.screenshot({ path });
    await page.close();
    console.log([path, ...problems].join("\n  "));
    if (problems.length > 0) process.exitCode = 1;
  }
} finally {
  await examples.close();
}

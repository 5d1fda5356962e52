import { json, load, save } from "guff/persistence";
import { expect, test } from "vitest";
import { readGraph } from "../../src/persistence/read-graph.js";
import { emptyManager, FORMATS, graphHolding, NASTY_NUMBERS, NASTY_STRINGS, sampleManager } from "./graphs.js";

test.each(FORMATS)("$name saves and loads in a browser", async (format) => {
  const manager = emptyManager();
  await load(manager, await new Blob([await save(sampleManager(), format)]).arrayBuffer());
  expect(await save(manager, json)).toEqual(await save(sampleManager(), json));

  const graph = graphHolding([NASTY_STRINGS, NASTY_NUMBERS]);
  expect((await readGraph(await format.write(graph), {})).graph).toEqual(graph);
});

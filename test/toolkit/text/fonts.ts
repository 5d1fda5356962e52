import { State } from "guff";
import { createHeadlessGame } from "guff/node";
import { onTestFinished } from "vitest";

/** The state of a headless game that ends with the test. */
export async function startState(files = {}) {
  const game = await createHeadlessGame({ states: { play: State }, files: [files] });
  onTestFinished(() => game.dispose());
  return game.state;
}

/** The x and y of each vertex that a text draws. */
export function verticesOf(text) {
  text.updateMatrixWorld();
  const { attributes, drawRange } = text.children[0].geometry;
  return Array.from({ length: drawRange.count }, (_, i) => [attributes.position.getX(i), attributes.position.getY(i)]);
}

import { State } from "guff";
import { createHeadlessGame } from "guff/node";
import { onTestFinished } from "vitest";

export async function modelGame(...files) {
  const warnings = [];
  const onWarning = (warning) => warnings.push(warning);
  const game = await createHeadlessGame({ states: { first: State, cover: State }, files, onWarning });
  onTestFinished(() => game.dispose());
  return { game, warnings, load: (path, options?) => game.state.assets.load<any>("model", path, options) };
}

import { type EntityView, exact, type ViewContext } from "../world/public.js";

/** In radians a second. */
const SPIN = Math.PI;
const BOB_RATE = 5;
/** In metres. */
const BOB_HEIGHT = 1 / 8;

/** Spins and bobs a pickup's model, with its shell, if it has one, turning the other way. */
export function showPickup({ model, object, createModel }: ViewContext, shellPath?: string): EntityView | void {
  if (!model) return;
  const shell = shellPath === undefined ? undefined : createModel(shellPath);
  if (shell) object.add(shell);
  // Neighbours bob out of step.
  let time = object.position.x + object.position.z;
  return {
    update(delta) {
      time += delta;
      model.rotation.y = time * SPIN;
      model.position.y = (1 + exact.sin(time * BOB_RATE)) * BOB_HEIGHT;
      if (!shell) return;
      shell.rotation.y = -model.rotation.y;
      shell.position.y = model.position.y;
    },
  };
}

import { type Entity, type EntityDefinition, Player, withLooks } from "guff";
import { Box3 } from "three";
import { NameTag } from "./name-tag.js";

const MODEL = "models/guff/robot.glb";
const MODEL_URL = new URL("../../../station/assets/models/robot.glb", import.meta.url);
/** In metres a second. */
const WALKS_FROM = 0.3;
const RUNS_FROM = 4;
/** In metres. */
const TAG_GAP = 0.15;
const FADE = 0.15;

/** The avatar's model, as a source of files. */
export async function fetchAvatar(): Promise<Record<string, Uint8Array>> {
  const response = await fetch(MODEL_URL);
  return { [MODEL]: new Uint8Array(await response.arrayBuffer()) };
}

/** The stock player as a robot, under the name that `labelOf` gives. */
export function defineAvatar(labelOf: (player: Entity) => string): EntityDefinition {
  return withLooks(Player as EntityDefinition, {
    model: MODEL,
    view(self, { model, object, scope }) {
      const tag = new NameTag();
      const bounds = new Box3();
      scope.own(tag.material.map!);
      object.add(tag);
      return {
        update() {
          tag.show(labelOf(self));
          tag.position.y = self.bounds(bounds).max.y - self.position.y + TAG_GAP;
          model?.play(clipOf(self), { fade: FADE, loop: self.state !== "dead" });
        },
      };
    },
  });
}

function clipOf({ state, velocity }: Entity): string {
  if (state === "dead") return "Die";
  const speed = Math.hypot(velocity.x, velocity.z);
  if (speed < WALKS_FROM) return "Idle";
  return speed < RUNS_FROM ? "Walk" : "Run";
}

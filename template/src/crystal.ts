import { defineEntity, t } from "guff";
import { Box3, Mesh, MeshLambertMaterial, OctahedronGeometry, Vector3 } from "three";

export const Crystal = defineEntity({
  name: "crystal",
  doc: "Adds to the score when a player walks into it.",
  body: { box: new Box3(new Vector3(-0.4, -0.5, -0.4), new Vector3(0.4, 0.5, 0.4)), solid: false },
  config: { points: t.integer({ default: 10, doc: "What it is worth" }) },
  // In a map, "target" wires the first output.
  outputs: { taken: t.signal() },
  assets: ["sounds/chime.wav"],

  touch(self, other) {
    const { world } = self;
    if (!other.isPlayer) return;
    world.values.score = Number(world.values.score ?? 0) + self.config.points;
    world.print(`${self.config.points} points`);
    world.sound("sounds/chime.wav");
    self.out.taken();
    self.remove();
  },

  // Only looks belong here: it does not run in tests.
  view(_, { object }) {
    const geometry = new OctahedronGeometry(0.35).scale(1, 1.5, 1);
    const material = new MeshLambertMaterial({ color: "#5fd8ff", emissive: "#0a3c55" });
    const gem = new Mesh(geometry, material);
    object.add(gem);
    return { update: (delta) => gem.rotateY(delta * 2) };
  },
});

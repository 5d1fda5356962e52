import { Box3, defineEntity, Vector3, type World } from "guff";
import { defineEffect, emitter, type ParticleSpec } from "guff/effects";
import { Mesh, MeshStandardMaterial, OctahedronGeometry } from "three";

/** How many the lighthouse needs. */
export const SPARKS = 3;

export function sparksFound(world: World): number {
  return Number(world.values.sparks ?? 0);
}

const EMBER: ParticleSpec = { glow: 1, brightness: 2, color: [0xffd060, 0xff7020] };

/** A column of embers, which shows from afar where a spark is. */
const Embers = defineEffect({
  name: "embers",
  particles: { ...EMBER, rate: 14, life: [2, 4], speed: [1, 3], spread: 0.12, radius: 0.3, size: [0.35, 0.1] },
  flash: { color: 0xffa040, intensity: 5, radius: 6 },
});

const Burst = defineEffect({
  name: "burst",
  particles: { ...EMBER, count: 70, life: [0.5, 1.2], speed: [2, 6], size: [0.2, 0], drag: 2 },
  sound: "sounds/spark.wav",
});

export const Spark = defineEntity({
  name: "spark",
  doc: "Taking it sets the world's value of its targetname, which the keeper's hints read.",
  with: [emitter(Embers)],
  body: { box: new Box3(new Vector3(-0.6, -0.6, -0.6), new Vector3(0.6, 0.6, 0.6)) },
  events: [Burst],

  touch(self, other) {
    if (!other.isPlayer) return;
    const { world } = self;
    world.values.sparks = sparksFound(world) + 1;
    if (self.name) world.values[self.name] = true;
    world.print(sparksFound(world) < SPARKS ? "You caught a spark." : "That is all of them. To the lighthouse!");
    world.emit(Burst, {}, { at: self.position });
    self.remove();
  },

  // Only looks belong in a view: it does not run in tests.
  view(_, { object }) {
    const paint = new MeshStandardMaterial({ color: 0xffc040, emissive: 0xff8a18, emissiveIntensity: 1.4 });
    const gem = new Mesh(new OctahedronGeometry(0.3).scale(1, 1.5, 1), paint);
    object.add(gem);
    return { update: (delta) => gem.rotateY(2 * delta) };
  },
});

/**
 * Effects: sparks, smoke, marks, flashes and shakes.
 *
 * An effect is an event, so the simulation only emits it: nothing of it is saved or hashed, and a server only passes it
 * on. Each such event brings the system `effects`, which has no state and no phases. Its view, in view/, loads only with
 * a screen, listens to all of a world's effects and draws them. `emitters.ts` ties running streams to entities.
 */
import { defineEvent, defineSystem, GuffError, t } from "../world/public.js";
import { checkEffect, type Effect, type EffectParts, type EffectSpec } from "./effect-spec.js";
import { listOf, MOST_PARTICLE_KINDS, PARTS } from "./effect-spec.js";

const effects = defineSystem({ name: "guff:effects", onClients: "none", view: () => import("./view/effects-view.js") });

const VALUE = t.struct("guff:effect", {
  direction: t.vec3({ default: { x: 0, y: 1, z: 0 } }),
  scale: t.float({ default: 1, min: 0 }),
  length: t.float({ min: 0 }),
});

/** Defines something to see and hear. List it in a definition's `events`, and show it with `world.emit`. */
export function defineEffect(spec: EffectSpec): Effect {
  checkEffect(spec);
  const effect: Effect = defineEvent(spec.name, VALUE, { systems: [effects], defaults: true });
  const layers = [...(spec.with ?? []).map((base) => PARTS.get(base)!), spec];
  const particles = layers.flatMap((layer) => listOf(layer.particles ?? []));
  if (particles.length > MOST_PARTICLE_KINDS) {
    const problem = `The effect ${spec.name} has more than ${MOST_PARTICLE_KINDS} kinds of particles.`;
    throw new GuffError("bad-argument", problem);
  }
  const given = layers.flatMap((layer) => Object.entries(layer)).filter(([, value]) => value !== undefined);
  const parts: EffectParts = { ...Object.fromEntries(given), name: spec.name, particles, emitters: [] };
  PARTS.set(effect, parts);
  return effect;
}

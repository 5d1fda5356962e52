import { defineEntity, type ViewContext } from "guff";
import { AdditiveBlending, IcosahedronGeometry, Mesh, MeshBasicMaterial, PointLight } from "three";

const LIFE_SECONDS = 0.25;
const HIT_SOUND = "sounds/hit.wav";

export const Spark = defineEntity({
  name: "station_spark",
  doc: "The flash where a shot lands. The game spawns these.",
  assets: [HIT_SOUND],
  start(self) {
    self.after(LIFE_SECONDS, "fade");
    self.world.sound(HIT_SOUND, { at: self.position.clone(), volume: 0.5 });
  },
  timers: { fade: (self) => self.remove() },
  view(self, context) {
    const { ball, light } = addGlow(context, 0x8fe8ff);
    return {
      update() {
        const strength = (self.remaining("fade") ?? 0) / LIFE_SECONDS;
        ball.scale.setScalar(2 - 1.5 * strength);
        ball.material.opacity = strength;
        light.intensity = 2 * strength;
      },
    };
  },
});

/** A shining ball on the entity, and its light. */
export function addGlow({ object, scope, addLight }: ViewContext, color: number) {
  const material = scope.own(
    new MeshBasicMaterial({ color, blending: AdditiveBlending, transparent: true, depthWrite: false }),
  );
  const ball = new Mesh(scope.own(new IcosahedronGeometry(0.12, 1)), material);
  const light = new PointLight(color, 3, 5);
  object.add(ball);
  addLight(light);
  return { ball, light };
}

import { defineEntity, MathUtils } from "guff";
import { SpotLight } from "three";

/** The baked light under which it comes on, and its intensity then. */
const [DARK, BRIGHTEST] = [0.05, 30];

export const Torch = defineEntity({
  name: "station_torch",
  doc: "A part for the player: a torch that comes on in the dark.",
  view(self, { addLight }) {
    const beam = new SpotLight(0xfff2dc, 0, 20, 0.45, 0.6, 1.5);
    const here = self.world.level.lightAt(self.position);
    addLight(beam);
    return {
      update(delta) {
        const { ambient, directed } = self.world.level.lightAt(self.position, here);
        beam.intensity = MathUtils.damp(beam.intensity, ambient.g + directed.g < DARK ? BRIGHTEST : 0, 4, delta);
        beam.visible = beam.intensity > 0.1;
      },
    };
  },
});

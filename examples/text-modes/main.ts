import { State, type Text } from "guff";
import { Color } from "three";
import { runExample } from "../shared/run-example.js";

const MODES = [
  { mode: "texture", size: 1.05, color: "#ffb454", note: "Quads from an atlas of glyphs" },
  { mode: "bitmap", size: 56, color: "#7ee787", note: "One bit a pixel" },
  { mode: "pixmap", size: 56, color: "#79c0ff", note: "Antialiased pixels" },
  { mode: "outline", size: 1.05, color: "#ff7b9c", note: "Lines around the letters" },
  { mode: "polygon", size: 1.05, color: "#d2a8ff", note: "A mesh of triangles" },
] as const;

class Modes extends State {
  readonly samples: Text[] = [];
  time = 0;

  override async onLoad() {
    const font = await this.assets.font();
    this.scene.background = new Color("#151b27");
    this.camera.position.z = 6.5;

    for (const [index, { mode, size, color, note }] of MODES.entries()) {
      const sample = font.text("8Bg\nÇ®", { mode, size, color, anchor: "center" });
      sample.position.set((index - 2) * 3.1, 0.5, 0);
      const label = font.text(`${mode}\n${note}`, { mode: "pixmap", size: 14, anchor: "top", maxWidth: 140 });
      label.position.set(sample.position.x, -1.3, 0);
      this.samples.push(sample);
      this.scene.add(sample, label);
    }
  }

  override onUpdate(delta: number) {
    this.time += delta;
    for (const sample of this.samples) sample.rotation.set(0, Math.sin(this.time) * 0.5, Math.cos(this.time) * 0.12);
  }
}

await runExample({ states: { modes: Modes }, config: { video: { antialias: true } } });

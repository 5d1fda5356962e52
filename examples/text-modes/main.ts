import { createGame, State, type Text } from "guff";
import { Color, MathUtils, PerspectiveCamera } from "three";

const MODES = [
  { mode: "texture", color: "#ffb454", note: "Quads from an atlas of glyphs" },
  { mode: "bitmap", color: "#7ee787", note: "One bit a pixel" },
  { mode: "pixmap", color: "#79c0ff", note: "Antialiased pixels" },
  { mode: "outline", color: "#ff7b9c", note: "Lines around the letters" },
  { mode: "polygon", color: "#d2a8ff", note: "A mesh of triangles" },
] as const;

const FOV = 25;

class Modes extends State {
  readonly samples: Text[] = [];
  readonly labels: Text[] = [];
  time = 0;

  override async onLoad() {
    const font = await this.assets.font();
    this.scene.background = new Color("#151b27");
    this.camera = new PerspectiveCamera(FOV, 1, 100, 10_000);

    for (const { mode, color, note } of MODES) {
      this.samples.push(font.text("8Bg\nÇ®", { mode, color, anchor: "bottom" }));
      this.labels.push(font.text(`${mode}\n${note}`, { mode: "pixmap", size: 13, anchor: "top" }));
    }
    this.scene.add(...this.samples, ...this.labels);
  }

  /** Lays the five out in one row, or in two if the window is narrow. */
  override onResize(width: number, height: number) {
    // From this far, a metre is a pixel. So one `size` suits all five modes.
    this.camera.position.z = height / 2 / Math.tan(MathUtils.degToRad(FOV / 2));
    const columns = width > 1.3 * height ? 5 : 3;
    const rows = Math.ceil(MODES.length / columns);
    const cell = width / columns;
    const size = Math.min(0.32 * cell, (0.17 * height) / rows);
    const rowHeight = 2.4 * size + 70;

    for (const [index, sample] of this.samples.entries()) {
      const row = Math.floor(index / columns);
      const inRow = Math.min(columns, MODES.length - row * columns);
      const x = ((index % columns) - (inRow - 1) / 2) * cell;
      const y = (rows / 2 - row) * rowHeight - 2.4 * size;
      sample.set({ size });
      sample.position.set(x, y, 0);
      this.labels[index].set({ maxWidth: cell - 12 });
      this.labels[index].position.set(x, y - 6, 0);
    }
  }

  override onUpdate(delta: number) {
    this.time += delta;
    for (const sample of this.samples) sample.rotation.set(0, Math.sin(this.time) * 0.5, Math.cos(this.time) * 0.12);
  }
}

const game = await createGame({
  files: ["../files/"],
  states: { modes: Modes },
  config: { video: { antialias: true } },
});
Object.assign(window, { game }); // To try things in the console.
await game.start();

import { type Sound, State } from "guff";
import { CapsuleGeometry, Color, HemisphereLight, Mesh, MeshStandardMaterial } from "three";
import { runExample } from "../shared/run-example.js";

const RATES = [1, 9 / 8, 5 / 4, 3 / 2, 5 / 3];

class Chimes extends State {
  chime!: Sound;
  rung = 0;
  bars = RATES.map((rate, index) => {
    const color = new Color().setHSL(index / 7, 0.75, 0.55);
    const material = new MeshStandardMaterial({ color, emissive: color, emissiveIntensity: 0 });
    return new Mesh(new CapsuleGeometry(0.3, 2.6 / rate, 8, 24), material).translateX(index - 2);
  });

  override async onLoad() {
    this.chime = await this.assets.sound("sounds/chime.wav");
    const music = await this.assets.music("music/one.wav");
    music.play({ fade: 2 }); // It waits for the first click or key.
    this.scene.background = new Color("#10141c");
    this.scene.add(...this.bars, new HemisphereLight("white", "#223", 2.5).translateX(-1).translateZ(1));
    this.camera.position.z = 4.5;
  }

  override ui(root: HTMLElement) {
    const panel = root.appendChild(Object.assign(document.createElement("div"), { className: "panel" }));
    const { volume } = this.game.audio;
    for (const name of ["master", "music", "effects"] as const) {
      const slider = Object.assign(document.createElement("input"), { type: "range", max: "1", step: "0.01" });
      slider.valueAsNumber = volume[name];
      slider.addEventListener("input", () => (volume[name] = slider.valueAsNumber));
      panel.appendChild(document.createElement("label")).append(`${name} `, slider);
    }
  }

  override onMouseDown() {
    const index = this.rung++ % RATES.length;
    this.chime.play({ rate: RATES[index] });
    this.bars[index].material.emissiveIntensity = 2;
  }

  override onKeyDown() {
    this.onMouseDown();
  }

  override onUpdate(delta: number) {
    for (const { material } of this.bars) material.emissiveIntensity *= Math.exp(-4 * delta);
  }
}

await runExample({ states: { chimes: Chimes } });

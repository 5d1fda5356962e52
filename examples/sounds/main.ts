import { createGame, type KeyEvent, type Sound, State } from "guff";
import { CapsuleGeometry, Color, HemisphereLight, Mesh, MeshStandardMaterial, Raycaster, Vector2 } from "three";

const RATES = [1, 9 / 8, 5 / 4, 3 / 2, 5 / 3];

class Chimes extends State {
  chime!: Sound;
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
  }

  override ui(root: HTMLElement) {
    const panel = root.appendChild(Object.assign(document.createElement("div"), { className: "panel" }));
    const { volume } = this.game.audio;
    for (const name of ["master", "music", "effects"] as const) {
      const slider = Object.assign(document.createElement("input"), { type: "range", max: "1", step: "0.01" });
      slider.valueAsNumber = volume[name];
      slider.addEventListener("input", () => (volume[name] = slider.valueAsNumber));
      // A field that keeps the focus also keeps the keys.
      slider.addEventListener("pointerup", () => slider.blur());
      panel.appendChild(document.createElement("label")).append(`${name} `, slider);
    }
  }

  override onEnter() {
    const { canvas } = this.game.screen!;
    // A pointer is a mouse or a finger.
    this.scope.listen(canvas, "pointerdown", ({ offsetX, offsetY }: PointerEvent) => {
      const ray = new Raycaster();
      const point = new Vector2((2 * offsetX) / canvas.clientWidth - 1, 1 - (2 * offsetY) / canvas.clientHeight);
      ray.setFromCamera(point, this.camera);
      this.ring(this.bars.findIndex((bar) => ray.intersectObject(bar).length > 0));
    });
  }

  override onKeyDown({ code }: KeyEvent) {
    this.ring(RATES.findIndex((_, index) => code === `Digit${index + 1}`));
  }

  ring(index: number) {
    if (index < 0) return;
    this.chime.play({ rate: RATES[index] });
    this.bars[index].material.emissiveIntensity = 2;
  }

  override onResize(width: number, height: number) {
    this.camera.position.z = 4.5 * Math.max(1, height / width);
  }

  override onUpdate(delta: number) {
    for (const { material } of this.bars) material.emissiveIntensity *= Math.exp(-4 * delta);
  }
}

const game = await createGame({ files: ["../files/"], states: { chimes: Chimes } });
Object.assign(window, { game }); // To try things in the console.
await game.start();

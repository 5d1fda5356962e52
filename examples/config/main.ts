import { createGame, State } from "guff";
import { Color, DirectionalLight, Group, HemisphereLight, Mesh, MeshStandardMaterial, SphereGeometry } from "three";

/** What config.lua puts in `game`. */
type Garden = { speed: number; seeds: { x: number; y: number; hue: number }[] };

class Sunflower extends State {
  garden = this.game.config.game as Garden;
  flower = new Group();
  direction = 1;

  override onEnter() {
    const ball = new SphereGeometry(0.13, 16, 12);
    for (const { x, y, hue } of this.garden.seeds) {
      const seed = new Mesh(ball, new MeshStandardMaterial({ color: new Color().setHSL(hue, 0.9, 0.45) }));
      seed.position.set(x, y, -0.1 * (x * x + y * y));
      this.flower.add(seed);
    }
    const sun = new DirectionalLight("white", 2);
    sun.position.set(-1, 2, 2);
    this.scene.background = new Color("#10141c");
    this.scene.add(this.flower, sun, new HemisphereLight("white", "navy", 0.8));
  }

  override onResize(width: number, height: number) {
    this.camera.position.z = 8.5 * Math.max(1, height / width);
  }

  override onTick() {
    if (this.input.pressed("reverse")) this.direction *= -1;
  }

  override onUpdate(delta: number) {
    this.flower.rotation.z += this.direction * this.garden.speed * delta;
  }
}

const game = await createGame({ files: ["../files/"], config: "config.lua", states: { sunflower: Sunflower } });
Object.assign(window, { game }); // To try things in the console.
await game.start();

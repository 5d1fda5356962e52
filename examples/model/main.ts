import { createGame, type Model, State } from "guff";
import {
  Color,
  DirectionalLight,
  HemisphereLight,
  Mesh,
  MeshLambertMaterial,
  PerspectiveCamera,
  PlaneGeometry,
  Fog,
} from "three";

class Coast extends State {
  readonly #lens = new PerspectiveCamera(35);
  #lighthouses: Model[] = [];

  override async onLoad(): Promise<void> {
    const near = await this.assets.model("models/lighthouse.3ds");
    // The file is read once: loading it again, or cloning, gives another instance.
    const left = await this.assets.model("models/lighthouse.3ds");
    const right = near.clone();
    left.position.set(-11, 0, -12);
    right.position.set(16, 0, -24);
    this.#lighthouses = [near, left, right];

    const sea = new Mesh(new PlaneGeometry(400, 400), new MeshLambertMaterial({ color: "#2b6f96" }));
    sea.rotation.x = -Math.PI / 2;
    const sun = new DirectionalLight("#fff1d6", 2.5);
    sun.position.set(3, 2, 3);
    this.scene.add(...this.#lighthouses, sea, sun, new HemisphereLight("#dcecff", "#456", 1.4));
    this.scene.background = new Color("#b5d3e7");
    this.scene.fog = new Fog("#b5d3e7", 30, 140);
    this.camera = this.#lens;
    this.camera.position.set(0, 4, 22);
  }

  override onResize(width: number, height: number): void {
    // A narrow window zooms out, to keep all three lighthouses in sight.
    this.#lens.zoom = Math.min(1, width / height / 1.55);
    this.#lens.updateProjectionMatrix();
  }

  override onUpdate(delta: number): void {
    for (const lighthouse of this.#lighthouses) lighthouse.rotation.y += delta * 0.3;
  }
}

const game = await createGame({ files: ["../files/"], states: { coast: Coast } });
Object.assign(window, { game }); // To try things in the console.
await game.start();

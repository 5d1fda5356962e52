import { createGame, State } from "guff";
import {
  BoxGeometry,
  Color,
  DirectionalLight,
  HemisphereLight,
  Mesh,
  MeshLambertMaterial,
  PerspectiveCamera,
  RepeatWrapping,
} from "three";
import type { Texture } from "three";

class Boxes extends State {
  readonly #lens = new PerspectiveCamera(35);
  #boxes: Mesh[] = [];
  #sliding!: Texture;

  override async onLoad(): Promise<void> {
    const checkerboard = await this.assets.texture();
    const crate = await this.assets.texture("textures/crate.tga");
    // The file is not read again, but this use has its own settings.
    this.#sliding = await this.assets.texture("textures/crate.tga");
    this.#sliding.wrapS = this.#sliding.wrapT = RepeatWrapping;
    this.#sliding.repeat.set(2, 2);

    this.#boxes = [checkerboard, crate, this.#sliding].map((map, index) => {
      const box = new Mesh(new BoxGeometry(), new MeshLambertMaterial({ map }));
      box.position.x = (index - 1) * 1.9;
      box.rotation.set(0.5, 0.5, 0);
      return box;
    });

    const sun = new DirectionalLight("white", 2);
    sun.position.set(1, 2, 3);
    this.scene.add(...this.#boxes, sun, new HemisphereLight("white", "#445", 1.5));
    this.scene.background = new Color("#1b2436");
    this.camera = this.#lens;
    this.camera.position.z = 7;
  }

  override onResize(width: number, height: number): void {
    // A narrow window zooms out, to keep all three boxes in sight.
    this.#lens.zoom = Math.min(1, width / height / 1.4);
    this.#lens.updateProjectionMatrix();
  }

  override onUpdate(delta: number): void {
    for (const box of this.#boxes) box.rotation.y += delta * 0.4;
    this.#sliding.offset.x += delta * 0.2;
  }
}

const game = await createGame({ files: ["../files/"], states: { boxes: Boxes } });
Object.assign(window, { game }); // To try things in the console.
await game.start();

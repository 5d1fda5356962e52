import { createGame, State } from "guff";
import { Mesh, MeshBasicMaterial, MeshStandardMaterial, PointLight } from "three";
import { SphereGeometry, TorusKnotGeometry, Vector3 } from "three";
import { LEVEL } from "../shared/level.js";

class Lights extends State {
  readonly #shape = this.own(new TorusKnotGeometry(0.4, 0.13, 120, 16));
  readonly #knot = new Mesh(this.#shape, this.own(new MeshStandardMaterial({ roughness: 0.35 })));
  readonly #ember = new PointLight("#ff6a20", 14, 9);
  readonly #middle = new Vector3();
  #seconds = 0;

  override async onLoad(): Promise<void> {
    const level = await this.assets.level(LEVEL);
    const view = await this.assets.levelView(level);
    const [spawn] = level.spawns;
    this.camera.position.copy(spawn.position).y += 0.8;
    this.camera.rotation.set(0, spawn.yaw, 0);
    this.camera.getWorldDirection(this.#middle).multiplyScalar(4).add(spawn.position);

    this.#ember.add(
      new Mesh(this.own(new SphereGeometry(0.06)), this.own(new MeshBasicMaterial({ color: "#ffd9a0" }))),
    );
    this.scene.add(view, this.#knot, this.#ember);
    this.own(view.addLight(this.#ember));
    this.own(view.illuminate(this.#knot));
  }

  override onUpdate(delta: number): void {
    const angle = (this.#seconds += delta);
    this.#ember.position.set(2 * Math.cos(angle), 0.2, 2 * Math.sin(angle)).add(this.#middle);
    this.#knot.position.set(0, 0.5 + 0.3 * Math.sin(angle / 2), 0).add(this.#middle);
    this.#knot.rotation.y = angle / 2;
  }
}

const game = await createGame({ files: ["../files/"], states: { lights: Lights } });
Object.assign(window, { game }); // To try things in the console.
await game.start();

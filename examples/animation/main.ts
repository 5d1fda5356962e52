import { createGame, type Model, State } from "guff";
import { CircleGeometry, Color, DirectionalLight, HemisphereLight, Mesh, SphereGeometry } from "three";
import { MeshBasicMaterial, MeshLambertMaterial, PerspectiveCamera } from "three";

const SECONDS_PER_CLIP = 3;

class Stage extends State {
  readonly #lens = new PerspectiveCamera(35);
  #figures: Model[] = [];
  #time = 0;

  override async onLoad(): Promise<void> {
    for (const x of [-1.5, 0, 1.5]) {
      const figure = await this.assets.model("models/figure.gltf");
      figure.position.x = x;
      figure.rotation.y = 0.6;
      const lamp = new Mesh(this.own(new SphereGeometry(0.08)), this.own(new MeshBasicMaterial({ color: "#ffe08a" })));
      figure.tag("RightHand").add(lamp);
      this.#figures.push(figure);
    }

    const floor = new Mesh(new CircleGeometry(2.6, 64), new MeshLambertMaterial({ color: "#33425c" }));
    floor.rotation.x = -Math.PI / 2;
    const sun = new DirectionalLight("white", 2.2);
    sun.position.set(1, 2, 3);
    this.scene.add(...this.#figures, floor, sun, new HemisphereLight("white", "#445", 1.3));
    this.scene.background = new Color("#1b2436");
    this.camera = this.#lens;
    this.camera.position.set(0, 1.8, 6);
    this.camera.lookAt(0, 0.8, 0);
  }

  override onResize(width: number, height: number): void {
    // A narrow window zooms out, to keep all three figures in sight.
    this.#lens.zoom = Math.min(1, width / height / 1.55);
    this.#lens.updateProjectionMatrix();
  }

  override onTick(step: number): void {
    this.#time += step;
    for (const [index, figure] of this.#figures.entries()) {
      const turn = index + Math.floor(this.#time / SECONDS_PER_CLIP);
      // Asking for the clip that is playing lets it go on.
      figure.play(figure.clips[turn % figure.clips.length], { fade: 0.5 });
    }
  }
}

const game = await createGame({ files: ["../files/"], states: { stage: Stage } });
Object.assign(window, { game }); // To try things in the console.
await game.start();

import { Box3, boxInFrustum, type Containment, createGame, cubeInFrustum, Frustum, frustumOf } from "guff";
import { OrbitCamera, Sphere, sphereInFrustum, State, Vector3 } from "guff";
import { BoxGeometry, type BufferGeometry, CameraHelper, Color, DirectionalLight, HemisphereLight } from "three";
import { Mesh, MeshLambertMaterial, PerspectiveCamera, SphereGeometry } from "three";

const COLORS = { inside: "#4cd984", crossing: "#ffb454", outside: "#46516a" };
const BOX = new Vector3(1.2, 0.5, 0.6);

class Culling extends State {
  override touchControls = { look: true };

  readonly orbit = new OrbitCamera({ distance: 21, pitch: 0.9 });
  readonly watcher = new PerspectiveCamera(24, 3.2, 1.5, 10);
  readonly frustum = new Frustum();
  readonly shapes: { material: MeshLambertMaterial; test: () => Containment }[] = [];

  override onEnter(): void {
    const white = new Color("white");
    const unseen = new Color("#1b2436");
    const outline = new CameraHelper(this.watcher).setColors(white, white, unseen, unseen, unseen);
    this.scene.background = unseen;
    this.scene.add(outline, new HemisphereLight("white", "#223", 1.5), new DirectionalLight("white", 1.5));
    this.camera = this.orbit;

    for (let index = 0; index < 100; index++) {
      const at = new Vector3((index % 10) * 2 - 9, 0, Math.floor(index / 10) * 2 - 9);
      const sphere = new Sphere(at, 0.5);
      const box = new Box3().setFromCenterAndSize(at, BOX);
      if (index % 3 === 0) this.#add(at, new SphereGeometry(0.5, 16, 12), () => sphereInFrustum(this.frustum, sphere));
      if (index % 3 === 1) this.#add(at, new BoxGeometry(...BOX), () => boxInFrustum(this.frustum, box));
      if (index % 3 === 2) this.#add(at, new BoxGeometry(0.8, 0.8, 0.8), () => cubeInFrustum(this.frustum, at, 0.8));
    }
  }

  override onTick(step: number): void {
    this.orbit.control(this.input, step);
    this.watcher.rotation.y -= step * 0.4;
    frustumOf(this.watcher, this.frustum);
    for (const { material, test } of this.shapes) material.color.set(COLORS[test()]);
  }

  #add(at: Vector3, geometry: BufferGeometry, test: () => Containment): void {
    const material = new MeshLambertMaterial();
    this.scene.add(new Mesh(geometry.translate(at.x, at.y, at.z), material));
    this.shapes.push({ material, test });
  }
}

const game = await createGame({ files: ["../files/"], states: { culling: Culling } });
Object.assign(window, { game }); // To try things in the console.
await game.start();

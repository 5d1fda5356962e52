import { createGame, FreeCamera, OrbitCamera, State, TrackingCamera } from "guff";
import { Color, Mesh, MeshStandardMaterial, SphereGeometry } from "three";
import { buildTown } from "./town.js";

const HINTS = {
  Orbit: "Drag, or A and D, to circle. The wheel, or W and S, to come closer.",
  Tracking: "It always faces the ball. W A S D to move, Space and C to rise and sink.",
  Free: "Drag to look, W A S D to move, Space and C to rise and sink, Q and E to roll.",
};

class Cameras extends State {
  override touchControls = { stick: true, look: true };

  readonly ball = new Mesh(new SphereGeometry(0.6), new MeshStandardMaterial({ color: "#ffb454" }));
  readonly rigs = {
    Orbit: new OrbitCamera({ distance: 19, yaw: 0.6, pitch: 0.55, minPitch: 0.05, maxDistance: 60 }),
    Tracking: new TrackingCamera({ target: this.ball, position: { x: 0, y: 9, z: 12 }, fov: 40 }),
    Free: new FreeCamera({ position: { x: 2, y: 4, z: 15 }, lookAt: { x: 0, y: 1, z: 0 } }),
  };
  rig: OrbitCamera | TrackingCamera | FreeCamera = this.rigs.Orbit;

  override ui(root: HTMLElement): void {
    const choices = Object.keys(this.rigs).map(
      (name) => `<label><input type="radio" name="rig" value="${name}"> ${name}</label>`,
    );
    root.innerHTML = `<form class="panel">
      ${choices.join("")} <label><input type="checkbox" name="flat"> Orthographic</label>
      <output class="hint">${HINTS.Orbit}</output>
    </form>`;
    const form = root.querySelector("form")!;
    form.querySelector("input")!.checked = true;
    form.onchange = (event) => {
      const data = new FormData(form);
      const name = data.get("rig") as keyof typeof HINTS;
      this.camera = this.rig = this.rigs[name];
      form.querySelector("output")!.value = HINTS[name];
      this.rig.projection = data.has("flat") ? "orthographic" : "perspective";
      // A field that keeps the focus also keeps the keys.
      (event.target as HTMLElement).blur();
    };
  }

  override onEnter(): void {
    this.scene.background = new Color("#1b2436");
    this.scene.add(buildTown(), this.ball);
    this.camera = this.rig;
  }

  override onTick(step: number): void {
    const angle = this.game.ticks * step * 0.6;
    this.ball.position.set(8 * Math.sin(angle), 0.6, 8 * Math.cos(angle));
    this.rig.control(this.input, step);
  }
}

const game = await createGame({ files: ["../files/"], states: { cameras: Cameras } });
Object.assign(window, { game }); // To try things in the console.
await game.start();

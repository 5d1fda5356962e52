import { createGame, State } from "guff";
import { CircleGeometry, Color, Mesh, MeshBasicMaterial, MeshStandardMaterial } from "three";
import { PointLight, PolarGridHelper, SphereGeometry } from "three";

class Orbit extends State {
  orb = new Mesh(new SphereGeometry(0.35), new MeshBasicMaterial({ color: "#ffd9a0" }));
  angle = 1;

  override async onLoad() {
    const tune = await this.assets.sound("sounds/tune.wav");
    tune.play({ at: this.orb, loop: true, radius: 3 }); // The camera is the listener.

    const floor = new Mesh(new CircleGeometry(6, 64).rotateX(-Math.PI / 2), new MeshStandardMaterial());
    const rings = new PolarGridHelper(6, 12, 6, 64, "#4a5878", "#4a5878").translateY(0.01);
    this.orb.add(new PointLight("#ffb454", 8));
    this.scene.background = new Color("#10141c");
    this.scene.add(floor, rings, this.orb);
    this.camera.position.set(0, 3, 7);
    this.camera.lookAt(0, 0, 0);
  }

  override onUpdate(delta: number) {
    this.angle += 0.7 * delta;
    this.orb.position.set(4 * Math.sin(this.angle), 1, 4 * Math.cos(this.angle));
  }
}

const game = await createGame({ files: ["../files/"], states: { orbit: Orbit } });
Object.assign(window, { game }); // To try things in the console.
await game.start();

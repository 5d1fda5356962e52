import { createGame, State } from "guff";
import { Color, Mesh, MeshNormalMaterial, TorusKnotGeometry } from "three";

class Menu extends State {
  override ui(root: HTMLElement): void {
    root.innerHTML = `<div class="dialog"><h1>Knot</h1><p>A very small game</p><button>Play</button></div>`;
    root.querySelector("button")!.onclick = () => this.parent.changeState("play");
  }

  override onEnter(): void {
    this.scene.background = new Color("#24406b");
  }
}

class Play extends State {
  // It is in the scene, so it is released when the state exits.
  readonly knot = new Mesh(new TorusKnotGeometry(1, 0.32, 160, 24), new MeshNormalMaterial());

  override ui(root: HTMLElement): void {
    root.innerHTML = `<div class="panel"><button>Pause</button></div>`;
    root.querySelector("button")!.onclick = () => this.parent.pushState("pause");
  }

  override onEnter(): void {
    this.scene.background = new Color("#1b2436");
    this.scene.add(this.knot);
    this.camera.position.z = 4;
  }

  override onTick(step: number): void {
    this.knot.rotation.y += step;
    if (this.input.pressed("pause")) this.parent.pushState("pause");
  }
}

class Pause extends State {
  override ui(root: HTMLElement): void {
    root.innerHTML = `<div class="dialog"><h2>Paused</h2><button>Resume</button><button>Quit</button></div>`;
    const [resume, quit] = root.querySelectorAll("button");
    resume.onclick = () => this.parent.popState();
    quit.onclick = () => this.parent.changeState("menu");
  }

  override onTick(): void {
    if (this.input.pressed("pause")) this.parent.popState();
  }
}

const game = await createGame({ files: ["../files/"], states: { menu: Menu, play: Play, pause: Pause } });
Object.assign(window, { game }); // To try things in the console.
await game.start();

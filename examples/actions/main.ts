import { createGame, State, TrackingCamera } from "guff";
import { CapsuleGeometry, Color, GridHelper, HemisphereLight, Mesh, MeshStandardMaterial } from "three";

class Actions extends State {
  override touchControls = { stick: true, buttons: { jump: "Jump", dash: "Dash" } };

  readonly hero = new Mesh(
    new CapsuleGeometry(0.5, 1, 8, 24).translate(0, 1, 0),
    new MeshStandardMaterial({ color: "#ffb454" }),
  );
  rising = 0;

  override ui(root: HTMLElement): void {
    root.innerHTML = `<div class="panel"><button value="jump"></button><button value="dash"></button></div>`;
    for (const button of root.querySelectorAll("button")) {
      const action = button.value;
      const show = (): string => (button.textContent = `${action}: ${this.input.bindings[action].join(", ")}`);
      show();
      button.onclick = async () => {
        button.textContent = "Press a control, or Escape";
        button.blur();
        await this.input.rebind(action);
        show();
      };
    }
  }

  override onEnter(): void {
    this.scene.background = new Color("#1b2436");
    this.scene.add(this.hero, new GridHelper(20, 20, "#7f9bd1", "#41527a"), new HemisphereLight("white", "#402a50", 3));
    this.camera = new TrackingCamera({ target: this.hero, position: { x: 0, y: 5, z: 8 }, follow: true });
  }

  override onTick(step: number): void {
    const { input } = this;
    const { position } = this.hero;
    const speed = input.down("dash") ? 12 : 4;
    if (input.pressed("jump") && position.y === 0) this.rising = 8;
    this.rising -= 20 * step;
    position.x += input.value("moveX") * speed * step;
    position.z -= input.value("moveY") * speed * step;
    position.y = Math.max(0, position.y + this.rising * step);
    position.clampScalar(-10, 10);
  }
}

const game = await createGame({
  files: ["../files/"],
  states: { actions: Actions },
  bindings: { dash: ["ShiftLeft", "GamepadRB"] },
});
Object.assign(window, { game }); // To try things in the console.
await game.start();

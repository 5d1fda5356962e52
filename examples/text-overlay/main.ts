import { createGame, State, type Text } from "guff";
import { Color, DirectionalLight, HemisphereLight, Mesh, MeshStandardMaterial, TorusKnotGeometry } from "three";

const STORY = "Long lines wrap between words, with kerning (AVATAR) and accents: déjà vu, São Paulo, Ångström.";

class Hud extends State {
  readonly knot = new Mesh(
    new TorusKnotGeometry(1, 0.32, 160, 24),
    new MeshStandardMaterial({ color: "#2f6fde", roughness: 0.35 }),
  );
  counter!: Text;

  override async onLoad() {
    const sun = new DirectionalLight("white", 2);
    sun.position.set(2, 3, 4);
    this.scene.add(this.knot, sun, new HemisphereLight("white", "#202840"));
    this.scene.background = new Color("#151b27");
    this.camera.position.z = 4;

    const font = await this.assets.font();
    this.counter = this.overlay.place(font.text("0", { size: 40, color: "#ffb454", tabular: true }), "top-right");
    this.overlay.place(font.text("Always on top", { size: 48 }), "center");
    this.overlay.place(font.text(STORY, { size: 14, maxWidth: 260 }), "bottom-left");
    this.overlay.place(font.text("Lives 3\nLevel 12", { size: 20, color: "#7ee787" }), "bottom-right");
  }

  override onUpdate(delta: number) {
    this.knot.rotation.y += delta / 2;
    this.counter.text = `Tick ${this.game.ticks}`;
  }
}

const game = await createGame({ files: ["../files/"], states: { hud: Hud }, config: { video: { antialias: true } } });
Object.assign(window, { game }); // To try things in the console.
await game.start();

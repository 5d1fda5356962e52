import { createGame, type Playlist, State } from "guff";
import { BoxGeometry, Color, HemisphereLight, Mesh, MeshStandardMaterial } from "three";

const BARS = 48;

class Jukebox extends State {
  playlist!: Playlist;
  analyser?: AnalyserNode;
  title?: HTMLElement;
  levels = new Uint8Array(BARS);
  bars = Array.from({ length: BARS }, (_, index) => {
    const material = new MeshStandardMaterial({ color: new Color().setHSL(index / BARS, 0.75, 0.55) });
    const bar = new Mesh(new BoxGeometry(0.25, 1, 0.25).translate(0, 0.5, 0), material);
    return bar.rotateY((2 * Math.PI * index) / BARS).translateZ(-3);
  });

  override async onLoad() {
    this.playlist = await this.assets.playlist(["music/one.wav", "music/two.wav"], { crossfade: 3 });
    this.playlist.play();

    const { output } = this.game.audio;
    this.analyser = output?.context.createAnalyser();
    if (this.analyser) output?.connect(Object.assign(this.analyser, { fftSize: 1024, maxDecibels: -20 }));

    this.scene.background = new Color("#10141c");
    this.scene.add(...this.bars, new HemisphereLight("white", "#223", 3).translateX(1));
    this.camera.position.set(0, 3.5, 5.5);
    this.camera.lookAt(0, 0.4, 0);
  }

  override ui(root: HTMLElement) {
    root.innerHTML = `<div class="panel"><output></output><button>Next</button></div>`;
    root.querySelector("button")?.addEventListener("click", () => this.playlist.next());
    this.title = root.querySelector("output") ?? undefined;
  }

  override onUpdate() {
    this.analyser?.getByteFrequencyData(this.levels);
    for (const [index, bar] of this.bars.entries()) bar.scale.y = 0.25 + 2.5 * (this.levels[index] / 255) ** 2;
    if (this.title) this.title.textContent = this.game.audio.locked ? "Click to listen" : `${this.playlist.current}`;
  }
}

const game = await createGame({ files: ["../files/"], states: { jukebox: Jukebox } });
Object.assign(window, { game }); // To try things in the console.
await game.start();

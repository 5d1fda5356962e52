import { CanvasTexture, Sprite, SpriteMaterial, SRGBColorSpace } from "three";

const WIDTH = 512;
const HEIGHT = 64;
const MARGIN = 16;
/** Its height as a part of its distance, so that it reads as well from afar. */
const APPARENT_HEIGHT = 0.08;

/** A name that faces the camera, and that walls hide. */
export class NameTag extends Sprite {
  readonly #pen: CanvasRenderingContext2D;
  readonly #texture: CanvasTexture;
  #text = "";

  constructor() {
    const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
    const map = new CanvasTexture(canvas);
    map.colorSpace = SRGBColorSpace;
    super(new SpriteMaterial({ map, sizeAttenuation: false, depthWrite: false }));
    this.#pen = canvas.getContext("2d")!;
    this.#texture = map;
    this.center.set(0.5, 0);
    this.scale.set((APPARENT_HEIGHT * WIDTH) / HEIGHT, APPARENT_HEIGHT, 1);
  }

  show(text: string): void {
    if (text === this.#text) return;
    this.#text = text;
    const pen = this.#pen;
    pen.clearRect(0, 0, WIDTH, HEIGHT);
    pen.font = "600 44px system-ui, sans-serif";
    pen.textAlign = "center";
    pen.textBaseline = "middle";
    pen.lineJoin = "round";
    pen.lineWidth = 8;
    pen.fillStyle = "white";
    pen.strokeText(text, WIDTH / 2, HEIGHT / 2, WIDTH - MARGIN);
    pen.fillText(text, WIDTH / 2, HEIGHT / 2, WIDTH - MARGIN);
    this.#texture.needsUpdate = true;
  }
}

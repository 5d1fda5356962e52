import { Group, type Object3D, OrthographicCamera, Scene, Vector2, type WebGLRenderer } from "three";
import { checkChoice, checkNumber, checkOptions } from "../../core/checks.js";
import { type Anchor, ANCHORS } from "./anchors.js";

const DEPTH = 1000;

/** A scene in CSS pixels that is drawn over every other. Its origin is the top left corner, and Y is up. */
export class Overlay extends Scene {
  readonly #camera = new OrthographicCamera(0, 1, 0, -1, -DEPTH, DEPTH);
  readonly #size = new Vector2();
  readonly #pins = new Map<Anchor, Group>();

  /** Adds an object at a corner, an edge or the centre, where it stays as the canvas resizes. Returns the object. */
  place<T extends Object3D>(object: T, where: Anchor, options: { margin?: number } = {}): T {
    checkOptions(options, ["margin"], "place");
    checkChoice(where, Object.keys(ANCHORS), "A place on the overlay");
    const margin = checkNumber(options.margin ?? 16, '"margin"');
    const pin = this.#pins.get(where) ?? new Group();
    this.#pins.set(where, pin);
    if (pin.parent !== this) this.add(pin.clear());

    const { across, down } = ANCHORS[where];
    object.position.set(margin * (1 - 2 * across), margin * (2 * down - 1), object.position.z);
    // Asked by shape, so that a game without text does not download the class.
    if ("isText" in object) Object.assign(object, { anchor: where });
    pin.add(object);
    return object;
  }

  draw(renderer: WebGLRenderer): void {
    // The viewport is whole pixels. Following it keeps one unit exactly one CSS pixel at fractional ratios.
    const ratio = renderer.getPixelRatio();
    const { x: width, y: height } = renderer.getSize(this.#size).multiplyScalar(ratio).round().divideScalar(ratio);
    for (const [where, pin] of this.#pins) {
      pin.position.set(ANCHORS[where].across * width, -ANCHORS[where].down * height, 0);
    }
    this.#camera.right = width;
    this.#camera.bottom = -height;
    this.#camera.updateProjectionMatrix();
    renderer.clearDepth();
    renderer.render(this, this.#camera);
  }
}

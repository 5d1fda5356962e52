import { OrthographicCamera, Scene, Vector2, type WebGLRenderer } from "three";

const DEPTH = 1000;

/** A scene in CSS pixels that is drawn over every other. Its origin is the top left corner, and Y is up. */
export class Overlay extends Scene {
  readonly #camera = new OrthographicCamera(0, 1, 0, -1, -DEPTH, DEPTH);
  readonly #size = new Vector2();

  draw(renderer: WebGLRenderer): void {
    const { x: width, y: height } = renderer.getSize(this.#size);
    this.#camera.right = width;
    this.#camera.bottom = -height;
    this.#camera.updateProjectionMatrix();
    renderer.clearDepth();
    renderer.render(this, this.#camera);
  }
}

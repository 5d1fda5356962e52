import { Box3, BufferAttribute, BufferGeometry, DynamicDrawUsage, Sphere, Vector3 } from "three";

/** A flat geometry that is written again and again into the same buffers. They are replaced only to grow. */
export class Vertices {
  readonly geometry = new BufferGeometry();

  readonly #least: number;
  readonly #bounds = new Box3();
  readonly #sphere = new Sphere();
  readonly #point = new Vector3();
  #positions = dynamicAttribute(0, 3);
  #uvs = dynamicAttribute(0, 2);
  #count = 0;

  /** `least` is the room it starts with. */
  constructor(least: number) {
    this.#least = least;
    this.write(0, () => {});
  }

  /** Replaces the contents with the `count` vertices that `fill` adds. */
  write(count: number, fill: () => void): void {
    if (count >= this.#positions.count) this.#grow(Math.max(count * 2, this.#least));
    this.#count = 0;
    this.#bounds.makeEmpty();
    fill();
    for (const attribute of [this.#positions, this.#uvs]) {
      attribute.clearUpdateRanges();
      attribute.addUpdateRange(0, count * attribute.itemSize);
      attribute.needsUpdate = count > 0;
    }
    this.geometry.setDrawRange(0, count);
    this.geometry.boundingBox = this.#bounds;
    this.geometry.boundingSphere = this.#bounds.getBoundingSphere(this.#sphere);
  }

  add(x: number, y: number, u = 0, v = 0): void {
    this.#positions.setXY(this.#count, x, y);
    this.#uvs.setXY(this.#count++, u, v);
    this.#bounds.expandByPoint(this.#point.set(x, y, 0));
  }

  #grow(capacity: number): void {
    // three.js frees only the buffers that a geometry has when it is disposed.
    this.geometry.dispose();
    this.#positions = dynamicAttribute(capacity, 3);
    this.#uvs = dynamicAttribute(capacity, 2);
    this.geometry.setAttribute("position", this.#positions).setAttribute("uv", this.#uvs);
  }
}

function dynamicAttribute(capacity: number, itemSize: number): BufferAttribute {
  return new BufferAttribute(new Float32Array(capacity * itemSize), itemSize).setUsage(DynamicDrawUsage);
}

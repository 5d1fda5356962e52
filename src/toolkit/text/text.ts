import { type LineBasicMaterial, type MeshBasicMaterial, Object3D } from "three";
import "../../core/dispose-symbol.js";
import { GuffError } from "../../core/errors.js";
import type { Anchor } from "./anchors.js";
import type { Drawing } from "./drawing.js";
import { type Layout, layOut, type TextSize } from "./layout.js";
import { restyle, type Style, type TextOptions } from "./style.js";
import type { Typesetter } from "./typesetter.js";

/** A piece of text for a scene or an overlay, made by `font.text`. It lies in its XY plane and faces +Z. */
export class Text extends Object3D {
  readonly isText = true;

  readonly #typesetter: Typesetter;
  /** The texts of its font that are not yet disposed. */
  readonly #living: Set<Text>;
  #content: string;
  #style: Style;
  #layout: Layout;
  #drawing: Drawing;

  /** @internal */
  constructor(parts: { typesetter: Typesetter; living: Set<Text>; content: string; options: TextOptions }) {
    super();
    this.#typesetter = parts.typesetter;
    this.#living = parts.living;
    this.#content = parts.content;
    this.#style = restyle(parts.options);
    this.#layout = layOut(this.#typesetter.face, this.#content, this.#style);
    this.#drawing = this.#typesetter.drawing(this.#style.mode);
    this.add(this.#drawing.object);
    this.#paint();
    this.#drawing.show(this.#layout.glyphs, this.#style);
    this.#living.add(this);
  }

  /** What it says. Setting it every frame is cheap. */
  get text(): string {
    return this.#content;
  }

  set text(content: string) {
    if (content !== this.#content) this.#change(content, this.#style);
  }

  /** The point of its box that lies at its position. */
  get anchor(): Anchor {
    return this.#style.anchor;
  }

  set anchor(anchor: Anchor) {
    this.set({ anchor });
  }

  /** Its material in the present mode, for `depthTest`, `fog` or `blending`. */
  get material(): MeshBasicMaterial | LineBasicMaterial {
    return this.#drawing.object.material;
  }

  /** Changes the options given, and keeps the others. */
  set(options: TextOptions): this {
    this.#change(this.#content, restyle(options, this.#style));
    this.#paint();
    return this;
  }

  /** The box it takes, before any `scale`. */
  measure(): TextSize {
    return this.#layout.size;
  }

  override updateMatrixWorld(force?: boolean): void {
    super.updateMatrixWorld(force);
    this.#prepare();
  }

  override updateWorldMatrix(...args: Parameters<Object3D["updateWorldMatrix"]>): boolean {
    const changed = super.updateWorldMatrix(...args);
    this.#prepare();
    return changed;
  }

  override clone(recursive = true): this {
    this.#checkLiving();
    const parts = { typesetter: this.#typesetter, living: this.#living, content: this.#content, options: this.#style };
    const clone = new Text(parts).copy(this, false);
    for (const child of this.children) if (recursive && child !== this.#drawing.object) clone.add(child.clone());
    return clone as this;
  }

  /** Takes it out of its scene and frees it. Its font does the same for every text that is left. */
  override dispose(): void {
    if (!this.#living.delete(this)) return;
    this.removeFromParent();
    this.#dropDrawing();
    // Older releases of three.js have no such method.
    super.dispose?.();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  #change(content: string, style: Style): void {
    this.#checkLiving();
    this.#layout = layOut(this.#typesetter.face, content, style);
    if (style.mode !== this.#style.mode) {
      this.#dropDrawing();
      this.#drawing = this.#typesetter.drawing(style.mode);
      this.add(this.#drawing.object);
    }
    this.#content = content;
    this.#style = style;
    this.#drawing.show(this.#layout.glyphs, style);
  }

  #paint(): void {
    const { material } = this;
    material.color.set(this.#style.color);
    material.opacity = this.#style.opacity;
    // Every mode blends, so that all are sorted alike against the panels behind them.
    material.transparent = true;
    material.toneMapped = false;
  }

  #prepare(): void {
    const { object } = this.#drawing;
    object.renderOrder = this.renderOrder;
    object.layers.mask = this.layers.mask;
    this.#drawing.prepare?.(this);
  }

  #dropDrawing(): void {
    this.remove(this.#drawing.object);
    this.#drawing.dispose();
  }

  #checkLiving(): void {
    if (!this.#living.has(this)) throw new GuffError("disposed", "This text, or its font, is disposed.");
  }
}

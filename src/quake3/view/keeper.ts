import type { Texture } from "three";
import { Hasher } from "../../core/hasher.js";
import { Scope } from "../../core/scope.js";
import { SWAPS_LEVELS } from "../../level/open-level.js";
import type { Files } from "../../toolkit/files/types.js";
import type { DecodedImage } from "../../toolkit/graphics/images.js";

const keepers = new WeakMap<Files, Keeper>();

/** Undefined in a shipped game, which would only hold its images twice. */
export function keeperOf(files: Files): Keeper | undefined {
  if (!(SWAPS_LEVELS in globalThis)) return undefined;
  if (!keepers.has(files)) keepers.set(files, new Keeper());
  return keepers.get(files);
}

/** Gives the texture that `create` makes of some images, in the way that `recipe` spells out, and owns it. */
export type TextureSource = <Made extends Texture>(
  images: readonly DecodedImage[],
  recipe: string,
  create: () => Made,
) => Made;

export function textureSource(keeper: Keeper | undefined, scope: Scope): TextureSource {
  return (images, recipe, create) => {
    if (!keeper) return scope.own(create());
    const key = `texture ${recipe} ${images.map((image) => keeper.nameOf(image)).join()}`;
    return keeper.keep(key, scope, create, (texture) => texture.dispose());
  };
}

/** Hands images, textures and programs from a level's view to the view that replaces it, which loads while it lives. */
export class Keeper {
  readonly #kept = new Map<string, { value: unknown; users: number; release: () => void }>();
  readonly #names = new WeakMap<DecodedImage, string>();

  get isEmpty(): boolean {
    return this.#kept.size === 0;
  }

  /** The value with this key, which is created if no view has it. It is released when the last user's scope ends. */
  keep<Value>(key: string, user: Scope, create: () => Value, release?: (value: Value) => void): Value {
    let entry = this.#kept.get(key);
    if (!entry) {
      const value = create();
      entry = { value, users: 0, release: () => release?.(value) };
      this.#kept.set(key, entry);
    }
    const held = entry;
    held.users++;
    user.defer(() => {
      if (--held.users > 0) return;
      this.#kept.delete(key);
      held.release();
    });
    return held.value as Value;
  }

  /** A part for a key, which differs with an image's pixels. */
  nameOf(image: DecodedImage): string {
    const name = this.#names.get(image) ?? `${image.width}x${image.height}:${hashOf(image.pixels)}`;
    this.#names.set(image, name);
    return name;
  }

  /** A scope that ends two frames after another, when the next view has drawn and so holds the same programs. */
  outlasting(scope: Scope): Scope {
    const later = new Scope();
    scope.defer(() => void requestAnimationFrame(() => requestAnimationFrame(() => later.dispose())));
    return later;
  }
}

export function hashOf(bytes: Uint8Array): string {
  const hasher = new Hasher();
  const words = new Int32Array(Math.ceil(bytes.length / 4));
  new Uint8Array(words.buffer).set(bytes);
  for (let at = 0; at < words.length; at++) hasher.word(words[at]);
  return hasher.digest();
}

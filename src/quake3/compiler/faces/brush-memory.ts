import { Recall } from "../recall.js";
import type { SourceBrush } from "../source.js";
import { type ModelContext, type Piece, piecesOf } from "./brush-pieces.js";
import type { Traits } from "./traits.js";

/** Keeps the visible pieces of each of the world's brushes, for as long as it, its neighbours and the tree around it stay. */
export class BrushMemory {
  /** Their leaves are places in the list of the leaves around the brush, since any edit may renumber the tree's. */
  readonly pieces = new Recall<Piece[]>();
  /** For each brush, an object that stays the same while its shape and materials do. */
  readonly #tokens = new Recall<object>();

  piecesOfAll(brushes: readonly SourceBrush[], context: ModelContext): Piece[][] {
    this.pieces.begin();
    this.#tokens.begin();
    const looks = context.materials.map(lookOf);
    const tokens = brushes.map((brush) => this.#tokenOf(brush, looks));
    return brushes.map((brush, index) => this.#piecesOf(brush, index, tokens, context));
  }

  #tokenOf({ sides, contents, detail }: SourceBrush, looks: readonly string[]): object {
    const inputs: unknown[] = [contents, detail];
    for (const { polygon, material } of sides) inputs.push(polygon, looks[material]);
    return this.#tokens.get(sides[0].polygon, inputs, () => ({}));
  }

  #piecesOf(brush: SourceBrush, index: number, tokens: readonly object[], context: ModelContext): Piece[] {
    const { visible, leaves, fogs } = context;
    const inputs: unknown[] = [];
    for (const other of visible.near(brush))
      inputs.push(tokens[other], Math.sign(other - index), fogs?.numberOf(other));
    const around = leaves?.describeAround(brush, inputs) ?? [];
    const kept = this.pieces.get(tokens[index], inputs, () => {
      const places = new Map(around.map((leaf, place) => [leaf, place]));
      return renumber(piecesOf(brush, index, context), (leaf) => places.get(leaf)!);
    });
    return renumber(kept, (place) => around[place]);
  }
}

/** What tells a material from the others, and all that it asks of the shape of pieces. Its index may change with any edit. */
function lookOf(material: Traits): string {
  return JSON.stringify({ ...material, script: undefined });
}

function renumber(pieces: readonly Piece[], numberOf: (leaf: number) => number): Piece[] {
  return pieces.map(({ side, polygon, fog, leaves }) => ({ side, polygon, fog, leaves: leaves.map(numberOf) }));
}

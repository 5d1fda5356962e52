import { partsOf } from "../../src/game/worlds.js";
import { Decoder } from "../../src/net/replication/decoder.js";
import { Baseline, Encoder } from "../../src/net/replication/encoder.js";
import { Replica } from "../../src/world/replica.js";

/** Replicas of a world, with nothing between them and its encoder. */
export function mirrorsOf(source, entities = []) {
  const encoder = new Encoder(source);
  const mirrors = [];
  return {
    encoder,
    add(player = source.addPlayer()) {
      const replica = new Replica({ ...source.prepared, parts: partsOf({ entities }) });
      const [baseline, decoder] = [new Baseline(player), new Decoder(replica)];
      const mirror = { player, replica, world: replica.world, baseline, decoder, bytes: new Uint8Array() };
      mirrors.push(mirror);
      return mirror;
    },
    /** Sends one snapshot to all, or to some. */
    send(to = mirrors) {
      encoder.capture();
      for (const mirror of to) {
        mirror.bytes = encoder.encode(mirror.baseline);
        mirror.decoder.apply(mirror.decoder.read(mirror.bytes));
      }
    },
  };
}

/** Lets each half of a level, parted at x = 0, see only itself. */
export function partLevel({ bsp }) {
  for (const leaf of bsp.leaves) leaf.cluster = leaf.min[0] + leaf.max[0] < 0 ? 0 : 1;
  bsp.visibility = { clusterCount: 2, rowBytes: 1, rows: Uint8Array.of(0b01, 0b10) };
}

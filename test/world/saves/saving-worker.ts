import { SaveSlot } from "../../../src/world/saves/save-slot.js";

const slot = new SaveSlot("killed");
for (let version = 1; ; version++) {
  const writing = slot.write(new Uint8Array(2_000_000).fill(version));
  postMessage(version);
  await writing;
}

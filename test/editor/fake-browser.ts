import { BrowserStorage } from "../../src/editor/browser-storage.js";

function storageOver(kept) {
  return {
    getItem: (key) => kept.get(key) ?? null,
    setItem: (key, value) => void kept.set(key, value),
    removeItem: (key) => void kept.delete(key),
    key: (index) => [...kept.keys()][index],
    get length() {
      return kept.size;
    },
  };
}

/** The storage and the locks of one browser. A lock that is held is refused at once, with no wait. */
export function fakeBrowser() {
  const kept = new Map();
  const shared = storageOver(kept);
  const held = new Set();
  const locks = {
    async request(name, _options, hold) {
      await Promise.resolve();
      if (held.has(name)) return hold(null);
      held.add(name);
      await hold({ name });
      held.delete(name);
    },
    query: async () => ({ held: Array.from(held, (name) => ({ name })) }),
  };
  return { kept, shared, newTab: () => new BrowserStorage({ shared, tab: storageOver(new Map()), locks }) };
}

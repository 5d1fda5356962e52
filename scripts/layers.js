// Which folder of src/ may import which. The linter's import rules are made from this table, by lint-rules.js.

const BELOW_WORLD = ["core", "components", "persistence", "toolkit", "level"];
const BELOW_GAME = [...BELOW_WORLD, "app", "world", "quake3", "gltf-level", "stock"];
const BELOW_TOOLS = [...BELOW_GAME, "game", "net"];
/** What games are made of. It imports only what an outside package could. */
const GAME_PART = {
  imports: ["world"],
  never: { "(^|/)world/([^p]|p[^u])": "Import world/public.js, as an outside package imports guff." },
};

/**
 * A later row replaces an earlier one for the files of its folder.
 *
 * - `imports`: other folders of src/.
 * - `public`: it imports Guff as an outside package would, by the entry points' names.
 * - `node`: it may import Node's modules.
 * - `headless`: it uses nothing of the DOM.
 * - `noThree`: it uses no three.js.
 * - `never`: further patterns that it may not import, each with the reason.
 */
export const LAYERS = {
  core: { imports: [], headless: true, noThree: true },
  app: { imports: ["core"], headless: true, noThree: true },
  components: { imports: ["core"], headless: true, noThree: true },
  persistence: { imports: ["core", "components"], headless: true, noThree: true },
  toolkit: { imports: ["core"] },
  "toolkit/files": { imports: ["core"], headless: true, noThree: true },
  level: { imports: ["core", "toolkit"], headless: true },
  quake3: { imports: ["core", "toolkit", "level"] },
  "quake3/formats": quake3Simulation({ noThree: true }),
  "quake3/collision": quake3Simulation({ noThree: true }),
  "quake3/level": quake3Simulation(),
  "quake3/compiler": quake3Simulation(),
  "gltf-level": { imports: ["core", "toolkit", "level"], headless: true },
  world: { imports: BELOW_WORLD },
  stock: GAME_PART,
  effects: GAME_PART,
  physics: GAME_PART,
  navigation: GAME_PART,
  "navigation/worker": { imports: ["level"], public: true },
  // It downloads `env_effect` for a level whose wiring file has one.
  game: { imports: [...BELOW_GAME, "effects"] },
  menus: { imports: [...BELOW_GAME, "game"] },
  net: { imports: [...BELOW_WORLD, "world", "game"] },
  "net/server": { imports: [...BELOW_TOOLS, "node"], node: true },
  node: { imports: BELOW_TOOLS, node: true },
  editor: { imports: BELOW_TOOLS },
  "editor/server": { imports: [...BELOW_TOOLS, "node"], node: true },
  vite: { imports: [...BELOW_TOOLS, "node", "editor"], node: true },
  cli: { imports: [...BELOW_TOOLS, "node", "editor", "navigation"], node: true },
  pages: { imports: [], public: true },
  "pages/player": { imports: ["node", "level"], public: true },
  "pages/shot": { imports: [...BELOW_TOOLS, "node"], public: true },
};

function quake3Simulation(more) {
  const never = { "(^|/)view/": "Only view/ draws; the simulation never imports it." };
  return { imports: ["core", "toolkit", "level"], headless: true, never, ...more };
}

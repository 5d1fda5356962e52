// What a mapper waits for: from the write of a map of 500 brushes to the first frame of the new level in Chromium.
// Usage: npm run bench:swap -- [--check] [--draft] [--beside FOLDER]. With --draft, no full light follows a save.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { chromium } from "playwright";
import { Scope } from "../../src/core/scope.js";
import { quickChromium } from "../../test/support/chromium.js";
import { roomsMap } from "./rooms.js";

const SAVES = 12;
const WARM_SAVES = 7;
/** Between saves, long enough for the full build to be running. */
const PAUSE_MILLISECONDS = 1000;
/** A mapper's first edit takes at least this long. */
const FIRST_PAUSE_MILLISECONDS = 5000;
const TARGET = { warm: 0.3, first: 1 };
/** The brushes take turns with these, from the template. */
const TEXTURES = ["brick", "hedge", "marble", "paving", "slate", "trim"];

const { values: flags } = parseArgs({
  options: { check: { type: "boolean" }, draft: { type: "boolean" }, beside: { type: "string" } },
});

const FILES = {
  "package.json": '{ "type": "module" }',
  "index.html": '<script type="module" src="/main.js"></script>',
  "vite.config.js": `import { guff } from "guff/vite";\nexport default { plugins: [guff({ draft: ${flags.draft ?? false} })] };`,
  "main.js": `
    import { createGame, State } from "guff";
    class Play extends State {
      async onLoad() {
        this.world = await this.loadWorld("maps/rooms.bsp");
      }
      onRender() {
        const gl = this.game.screen.renderer.getContext();
        const { message } = this.world.level.entities[0];
        // Once this frame's calls are made, reading a pixel waits for them to be drawn.
        this.shown ??= Promise.resolve().then(() => {
          gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
          console.log("shown " + message + " " + Date.now());
        });
      }
    }
    await (await createGame({ files: ["assets/"], states: { play: Play } })).start();`,
};

/** Each save moves a crate, as an edit would. */
function mapAt(save: number): string {
  let sides = 0;
  return roomsMap(500, save)
    .replace('"worldspawn"', `"worldspawn"\n"message" "${save}"`)
    .replaceAll("test/wall", () => `garden/${TEXTURES[Math.floor(sides++ / 6) % TEXTURES.length]}`);
}

/** A game with that checkout as its Guff. */
function install(checkout: string, game: string): void {
  const modules = join(game, "node_modules");
  mkdirSync(join(game, "assets/maps"), { recursive: true });
  for (const [path, text] of Object.entries(FILES)) writeFileSync(join(game, path), text);
  cpSync(join(checkout, "template/assets/textures"), join(game, "assets/textures"), { recursive: true });
  for (const name of ["package.json", "dist", "vendor"]) {
    cpSync(join(checkout, name), join(modules, "guff", name), { recursive: true });
  }
  for (const name of readdirSync(join(checkout, "node_modules"))) {
    if (!name.startsWith(".")) symlinkSync(join(checkout, "node_modules", name), join(modules, name), "junction");
  }
}

async function measure(checkout: string): Promise<{ first: number; warm: number }> {
  using scope = new Scope();
  const game = mkdtempSync(join(tmpdir(), "guff-bench-"));
  scope.defer(() => rmSync(game, { recursive: true }));
  install(checkout, game);
  const map = join(game, "assets/maps/rooms.map");
  writeFileSync(map, mapAt(0));

  const vite = [join(game, "node_modules/vite/bin/vite.js"), "--host", "127.0.0.1", "--port", "0"];
  const server = spawn(process.execPath, vite, {
    cwd: game,
    env: { ...process.env, NO_COLOR: "1" },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const browser = await chromium.launch(quickChromium());
  try {
    // The picture is small, since without a GPU the old level's frames would take the compiler's cores.
    const page = await browser.newPage({ viewport: { width: 160, height: 90 } });
    async function shownAt(save: number): Promise<number> {
      const isNews = (message: { text(): string }) => message.text().startsWith(`shown ${save} `);
      const news = await page.waitForEvent("console", { predicate: isNews, timeout: 600_000 });
      return Number(news.text().split(" ")[2]);
    }
    const url = await printedUrl(server.stdout);
    server.stdout.resume();
    await Promise.all([shownAt(0), page.goto(url)]);
    const seconds: number[] = [];
    for (let save = 1; save <= SAVES; save++) {
      await sleep(save === 1 ? FIRST_PAUSE_MILLISECONDS : PAUSE_MILLISECONDS);
      const [shown, text] = [shownAt(save), mapAt(save)];
      const writtenAt = Date.now();
      writeFileSync(map, text);
      seconds.push(((await shown) - writtenAt) / 1000);
    }
    console.log(`${checkout}: ${seconds.map((each) => each.toFixed(2)).join(" ")} s`);
    return { first: seconds[0], warm: seconds.slice(-WARM_SAVES).toSorted((a, b) => a - b)[WARM_SAVES >> 1] };
  } finally {
    server.kill();
    await Promise.all([once(server, "exit"), browser.close()]);
  }
}

async function printedUrl(output: NodeJS.ReadableStream): Promise<string> {
  for await (const line of createInterface(output)) {
    const url = /http:\S+/.exec(line)?.[0];
    if (url) return url;
  }
  throw new Error("Vite did not start.");
}

const own = await measure(fileURLToPath(new URL("../..", import.meta.url)));
const other = flags.beside === undefined ? undefined : await measure(resolve(flags.beside));
for (const kind of ["first", "warm"] as const) {
  const isMet = own[kind] <= TARGET[kind];
  const beside = other ? `; beside it, ${other[kind].toFixed(2)} s` : "";
  console.log(
    `${isMet ? "met   " : "MISSED"} ${kind} save: ${own[kind].toFixed(2)} s, target ${TARGET[kind]} s${beside}`,
  );
  if (!isMet && flags.check) process.exitCode = 1;
}

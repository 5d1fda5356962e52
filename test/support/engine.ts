import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

const GAME = "/usr/games/openarena";

/** Only against a hang, as when the game refuses a map and falls back to its menu. */
const PATIENCE_MS = 240_000;

const SETTINGS = {
  net_enabled: 0,
  sv_pure: 0,
  bot_enable: 0,
  s_initsound: 0,
  com_introplayed: 1,
  r_fullscreen: 0,
  r_mode: 3,
  r_picmip: 0,
  cg_draw2D: 0,
  cg_drawGun: 0,
  con_notifytime: -1,
};

/** Plays a map in Debian's OpenArena, without a screen or a network. Gives its log, and a TGA of the view from a spawn. */
export async function shootInEngine(options: { map: string; files: Record<string, Uint8Array | string> }) {
  if (!existsSync(GAME)) throw new Error(`${GAME} is missing. Install Debian's openarena, xvfb and xauth.`);
  const home = await mkdtemp(join(tmpdir(), "guff-engine-"));
  try {
    // The action runs once the level is up, and its waits count frames, so a slow machine sees the same picture.
    const script = `set activeAction "wait 60; screenshot view; wait 6; quit"\ndevmap ${options.map}\n`;
    for (const [path, content] of Object.entries({ ...options.files, "shoot.cfg": script })) {
      await mkdir(dirname(join(home, "baseoa", path)), { recursive: true });
      await writeFile(join(home, "baseoa", path), content);
    }
    const log = await runGame(home);
    const picture = join(home, "baseoa/screenshots/view.tga");
    if (!existsSync(picture)) throw new Error(`OpenArena drew nothing. Its log ends:\n${log.slice(-2000)}`);
    return { log, picture: await readFile(picture) };
  } finally {
    await rm(home, { recursive: true, force: true });
  }
}

async function runGame(home: string): Promise<string> {
  const settings = Object.entries({ ...SETTINGS, fs_homepath: home }).flatMap(([name, value]) => [
    "+set",
    name,
    `${value}`,
  ]);
  const game = spawn("xvfb-run", ["--auto-servernum", GAME, ...settings, "+exec", "shoot.cfg"], {
    env: { ...process.env, HOME: home, SDL_VIDEODRIVER: "x11" },
    stdio: ["ignore", "pipe", "pipe"],
    // A process group of its own, so that the X server can be ended with it.
    detached: true,
  });
  let log = "";
  for (const stream of [game.stdout, game.stderr]) stream.on("data", (text) => (log += text));
  const timer = setTimeout(() => game.pid && process.kill(-game.pid, "SIGKILL"), PATIENCE_MS);
  try {
    await once(game, "close");
  } finally {
    clearTimeout(timer);
  }
  return log;
}

import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { chromium, type Browser, type Page } from "playwright";
import { createServer, type Plugin } from "vite";
import { chromiumOptions } from "../../src/node/chromium.js";
import { openArenaFolder } from "./real-data.js";

/** A page of this checkout, served from source with OpenArena's archives as its session. */
export interface SourcePage {
  page: Page;
  /** What the page threw, and what it or WebGL logged as an error. */
  problems: string[];
  /** Opens one more page, in a process of its own. It shares `problems`. */
  openAnother(path: string): Promise<Page>;
  close(): Promise<void>;
}

export interface SourcePageOptions {
  /** Folders outside this checkout that pages may import from. They are given this checkout's three.js. */
  otherFolders?: string[];
  /** Has the browser and the driver keep no compiled program, as on a player's first visit. */
  coldPrograms?: boolean;
  /** The milliseconds that a page may take to load. Default: Playwright's. */
  timeout?: number;
}

export async function openSourcePage(path: string, options: SourcePageOptions = {}): Promise<SourcePage> {
  const root = fileURLToPath(new URL("../..", import.meta.url));
  const folder = openArenaFolder();
  const archives = readdirSync(folder).filter((name) => name.endsWith(".pk3"));
  const server = await createServer({
    configFile: false,
    root,
    resolve: { dedupe: ["three"] },
    publicDir: folder,
    logLevel: "error",
    optimizeDeps: { noDiscovery: true },
    plugins: [session(archives.sort().map((name) => `/${name}`))],
    server: {
      host: "127.0.0.1",
      hmr: false,
      watch: null,
      fs: { allow: [root, ...(options.otherFolders ?? [])] },
      // Isolation gives the page a clock that is fine enough to time one frame.
      headers: { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" },
    },
  });
  let browser: Browser | undefined;
  const close = async (): Promise<void> => {
    await browser?.close();
    await server.close();
  };
  try {
    await server.listen();
    browser = await launchWithWebGl(options);
    const problems: string[] = [];
    const openAnother = async (address: string): Promise<Page> => {
      const page = await browser!.newPage();
      page.on("pageerror", (error) => problems.push(error.message));
      page.on("console", (message) => {
        if (message.type() === "error" || /INVALID_|THREE\./.test(message.text())) problems.push(message.text());
      });
      await page.goto(new URL(address, server.resolvedUrls?.local[0]).href, { timeout: options.timeout });
      return page;
    };
    return { page: await openAnother(path), problems, openAnother, close };
  } catch (error) {
    await close();
    throw error;
  }
}

function session(sources: string[]): Plugin {
  return {
    name: "session",
    configureServer({ middlewares }) {
      middlewares.use("/session.json", (_request, response) => response.end(JSON.stringify({ sources })));
    },
  };
}

/** Mesa where it works, since it is the faster; else SwiftShader. */
async function launchWithWebGl({ coldPrograms }: SourcePageOptions): Promise<Browser> {
  const launch = (gl: "mesa" | "swiftshader"): Promise<Browser> => {
    const { executablePath, args } = chromiumOptions(gl);
    if (!coldPrograms) return chromium.launch({ executablePath, args });
    const env = { ...process.env, MESA_SHADER_CACHE_DISABLE: "true", __GL_SHADER_DISK_CACHE: "0" };
    return chromium.launch({ executablePath, args: [...args, "--disable-gpu-program-cache"], env });
  };
  const browser = await launch("mesa");
  const page = await browser.newPage();
  const works = await page.evaluate(() => document.createElement("canvas").getContext("webgl2") !== null);
  await page.close();
  if (works) return browser;
  await browser.close();
  return launch("swiftshader");
}

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge"];

const INSTALL_PATHS = [
  "/Applications/Chromium.app/Contents/MacOS/Chromium",
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
  "C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe",
];

const GL_FLAGS = {
  swiftshader: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
  // About three times as fast as SwiftShader, where Mesa is installed.
  mesa: ["--use-angle=gl-egl", "--ignore-gpu-blocklist"],
};

/** The browser that `GUFF_CHROMIUM` names, or else one installed on this computer. */
export function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = COMMANDS.flatMap((command) => folders.map((folder) => join(folder, command)));
  return process.env.GUFF_CHROMIUM || [...onPath, ...INSTALL_PATHS].find((path) => existsSync(path));
}

/** Playwright's launch options for WebGL2 without a screen. With no browser found, Playwright tries its own. */
export function chromiumOptions(gl: keyof typeof GL_FLAGS = "swiftshader"): {
  executablePath?: string;
  args: string[];
} {
  return { executablePath: findChromium(), args: [...GL_FLAGS[gl], "--disable-quic"] };
}

import { existsSync } from "node:fs";
import { chromiumOptions } from "../../src/node/chromium.js";

/** `npm run setup -- --chromium` leaves this file where Chromium can draw with Mesa. */
export const MESA_WORKS = new URL("../../node_modules/.cache/guff/mesa-works", import.meta.url);

// Chromium loads its address bar's pop-ups for every window, even unseen: a second of work for each page.
const ADDRESS_BAR = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup"];

// Chromium heeds only the last --disable-features, so ours must repeat what Playwright's own turns off.
const OFF_IN_PLAYWRIGHT = [
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsUpgrades",
  "HttpsFirstBalancedModeAutoEnable",
  "LensOverlay",
  "MediaRouter",
  "PaintHolding",
  "SuppressFullscreenFromUnfocusedView",
  "ThirdPartyStoragePartitioning",
  "AvoidCorsURLLoaderRestartOnRedirect",
  "TcpPortRandomizationWin",
  "OptimizationHints",
  "NetworkTimeServiceQuerying",
  "AimEnabled",
  "PreconnectToSearch",
  "msForceBrowserSignIn",
  "msEdgeUpdateLaunchServicesPreferredVersion",
];

/** Launch options for tests: WebGL2 without a screen, for the least work. */
export function quickChromium(gl: "mesa" | "swiftshader" = existsSync(MESA_WORKS) ? "mesa" : "swiftshader") {
  const options = chromiumOptions(gl);
  // An emulated GPU is slow at putting a page's layers together. WebGL still draws on it.
  options.args.push("--disable-gpu-compositing");
  options.args.push(`--disable-features=${[...ADDRESS_BAR, ...OFF_IN_PLAYWRIGHT].join(",")}`);
  return options;
}

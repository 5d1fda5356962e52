import { readFileSync } from "node:fs";
import { basename } from "node:path";
import type { Plugin } from "vite";

const VENDORED = [
  { file: "default-font.woff", title: "Inter (OFL-1.1)", licence: "default-font.LICENSE" },
  { file: "lua.wasm", title: "Lua and wasmoon (MIT)", licence: "lua.LICENSE" },
  { file: "draco-decoder.wasm", title: "Draco (Apache-2.0)", licence: "draco-decoder.LICENSE" },
  { file: "ktx2-decoder.wasm", title: "Basis Universal (Apache-2.0)", licence: "ktx2-decoder.LICENSE" },
];

/** Adds the files of `vendor/` that a build ships to Vite's list of licences, which sees no assets and no workers. */
export function vendorLicences(): Plugin {
  return {
    name: "guff:vendor-licences",
    generateBundle: {
      order: "post",
      handler(_, bundle) {
        const { license } = this.environment.config.build;
        const list = typeof license === "object" ? bundle[license.fileName] : undefined;
        if (list?.type !== "asset" || !list.fileName.endsWith(".md") || typeof list.source !== "string") return;

        const assets = Object.values(bundle).filter((output) => output.type === "asset");
        const shipped = new Set(assets.flatMap((asset) => asset.originalFileNames.map((path) => basename(path))));
        for (const { file, title, licence } of VENDORED) {
          if (!shipped.has(file)) continue;
          const text = readFileSync(new URL(`../../vendor/${licence}`, import.meta.url), "utf8");
          list.source += `\n## ${title}\n\n${text.trim()}\n`;
        }
      },
    },
  };
}

import { probeSound } from "../../../src/toolkit/audio/formats/probe.js";
import { readConfig } from "../../../src/toolkit/config/read-config.js";
import { identifyImage, readImageSize } from "../../../src/toolkit/graphics/image-format.js";
import { decodeTga } from "../../../src/toolkit/graphics/tga.js";
import { decodeKtx2, isKtx2 } from "../../../src/toolkit/models/ktx2.js";
import { readModelTriangles } from "../../../src/toolkit/models/triangles.js";
import { Face } from "../../../src/toolkit/text/face.js";
import { triangulate } from "../../../src/toolkit/text/tessellate.js";
import { startLuaInNode } from "../../../src/node/config-host.js";
import { openFiles } from "../../../src/node/open-files.js";
import { zip } from "../../toolkit/files/archives.js";
import { png, QUARTERS, quartersBmp, quartersTga, tga } from "../../toolkit/graphics/samples.js";
import { ASE_TEXT, gltfFiles, md3Lift, OBJ_FILES, threeDsRoof } from "../../toolkit/models/samples.js";
import { mutateBytes, mutateJson, mutateText } from "../mutations.js";
import { ownFile, type Target } from "../target.js";

async function readModel(bytes: Uint8Array) {
  using files = await openFiles([gltfFiles(), OBJ_FILES, { "art/model": bytes }]);
  const { batches } = await readModelTriangles(files, "art/model");
  const image = await batches[0]?.look.image?.read().catch(() => undefined);
  if (image && isKtx2(image)) await decodeKtx2(image, "a.ktx2");
}

export const md3 = (): Target => ({ samples: [md3Lift()], mutate: mutateBytes, read: readModel });

export const threeDs = (): Target => ({
  samples: [threeDsRoof(), threeDsRoof({ smoothing: [1, 1, 2, 3], axisX: -1, pivot: [1, 2, 3] })],
  mutate: mutateBytes,
  read: readModel,
});

export const gltf = (): Target => ({ samples: [gltfFiles()["art/mover.gltf"]], mutate: mutateJson, read: readModel });

export const glb = (): Target => ({
  samples: [ownFile("station/assets/models/key.glb")],
  mutate: mutateBytes,
  read: readModel,
});

export const compressedGlb = (): Target => ({
  samples: ["draco-etc1s", "meshopt-uastc"].map((name) => ownFile(`test/fixtures/models/${name}.glb`)),
  mutate: mutateBytes,
  read: readModel,
});

export const obj = (): Target => ({ samples: [OBJ_FILES["art/sign.obj"]], mutate: mutateText, read: readModel });

export const mtl = (): Target => ({
  samples: [OBJ_FILES["art/my sign.mtl"]],
  mutate: mutateText,
  async read(bytes) {
    using files = await openFiles([OBJ_FILES, { "art/my sign.mtl": bytes }]);
    await readModelTriangles(files, "art/sign.obj");
  },
});

export const ase = (): Target => ({ samples: [ASE_TEXT], mutate: mutateText, read: readModel });

export const image = (): Target => ({
  samples: [
    quartersTga(),
    tga({ type: 10, depth: 32, data: [0x82, 1, 2, 3, 4, 0, 5, 6, 7, 8] }),
    tga({ type: 3, depth: 8, data: [1, 2, 3, 4] }),
    tga({ type: 1, depth: 8, palette: { first: 1, depth: 32, colours: QUARTERS }, data: [1, 2, 3, 4] }),
    quartersBmp(),
    png(2, 2, QUARTERS),
    ownFile("levels/textures/courtyard/lamp.jpg"),
  ],
  mutate: mutateBytes,
  read: (bytes) => (identifyImage(bytes, "a.tga") === "tga" ? decodeTga : readImageSize)(bytes, "a.tga"),
});

export const sound = (): Target => ({
  samples: [
    ...["bare.mp3", "tone.mp3", "tone.ogg", "opus.ogg"].map((name) => ownFile(`test/fixtures/audio/${name}`)),
    ownFile("station/assets/sounds/click.wav"),
  ],
  mutate: mutateBytes,
  read: (bytes) => probeSound({ size: bytes.length, read: async (at, length) => bytes.slice(at, at + length) }, "a"),
});

export const font = (): Target => ({
  samples: ["woff", "woff2"].map((kind) =>
    ownFile(`node_modules/@fontsource/inter/files/inter-latin-400-normal.${kind}`),
  ),
  mutate: mutateBytes,
  read(bytes) {
    const { glyphs } = new Face(bytes, "a.ttf").shape("Guff\t& é", { kerning: true, tabular: true } as any);
    for (const { glyph } of glyphs) triangulate(glyph.contours);
  },
});

export function pk3(): Target {
  const contents = { "top/maps/a.bsp": "level ".repeat(20), "top/scripts/é.shader": "a { }", "__MACOSX/._a": "" };
  return {
    samples: [zip(contents), zip(contents, 0), zip({ "inner.pk3": zip(contents) })],
    mutate: mutateBytes,
    async read(bytes) {
      using files = await openFiles([new File([bytes.slice()], "a.pk3")]);
      for (const path of files.list()) await files.read(path);
    },
  };
}

export const config = (): Target => ({
  samples: ["examples/config/config.lua", "station/assets/config.lua"].map(ownFile),
  mutate: mutateText,
  read: (bytes) => readConfig({ name: "config.lua", bytes, start: startLuaInNode, warn() {} }),
});

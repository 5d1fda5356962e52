import { Vector3 } from "three";
import { decodeText } from "../../../src/core/text.js";
import { loadWorld } from "../../../src/game/worlds.js";
import { openFiles } from "../../../src/node/open-files.js";
import { compileText } from "../../../src/quake3/compiler/compile-map.js";
import { readSource } from "../../../src/quake3/compiler/source/read-source.js";
import { formatEntities, parseEntities } from "../../../src/quake3/formats/entities.js";
import { readMap } from "../../../src/quake3/formats/map/read-map.js";
import { readBsp } from "../../../src/quake3/formats/read-bsp.js";
import { readShaderSpec } from "../../../src/quake3/formats/read-shader-spec.js";
import { parseShaderScripts } from "../../../src/quake3/formats/shader-script.js";
import { paintTexture, readWad } from "../../../src/quake3/formats/wad.js";
import { writeBsp } from "../../../src/quake3/formats/write-bsp.js";
import { createJob, mapText } from "../../support/compile.js";
import { room } from "../../support/levels.js";
import { box, sceneParts, terrain } from "../../support/scenes.js";
import { PALETTE, wad as wadOf } from "../../support/wad.js";
import { entities as definitions, playTo, yard } from "../../world/saves/yard.js";
import { mutateBytes, mutateJson, mutateText } from "../mutations.js";
import { ownFile, type Target } from "../target.js";

const POINTS = "( 0 0 8 ) ( 0 1 8 ) ( 1 0 8 )";
const COLUMNS = [0, 16, 32].map(
  (x) => `( ${[0, 16, 32].map((y) => `( ${x} ${y} ${x === 16 ? 24 : 8} 0.5 1 )`).join(" ")} )`,
);
const PATCH = `{\npatchDef2\n{\ntest/wall\n( 3 3 0 0 0 )\n(\n${COLUMNS.join("\n")}\n)\n}\n}\n`;
const CELL = mapText({
  world: { _ambient: "10", gridsize: "64 64 128" },
  brushes: [...room([-64, -64, 0], [64, 64, 96]), PATCH] as any,
  entities: [
    { classname: "info_player_start", origin: "-32 -32 32", angle: "90" },
    { classname: "light", origin: "0 0 64", light: "200", _color: "1 0.5 0.5" },
    { classname: "func_door", brushes: [{ min: [40, 0, 0], max: [48, 32, 64] }] },
  ],
});
const DIALECTS = mapText({
  brushes: [
    PATCH,
    `{\nbrushDef\n{\n${POINTS} ( ( 1 0 0 ) ( 0 1 0 ) ) wall 0 0 0\n}\n}\n`,
    `{\n${POINTS} wall [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1\n}\n`,
    { min: [0, 0, 0], max: [64, 32, 16] },
  ],
});

const STOCK = `{ "classname" "func_train" "model" "*1" "target" "a" "speed" "100" }
{ "classname" "path_corner" "targetname" "a" "target" "b" "origin" "0 0 64" "wait" "0.1" }
{ "classname" "path_corner" "targetname" "b" "target" "a" "origin" "0 8 64" }
{ "classname" "func_plat" "model" "*2" "height" "32" "lip" "8" }
{ "classname" "func_button" "model" "*3" "angle" "-1" "target" "relay" "health" "1" }
{ "classname" "trigger_always" "target" "relay" }
{ "classname" "target_relay" "targetname" "relay" "target" "sound" }
{ "classname" "target_speaker" "targetname" "sound" "noise" "a.wav" "wait" "1" "random" "1" }
{ "classname" "trigger_teleport" "model" "*5" "target" "b" }
{ "classname" "trigger_hurt" "model" "*4" "dmg" "5" }
{ "classname" "item_health" "origin" "0 0 25" "count" "5" "wait" "1" }
{ "classname" "info_player_start" "origin" "0 0 25" }`;

async function play(bytes: Uint8Array, extension = ".bsp", beside = {}) {
  using files = await openFiles([{ [`maps/a${extension}`]: bytes, ...beside }]);
  const world = await loadWorld(files, "a", { entities: definitions });
  const [here, far] = [new Vector3(0, 1, 0), new Vector3(-20, -3, 9)];
  world.level.traceSphere(here, far, 0.5);
  world.level.lightAt(here);
  world.level.clusterAt(here);
  playTo(world, 4);
}

async function compile(text: string) {
  using files = await openFiles([]);
  return writeBsp((await compileText(text, createJob({ files, draft: true }))).bsp);
}

export async function bsp(): Promise<Target> {
  const packedFiles = new Map([["packed/a.png", new Uint8Array(8)]]);
  const packed = writeBsp({
    ...readBsp(yard()["maps/yard.bsp"], "yard.bsp"),
    lightGrid: new Uint8Array(),
    packedFiles,
  });
  return {
    samples: [yard()["maps/yard.bsp"], await compile(CELL), packed],
    mutate: mutateBytes,
    read: (bytes) => play(bytes),
  };
}

export function gltfLevel(): Target {
  const { json, binary } = sceneParts(
    [
      { name: "Ground", geometry: terrain(20, 2), instances: { TRANSLATION: [0, 0, 0, 20, 0, 0] } },
      { name: "Pond-water", geometry: terrain(4, 1), translation: [5, 1, 0], extras: { depth: 2 } },
      box([0, 0, 2], [1, 2, 3], { name: "Rock-convcol", rotation: [0, 0.6, 0, 0.8], material: { name: "Stone" } }),
      { extras: { classname: "func_door", speed: 2 }, children: [box([0, 0, 0], [1, 2, 1], { glidesTo: [0, 1, 0] })] },
      box([-3, 0, -3], [3, 2, 3], { extras: { classname: "trigger_once", target: "Lamp" } }),
      { name: "Lamp", light: { type: "spot", color: [1, 1, 1], intensity: 9, spot: { outerConeAngle: 1 } } },
    ],
    { buffers: [{ uri: "a.bin" }], extras: { sky: [0, 0, 1], fog: 50 } },
  );
  const read = (bytes: Uint8Array) => play(bytes, ".gltf", { "maps/a.bin": binary });
  return { samples: [JSON.stringify(json)], mutate: mutateJson, read };
}

export function glbLevel(): Target {
  const samples = ["draco-etc1s", "meshopt-uastc"].map((name) => ownFile(`test/fixtures/models/${name}.glb`));
  return { samples, mutate: mutateBytes, read: (bytes) => play(bytes, ".glb") };
}

export function entities(): Target {
  const level = readBsp(yard()["maps/yard.bsp"], "yard.bsp");
  return {
    samples: [formatEntities(level.entities), `{ "classname" "worldspawn" "gravity" "800" }\n${STOCK}`],
    mutate: mutateText,
    read: (bytes) => play(writeBsp({ ...level, entities: parseEntities(decodeText(bytes), "a.bsp") })),
  };
}

export async function map(): Promise<Target> {
  const files = await openFiles([]);
  return {
    samples: [CELL, DIALECTS, ownFile("template/assets/maps/garden.map")],
    mutate: mutateText,
    read: (bytes) => readSource(readMap(decodeText(bytes), "a.map"), createJob({ files })),
  };
}

export function prefab(): Target {
  const placed = {
    classname: "misc_external_map",
    _external_map: "a.map",
    _external_map_angles: "0 30 90",
    origin: "0 0 8",
  };
  const decal = { classname: "_decal", target: "aim", brushes: [PATCH] };
  const aim = { classname: "info_null", targetname: "aim", origin: "16 16 -32" };
  return {
    samples: [mapText({ brushes: [{ min: [0, 0, -16], max: [64, 64, 0] }], entities: [placed, decal, aim] })],
    mutate: mutateText,
    async read(bytes) {
      using files = await openFiles([{ "maps/a.map": DIALECTS }]);
      readBsp(writeBsp((await compileText(decodeText(bytes), createJob({ files, draft: true }))).bsp), "a.bsp");
    },
  };
}

export function compiler(): Target {
  return { samples: [CELL], mutate: mutateText, read: async (bytes) => play(await compile(decodeText(bytes))) };
}

export function wad(): Target {
  const pictures = ["wall", "{grate"].map((name) => ({ name, width: 8, height: 8, indexAt: (x: number) => 255 - x }));
  return {
    samples: [wadOf(2, pictures), wadOf(3, pictures)],
    mutate: mutateBytes,
    read(bytes) {
      const textures = Array.from(readWad(bytes, "a.wad").textures.values(), (read) => read());
      return textures.map((texture) => paintTexture(texture, texture.palette ?? PALETTE));
    },
  };
}

export function shader(): Target {
  return {
    samples: ["levels/scripts/courtyard.shader", "station/assets/scripts/station.shader"].map(ownFile),
    mutate: mutateText,
    read: (bytes) =>
      parseShaderScripts(decodeText(bytes), "a.shader").scripts.map((each) => readShaderSpec(each, () => {})),
  };
}

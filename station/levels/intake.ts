// The first level. Two valves in series drain a flooded hall, which opens the culvert at its bottom.
import { block } from "./kit/brushes.js";
import { arch, crate, GLOW, hoop, lamp, panel, pendant, railing, rib, tank, vault } from "./kit/fittings.js";
import { ambience, door, objective, valve } from "./kit/machinery.js";
import { MapFile } from "./kit/map-file.js";
import { sheet, tube } from "./kit/patches.js";
import { band, room } from "./kit/rooms.js";
import { around, every, through } from "./kit/space.js";

const yard = room([-1024, -384], [-352, 352], [0, 144], { walls: "brick", floor: "concrete_dark", ceiling: "sky" });
const sky = room([-1024, -384], [-352, 352], [144, 576], "sky");
const porch = room([-384, -352], [-64, 64], [0, 144], { walls: "concrete", floor: "tread", ceiling: "concrete" });
const hall = room([-352, 672], [-320, 320], [0, 448], { walls: "brick", floor: "floor", ceiling: "sky" });
const pool = room([-192, 544], [-176, 176], [-160, 0], "tiles");
const sluice = room([544, 576], [-56, 56], [-160, -48], { walls: "hazard", floor: "tread", ceiling: "hazard" });
const culvert = room([576, 1152], [-80, 80], [-160, -32], { walls: "brick", floor: "concrete_dark", ceiling: "brick" });

/** The heights and places that the pipe keeps to, from the pump to the pool. */
const PIPE = { y: 272, z: 48, radius: 10 };
/** Two of a light's `style`s. */
const [PULSE, FAILING] = [2, 10];

export function intake(): MapFile {
  const keys = {
    message: "The Intake",
    music: "music/station.ogg",
    _ambient: 7,
    _color: [0.6, 0.8, 1],
    _lightmapscale: 1.25,
  } as const;
  const map = new MapFile(keys, [hall, yard, sky, porch, pool, sluice, culvert]);
  addPuzzle(map);
  addYard(map);
  addFacade(map);
  addHall(map);
  addPool(map);
  addCulvert(map);
  return map;
}

function addPuzzle(map: MapFile): void {
  map.entity("info_player_deathmatch", { origin: [-944, -32, 25], angle: 8 });
  map.entity("station_pump", { origin: [-720, PIPE.y, 0], angle: 270, target: "main_valve" });
  valve(map, {
    name: "main_valve",
    label: "main valve",
    on: [-576, PIPE.y, PIPE.z],
    facing: "south",
    wires: { target: "main_tube", opened: "find_drain.show" },
  });
  map.entity("station_tube", {
    targetname: "main_tube",
    origin: [-256, PIPE.y, 96],
    length: 16,
    target: "drain_valve",
  });
  valve(map, {
    name: "drain_valve",
    label: "drain valve",
    on: [624, 96, PIPE.z],
    facing: "west",
    wires: { target: "drain_tube" },
  });
  map.entity("station_tube", { targetname: "drain_tube", origin: [624, 0, 96], length: 4, target: "flood" });

  const [length, width] = pool.box;
  const water = block(length, width, [-160, -20], { rest: "common/nodraw_water", up: "water" });
  map.entity(
    "station_drain",
    { targetname: "flood", height: 144, speed: 28, drained: "sluice.open go_down.show alarm.off way_on.on" },
    water,
  );
  door(map, sluice.box, "door", { targetname: "sluice", wait: -1, speed: 80 });
  map.entity("trigger_changelevel", { map: "turbines" }, block([1040, 1104], [-80, 80], [-160, -32], "common/trigger"));

  objective(map, "start", [-912, -32, 96], "Open the main valve, beside the pump");
  objective(map, "find_drain", [-576, 224, 96], "Open the drain valve, at the far end of the hall");
  objective(map, "go_down", [480, 0, 32], "Go down the steps and through the culvert");

  const { y, z, radius } = PIPE;
  map.add(tube(through([-696, y, 24], [-648, y, 24], [-648, y, z], [-400, y, z]), radius, "pipe", 12));
  map.add(
    tube(
      through([-352, y, z], [-304, y, z], [-304, y, 144], [624, y, 144], [624, y, z], [624, 16, z], [624, 16, 0]),
      radius,
      "pipe",
      24,
    ),
  );
  map.add(hoop([-412, y, z], "east", radius), hoop([-346, y, z], "east", radius), hoop([624, 16, 4], "up", radius));
  for (const x of [-520, -456]) map.add(block(around(x, 8), around(y, 16), [0, z - 6], "steel"));
  for (const x of every(192, -224, 544)) map.add(block(around(x, 6), [y - 12, 304], [130, 136], "steel"));
  map.light([-576, 200, 96], 30, GLOW.warm);
}

function addYard(map: MapFile): void {
  map.add(...band(yard, [0, 32], 4, "concrete", [porch]), ...band(yard, [132, 148], 8, "concrete", [porch]));
  map.add(block([-1020, -384], [-56, 56], [0, 2], { rest: "steel", up: "tread" }));
  for (const x of every(192, -928, -544)) {
    for (const y of [-344, 344]) map.add(block(around(x, 32), around(y, 16), [0, 168], "concrete"));
  }
  map.add(...tank([-560, -232, 0], 80, 208, "paint_teal"), ...tank([-768, -256, 0], 60, 128, "rust"));
  map.add(
    tube(through([-560, -232, 240], [-560, -232, 296], [-400, -232, 296]), 16, "pipe"),
    hoop([-412, -232, 296], "east", 16),
  );
  map.add(tube(through([-768, -256, 152], [-768, -256, 192], [-624, -256, 192]), 9, "pipe"));
  map.add(tube(through([-744, PIPE.y, 24], [-800, PIPE.y, 24], [-800, PIPE.y, 0]), 12, "pipe", 20));
  map.add(panel([-648, 352, 96], "south", [96, 24], "sign_pump"));
  map.add(crate([-976, 296, 0]), crate([-920, 304, 0]), crate([-952, 300, 48]), crate([-968, -288, 0], 64));
  lamp(map, [-736, 336, 112], "south", "warm");
  map.add(panel([-1024, 0, 56], "east", [112, 112], "door", 8));
  for (const y of [-80, 80]) {
    map.add(block([-1024, -1004], around(y, 32), [0, 184], "concrete"));
    lamp(map, [-1004, y, 112], "east", "warm", 24);
  }
}

/** The hall's gable end stands inside the yard, since the walls there are sky. */
function addFacade(map: MapFile): void {
  const wall = [-408, -384] as const;
  map.add(block(wall, [-352, -64], [0, 144], "brick"), block(wall, [64, 352], [0, 144], "brick"));
  for (const [reach, bottom, top] of [
    [352, 144, 384],
    [256, 384, 440],
    [112, 440, 488],
  ]) {
    map.add(block(wall, [-reach, reach], [bottom, top], "brick"));
    map.add(block([-420, -384], [-reach, reach], [top, top + 12], "concrete"));
  }
  for (const y of [-336, -112, 112, 336]) map.add(block([-420, -408], around(y, 32), [0, 384], "concrete"));
  map.add(...arch([[-408, -352], porch.box[1], porch.box[2]], "brick"));
  map.add(panel([-408, 0, 184], "west", [160, 40], "sign_intake"), panel([-408, 0, 296], "west", [112, 112], "fan"));
  for (const y of [-224, 224]) map.add(panel([-408, y, 192], "west", [64, 128], "window", 2));
  for (const y of [-112, 112]) lamp(map, [-420, y, 112], "west", "warm", 24);
}

function addHall(map: MapFile): void {
  map.add(...band(hall, [0, 64], 3, "tiles", [porch]), ...band(hall, [64, 70], 5, "concrete", [porch]));
  map.add(...band(hall, [240, 256], 12, "concrete"));
  // The vault is open to the sky along its crown.
  map.add(sheet(through([672, 320, 256], [672, 320, 440], [672, 136, 440]), [-1024, 0, 0], "concrete"));
  map.add(sheet(through([-352, -320, 256], [-352, -320, 440], [-352, -136, 440]), [1024, 0, 0], "concrete"));
  for (const y of [-136, 136]) map.add(block(hall.box[0], around(y, 16), [424, 448], "steel"));

  for (const x of every(192, -224, 544)) {
    map.add(rib(x, [-312, 312], [256, 432], 10, 176, "paint_teal"));
    for (const y of [-310, 310]) map.add(block(around(x, 32), around(y, 20), [0, 240], "concrete"));
    lamp(map, [x, -300, 120], "north", "warm", 44);
    lamp(map, [x, 300, 104], "south", "warm", 32);
  }
  for (const x of every(192, -128, 448)) map.add(panel([x, -320, 160], "north", [64, 128], "window", 2));
  for (const x of [-32, 352]) pendant(map, [x, 0, 264], 432, 220);

  map.add(panel([672, 0, 336], "west", [112, 112], "fan"), panel([672, 0, 176], "west", [128, 32], "sign_danger"));
  map.add(panel([672, 96, 108], "west", [96, 48], "gauges", 8), panel([672, -64, 108], "west", [48, 48], "screen", 8));
  lamp(map, [672, 96, 160], "west", "red", 110, { targetname: "alarm", style: PULSE });
  map.add(
    ...tank([612, -232, 0], 44, 160, "paint_red"),
    tube(through([612, -232, 176], [612, -232, 216], [672, -232, 216]), 10, "pipe"),
  );
  map.add(crate([-312, -272, 0]), crate([-316, -220, 0], 40));
}

function addPool(map: MapFile): void {
  map.add(...band(pool, [-12, 2], 6, "concrete"));
  for (const stair of every(1, 0, 8)) {
    const west = -192 + stair * 28;
    map.add(block([west, west + 28], [-64, 64], [-160, -16 - stair * 16], { rest: "concrete_dark", up: "concrete" }));
  }
  map.add(
    ...railing([-196, -180, 0], "east", 744),
    ...railing([-196, 180, 0], "east", 744),
    ...railing([548, -180, 0], "north", 360),
  );
  map.add(...railing([-196, -180, 0], "north", 112), ...railing([-196, 68, 0], "north", 112));
  for (const x of every(192, -32, 352)) {
    lamp(map, [x, -176, -88], "north", "cool", 40);
    lamp(map, [x, 176, -88], "south", "cool", 40);
  }
  for (const y of [-104, 104]) lamp(map, [544, y, -88], "west", "green", 30, { targetname: "way_on", startOff: 1 });
  map.add(panel([544, 0, -31], "west", [96, 24], "sign_turbines", 2));
  for (const x of [160, 352]) map.add(panel([x, 0, -160], "up", [64, 64], "vent", 1));
}

function addCulvert(map: MapFile): void {
  map.add(vault(culvert.box, 64, "brick"));
  map.add(block(...culvert.box, "culvert_fog"));
  for (const x of every(128, 640, 1024)) map.add(rib(x, [-78, 78], [-160, -34], 6, 64, "rust"));
  for (const z of [-140, -120]) map.add(tube(through([576, 64, z], [1152, 64, z]), 6, "pipe"));
  lamp(map, [960, -80, -112], "north", "green", 30, { style: FAILING });
  map.add(panel([1152, 0, -116], "west", [88, 88], "door"), panel([1152, 0, -58], "west", [80, 20], "sign_turbines"));
  map.light([1096, 0, -80], 40, GLOW.warm);
  ambience(map, [960, 0, -120], "water");
}

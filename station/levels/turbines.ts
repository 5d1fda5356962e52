// The second level. A robot guards the key, and a hoist leads to the locked door on the gallery.
import { block, prism } from "./kit/brushes.js";
import { crate, dome, drum, GLOW, hoop, lamp, panel, pendant, railing, rib, tank, vault } from "./kit/fittings.js";
import { ambience, door, objective, valve } from "./kit/machinery.js";
import { MapFile } from "./kit/map-file.js";
import { tube } from "./kit/patches.js";
import { band, room } from "./kit/rooms.js";
import { around, every, through } from "./kit/space.js";

const GALLERY = 192;

const lobby = room([-864, -544], [-80, 80], [0, 144], { walls: "brick", floor: "concrete_dark", ceiling: "brick" });
const entrance = room([-544, -512], [-56, 56], [0, 112], { walls: "hazard", floor: "tread", ceiling: "hazard" });
const hall = room([-512, 640], [-384, 384], [0, 480], { walls: "brick", floor: "floor", ceiling: "sky" });
const pit = room([-336, 368], [-128, 128], [-160, 0], {
  walls: "concrete_dark",
  floor: "concrete_dark",
  ceiling: "steel",
});
const hatch = room([96, 224], [-416, -384], [0, 112], { walls: "hazard", floor: "tread", ceiling: "hazard" });
const office = room([16, 304], [-624, -416], [0, 144], { walls: "concrete", floor: "tread", ceiling: "steel" });
const gate = room([640, 672], [-64, 64], [GALLERY, 320], { walls: "hazard", floor: "tread", ceiling: "hazard" });
const basin = room([672, 1440], [-384, 384], [96, 336], { walls: "concrete", floor: "tiles", ceiling: "sky" });
const sky = room([672, 1440], [-384, 384], [336, 640], "sky");

const PATROL = through([432, 200, 24], [-408, 200, 24], [-408, -200, 24], [432, -200, 24]);

export function turbines(): MapFile {
  const keys = {
    message: "The Turbine Hall",
    music: "music/station.ogg",
    _ambient: 7,
    _color: [0.6, 0.8, 1],
    _lightmapscale: 1.5,
  } as const;
  const map = new MapFile(keys, [hall, lobby, pit, office, basin, sky, entrance, hatch, gate]);
  addPuzzle(map);
  addHoist(map);
  addLobby(map);
  addHall(map);
  addTurbines(map);
  addGallery(map);
  addOffice(map);
  addOutfall(map);
  return map;
}

function addPuzzle(map: MapFile): void {
  map.entity("info_player_deathmatch", { origin: [-800, 0, 25], angle: 0 });
  door(map, entrance.box, "door");
  map.entity("station_robot", { targetname: "guard", origin: [432, 0, 25], angle: 90, target: "corner0" });
  for (const [index, origin] of PATROL.entries()) {
    map.entity("path_corner", { targetname: `corner${index}`, origin, target: `corner${(index + 1) % PATROL.length}` });
  }
  map.entity("station_key", {
    targetname: "key",
    label: "gate key",
    origin: [160, -544, 36],
    taken: "gate.unlock ride.show",
  });
  door(map, gate.box, "door_locked", {
    targetname: "gate",
    locked: 1,
    message: "Locked. The key is in the control room",
  });
  map.entity("station_medkit", { origin: [56, -464, 16] });
  map.entity("station_medkit", { origin: [576, -296, 16] });
  map.entity("station_exit", {}, block([1216, 1296], [-96, 96], [GALLERY, 320], "common/trigger"));

  objective(map, "start", [-768, 0, 96], "Find the gate key in the control room. Mind the robot");
  objective(map, "ride", [160, -512, 96], "Open the hoist valve, and ride up to the gate");
}

function addHoist(map: MapFile): void {
  map.entity("station_pump", { origin: [208, 336, 0], angle: 270, target: "hoist_valve" });
  valve(map, {
    name: "hoist_valve",
    label: "hoist valve",
    on: [336, 352, 48],
    facing: "south",
    wires: { target: "hoist_tube" },
  });
  // The long tube leaves time to step aboard.
  map.entity("station_tube", { targetname: "hoist_tube", origin: [336, 320, 112], length: 20, target: "hoist" });
  const platform = block([384, 510], [256, 372], [0, 8], { rest: "hazard", up: "tread", down: "steel" });
  const piston = tube(through([448, 316, 8 - GALLERY], [448, 316, 0]), 14, "pipe");
  map.entity("station_hoist", { targetname: "hoist", height: GALLERY - 8, speed: 56 }, platform, piston);

  map.add(tube(through([232, 352, 24], [280, 352, 24], [280, 352, 48], [372, 352, 48], [372, 352, 0]), 9, "pipe", 12));
  for (const x of [400, 496]) map.add(block(around(x, 12), [373, 384], [0, 304], "paint_yellow"));
  map.add(panel([320, 384, 112], "south", [96, 24], "sign_lift"));
  lamp(map, [448, 384, 128], "south", "cool", 70);
}

function addLobby(map: MapFile): void {
  map.add(vault(lobby.box, 64, "brick"));
  for (const x of [-768, -640]) map.add(rib(x, [-78, 78], [0, 142], 6, 64, "rust"));
  for (const z of [20, 40]) map.add(tube(through([-864, 68, z], [-544, 68, z]), 6, "pipe"));
  map.add(panel([-864, 0, 44], "east", [88, 88], "door"), panel([-544, 0, 124], "west", [80, 20], "sign_turbines"));
  lamp(map, [-832, -80, 56], "north", "green", 30);
  lamp(map, [-704, 0, 144], "down", "warm", 50);
  lamp(map, [-592, -80, 64], "north", "warm", 40);
}

function addHall(map: MapFile): void {
  const openings = [entrance, hatch];
  map.add(...band(hall, [0, 64], 3, "paint_teal", openings), ...band(hall, [64, 70], 5, "concrete", openings));
  map.add(...band(hall, [352, 384], 12, "trim"));
  // A pitched roof, open along its ridge.
  for (const side of [-1, 1]) {
    map.add(
      prism(
        through([-512, side * 384, 384], [-512, side * 144, 464], [-512, side * 144, 480], [-512, side * 384, 480]),
        [1152, 0, 0],
        "concrete_dark",
      ),
    );
  }
  for (const x of every(224, -400, 496)) {
    map.add(
      block(around(x, 12), [-372, 372], [368, 384], "paint_red"),
      block(around(x, 12), [-144, 144], [452, 468], "paint_red"),
    );
    for (const y of [-144, 0, 144]) map.add(block(around(x, 8), around(y, 8), [384, 464], "paint_red"));
  }
  for (const x of every(224, -400, 272)) {
    for (const y of [-374, 374]) map.add(block(around(x, 28), around(y, 20), [0, 352], "concrete"));
    lamp(map, [x, -364, 128], "north", "warm", 44);
    lamp(map, [x, 364, 160], "south", "warm", 44);
  }
  for (const x of every(224, -288, 160)) {
    map.add(
      panel([x, -384, 256], "north", [128, 128], "window", 2),
      panel([x, 384, 256], "south", [128, 128], "window", 2),
    );
  }
  for (const y of [-224, 224]) {
    pendant(map, [-400, y, 240], 368, 110);
    pendant(map, [272, y, 240], 368, 110);
  }
  map.add(panel([-512, 0, 248], "east", [128, 128], "fan"));
  map.add(
    crate([-472, -328, 0], 64),
    crate([-470, -326, 64]),
    crate([-464, 332, 0]),
    crate([-96, 328, 0], 64),
    crate([-36, 340, 0]),
  );
}

/** Three machines stand in a pit of mist, under a floor of grating. */
function addTurbines(map: MapFile): void {
  ambience(map, [-96, 0, 64], "hum");
  const [length, width] = pit.box;
  map.add(
    block(length, width, [-2, 0], { rest: "common/nodraw", up: "grate" }),
    block(length, width, [-2, 0], "common/clip"),
  );
  map.add(block(length, width, [-160, -16], "pit_fog"), ...band(pit, [-12, 1], 10, "hazard"));
  for (const x of [-208, 16, 240]) {
    map.add(tube(through([x, 0, -160], [x, 0, 0]), 48, "rust"), ...drum([x, 0, -8], "up", 76, 24, "steel"));
    map.add(tube(through([x, 0, 16], [x, 0, 88]), 64, "paint_teal"), hoop([x, 0, 88], "up", 64, "paint_yellow"));
    map.add(dome([x, 0, 88], "up", 64, 40, "paint_teal"));
    map.add(
      tube(through([x, 0, 124], [x, 0, 144]), 26, "lamp_cool"),
      hoop([x, 0, 128], "up", 26),
      dome([x, 0, 144], "up", 27, 20, "steel"),
    );
    map.add(tube(through([x, 0, 156], [x, 0, 336], [x, 384, 336]), 12, "pipe", 40));
    map.add(panel([x, -60, 56], "south", [48, 24], "gauges", 10), panel([x, 60, 56], "north", [48, 24], "gauges", 10));
  }
  for (const x of [-304, -96, 128, 336]) map.light([x, 0, -72], 90, GLOW.green);
  for (const x of [-96, 128]) {
    for (const y of [-80, 80]) map.light([x, y, -24], 70, GLOW.green);
    map.light([x, 0, 176], 90, GLOW.cool);
  }
}

function addGallery(map: MapFile): void {
  map.add(block([512, 640], [-384, 384], [GALLERY - 16, GALLERY], { rest: "steel", up: "tread", west: "hazard" }));
  for (const y of [-240, -80, 80, 240]) map.add(tube(through([528, y, 0], [528, y, GALLERY - 16]), 8, "paint_red"));
  map.add(...railing([516, -376, GALLERY], "north", 624));
  map.add(panel([640, 0, 336], "west", [96, 24], "sign_exit"));
  for (const y of [-104, 104]) lamp(map, [640, y, 280], "west", "red", 50);
  for (const y of [-160, 0, 160]) map.add(...tank([596, y, 0], 32, 112, "rust"));
  for (const y of [-288, -80, 80]) lamp(map, [576, y, GALLERY - 16], "down", "cool", 30);
}

function addOffice(map: MapFile): void {
  map.add(...band(office, [0, 40], 3, "tiles", [hatch]));
  map.add(block([48, 272], [-624, -592], [0, 36], { rest: "paint_teal", up: "steel" }));
  for (const x of [96, 224]) map.add(panel([x, -624, 68], "north", [80, 40], "gauges", 12));
  map.add(panel([160, -624, 72], "north", [40, 40], "screen", 12));
  for (const y of [-480, -544]) map.add(panel([304, y, 80], "west", [48, 48], "screen", 6));
  map.add(panel([160, -384, 136], "north", [112, 28], "sign_danger"));
  lamp(map, [160, -520, 144], "down", "cool", 70);
  lamp(map, [160, -384, 170], "north", "red", 60);
}

/** The way out: a pier across the basin that the station empties into. */
function addOutfall(map: MapFile): void {
  map.add(block(basin.box[0], basin.box[1], [96, GALLERY - 16], { rest: "common/nodraw_water", up: "water" }));
  map.add(block([672, 1440], [-96, 96], [96, GALLERY], { rest: "concrete_dark", up: "tread" }));
  for (const y of [-90, 90]) {
    map.add(
      ...railing([688, y, GALLERY], "east", 736),
      block([672, 1440], around(y, 4), [GALLERY, 640], "common/clip"),
    );
  }
  map.add(...band(basin, [324, 340], 8, "concrete_dark"));
  map.add(block([672, 688], [-384, 384], [340, 480], "brick"), block([672, 696], [-384, 384], [480, 492], "concrete"));
  for (const y of every(160, -240, 240)) map.add(panel([688, y, 416], "east", [64, 64], "window", 2));
  for (const x of [832, 1024, 1216]) {
    map.add(rib(x, [-100, 100], [160, 368], 7, 100, "paint_red"));
    pendant(map, [x, 0, 320], 364, 70);
  }
  for (const x of [896, 1152]) {
    for (const side of [-1, 1]) {
      map.add(tube(through([x, side * 384, 288], [x, side * 288, 288], [x, side * 288, 240]), 24, "pipe", 40));
      map.add(
        hoop([x, side * 288, 242], "up", 24),
        tube(through([x, side * 288, 168], [x, side * 288, 244]), 20, "waterfall"),
      );
      map.light([x, side * 200, 208], 50, GLOW.cool);
    }
  }
  map.add(panel([1440, 0, 240], "west", [96, 96], "door"), panel([1440, 0, 306], "west", [96, 24], "sign_exit"));
  map.light([1376, 0, 288], 50, GLOW.green);
  ambience(map, [1024, 0, 240], "water");
}

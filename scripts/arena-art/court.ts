// The first level: a court between two arcades. The temple's gate opens once every guard is down.
import { block } from "../../station/levels/kit/brushes.js";
import { MapFile } from "../../station/levels/kit/map-file.js";
import { band, room } from "../../station/levels/kit/rooms.js";
import { around, every, type Point, through } from "../../station/levels/kit/space.js";
import { arch, barrels, beside, brazier, briefing, column, drum, obelisk, patrol, SIDES } from "./masonry.js";
import { stairs, starts, sunDisc, tapered } from "./masonry.js";

const yard = room([-576, 576], [-640, 704], [0, 256], { walls: "sandstone", floor: "sand", ceiling: "sky" });
const sky = room([-1024, 1024], [-896, 1280], [256, 896], { walls: "sky", floor: "common/caulk", ceiling: "sky" });
const porch = room([-96, 96], [-864, -640], [0, 224], { walls: "sandstone", floor: "paving", ceiling: "sandstone" });
const pool = room([-96, 96], [-352, 32], [-16, 0], "tiles");
const passage = room([-80, 80], [704, 960], [64, 240], { walls: "basalt", floor: "slabs", ceiling: "basalt" });

export function court(): MapFile {
  const map = new MapFile(
    { message: "The Sun Court", music: "music/battle.ogg", _ambient: 15, _color: [0.9, 0.8, 1] },
    [yard, sky, porch, pool, passage],
  );
  addFight(map);
  addGround(map);
  for (const side of SIDES) addArcade(map, side);
  addTemple(map);
  return map;
}

function addFight(map: MapFile): void {
  starts(map, -500);
  briefing(map, [0, -600, 128], "Destroy the guards, and the gate will open");
  const counted = { died: "guards.add" };
  for (const side of SIDES) {
    const name = side < 0 ? "west" : "east";
    const beat = through([208 * side, 288, 25], [208 * side, -64, 25], [320 * side, -64, 25], [320 * side, 288, 25]);
    patrol(map, "sentinel", name, beat, counted);
    patrol(map, "scarab", `${name}_arcade`, through([504 * side, 416, 13], [504 * side, -160, 13]), counted);
    patrol(map, "sentinel", `${name}_terrace`, through([200 * side, 560, 89], [360 * side, 560, 89]), counted);
    map.entity("flask", { origin: [504 * side, -352, 24] });
    map.entity("orbs", { origin: [504 * side, 32, 24] });
  }
  patrol(map, "sentinel", "porter", through([-112, 624, 89], [112, 624, 89]), counted);
  map.entity("logic_counter", {
    targetname: "guards",
    origin: [0, 640, 288],
    count: 7,
    target: "gate",
    message: "The gate is open",
  });

  barrels(map, [128, 136, 0]);
  barrels(map, [-304, -136, 0], 2);
  barrels(map, [-256, 656, 64], 2);
  map.entity("launcher", { origin: [0, 176, 56] });
  map.entity("flask", { origin: [288, 640, 88] });

  const leaf = block([-80, 80], [712, 728], [64, 240], { rest: "gold", south: "picture_gate", north: "picture_gate" });
  map.entity(
    "func_door",
    { targetname: "gate", angle: -2, speed: 110, wait: -1, lip: -2, noise: "sounds/gate.wav" },
    leaf,
  );
  map.entity("trigger_changelevel", { map: "forge" }, block([-80, 80], [832, 928], [64, 240], "common/trigger"));
  map.light([0, 880, 128], 60, [1, 0.35, 0.1]);
}

function addGround(map: MapFile): void {
  map.add(block([-160, 160], [-640, -352], [0, 1], "paving"), block([-160, 160], [32, 384], [0, 1], "paving"));
  map.add(
    ...band(pool, [-16, 6], 10, "plaster"),
    block([-86, 86], [-342, 22], [-16, -2], { rest: "no_water", up: "water" }),
  );
  map.add(drum(0, 176, [1, 12], [72, 72], "plaster"), drum(0, 176, [12, 24], [48, 48], { rest: "gold", up: "tiles" }));
  for (const side of SIDES) {
    map.add(block(beside(side, 96, 160), [-352, 32], [0, 1], "paving"));
    for (const [y, angle] of [
      [-288, 90 - 70 * side],
      [96, 90 + 100 * side],
    ]) {
      const x = 264 * side;
      map.add(drum(x, y, [0, 32], [26, 26], { rest: "frieze", up: "sand" }));
      map.add(drum(x, y, [32, 192], [8, 8], "common/clip"));
      map.entity("misc_model", { origin: [x, y, 30], model: "models/palm.glb", angle, modelscale: y > 0 ? 1.25 : 1 });
    }
  }
  map.add(...band(yard, [32, 64], 2, "frieze", [porch]));
  map.add(...arch("x", [-96, 96], [-672, -640], [112, 224], "plaster"));
  map.light([0, -768, 150], 60, [1, 0.7, 0.4]);
  // Nobody is thrown onto the roofs.
  for (const side of SIDES) map.add(block(beside(side, 400, 576), [-640, 704], [288, 896], "common/clip"));
}

function addArcade(map: MapFile, side: number): void {
  const front = beside(side, 400, 448);
  for (const y of every(192, -640, 512)) {
    if (y > -640) map.add(...column(424 * side, y, [0, 128], 16, "plaster"));
    map.add(block(front, [Math.max(-640, y - 24), y + 24], [y > -640 ? 128 : 0, 224], "sandstone"));
    map.add(...arch("y", [y + 24, y + 168], front, [128, 224], "sandstone"));
    if (y > -640) map.add(block(beside(side, 397, 400), around(y, 32), [128, 224], "picture_banner"));
  }
  map.add(block(front, [680, 704], [0, 224], "sandstone"));
  map.add(
    block(beside(side, 396, 576), [-640, 704], [224, 256], { rest: "frieze", down: "plaster", up: "common/caulk" }),
  );
  map.add(block(beside(side, 384, 448), [-640, 704], [256, 268], "plaster"));
  for (const y of every(96, -592, 656))
    map.add(tapered(beside(side, 388, 420), around(y, 40), [268, 296], 6, "sandstone"));
  for (const y of every(384, -544, 608)) map.light([512 * side, y, 150], 45, [1, 0.68, 0.4]);
  map.add(...obelisk([720 * side, 420, 256], 64, 320));
}

function addTemple(map: MapFile): void {
  map.add(block([-400, 400], [512, 704], [0, 64], { rest: "sandstone", up: "paving" }));
  map.add(...stairs([-160, 160], 384, 64, { rest: "sandstone", up: "paving" }));
  for (const side of SIDES) {
    const tower = beside(side, 128, 448);
    map.add(tapered(tower, [672, 960], [256, 544], 28, "sandstone"), block(tower, [672, 704], [64, 256], "sandstone"));
    const crown = beside(side, 154, 422);
    map.add(block(crown, [698, 934], [544, 576], "frieze"), tapered(crown, [698, 934], [576, 608], -18, "plaster"));
    for (const x of [224, 352])
      map.add(block(around(x * side, 72), [666, 700], [240, 456], { rest: "gold", south: "picture_banner" }));
    map.add(block(beside(side, 80, 128), [680, 704], [64, 256], "plaster"));
    map.add(block(beside(side, 160, 208), [400, 512], [0, 64], { rest: "sandstone", up: "plaster" }));
    const fire: Point = [184 * side, 424, 64];
    brazier(map, fire, "plaster", 25);
    map.add(...obelisk([312 * side, 464, 0], 40, 232));
  }
  map.add(block([-80, 80], [680, 704], [240, 256], "plaster"), block([-144, 144], [676, 720], [256, 288], "frieze"));
  map.add(
    block([-176, 176], [704, 900], [288, 480], "plaster"),
    tapered([-160, 160], [700, 900], [480, 504], -12, "gold"),
  );
  map.add(...sunDisc([0, 704, 384], 84, "runes"));
}

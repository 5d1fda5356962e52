// The second level: a dark hall between streams of lava. A switch lights it, and wakes the Warden.
import { block } from "../../station/levels/kit/brushes.js";
import { MapFile } from "../../station/levels/kit/map-file.js";
import { band, room } from "../../station/levels/kit/rooms.js";
import { around, every, through } from "../../station/levels/kit/space.js";
import { arch, barrels, beside, brazier, briefing, column, drum, patrol, SIDES, stairs } from "./masonry.js";
import { starts, sunDisc } from "./masonry.js";

const STONE = { walls: "basalt", floor: "slabs", ceiling: "basalt" };
const hall = room([-512, 512], [-512, 640], [0, 512], STONE);
const corridor = room([-112, 112], [-1152, -512], [0, 224], STONE);
const vault = room([-112, 112], [640, 864], [32, 256], STONE);
const streams = SIDES.map((side) => room(beside(side, 400, 512), [-512, 640], [-32, 0], "basalt"));
const COLD = [0.62, 0.85, 1] as const;

export function forge(): MapFile {
  const keys = { message: "The Forge", music: "music/battle.ogg", _ambient: 7, _color: [0.6, 0.55, 1] } as const;
  const map = new MapFile(keys, [hall, corridor, vault, ...streams]);
  addFight(map);
  addCorridor(map);
  addHall(map);
  addLamps(map);
  return map;
}

function addFight(map: MapFile): void {
  starts(map, -1024);
  briefing(map, [0, -1024, 128], "Find the switch, and light the forge");
  map.entity(
    "trigger_checkpoint",
    { message: "Checkpoint" },
    block([-112, 112], [-640, -576], [0, 224], "common/trigger"),
  );
  patrol(map, "scarab", "round", through([-176, 96, 13], [176, 96, 13]));
  patrol(map, "sentinel", "watch", through([192, 352, 25], [-192, 352, 25]));

  map.add(drum(0, -128, [0, 32], [30, 24], { rest: "frieze", up: "gold" }));
  const button = { targetname: "switch", angle: -2, wait: -1, lip: 4, prompt: "Light the forge", target: "awakening" };
  map.entity("func_button", button, drum(0, -128, [32, 46], [16, 16], "runes"));
  map.light([0, -144, 88], 22, COLD);
  map.entity("awakening", { targetname: "awakening", origin: [0, -128, 160] });
  map.entity("info_notnull", { targetname: "wide_shot", origin: [-136, -300, 230] });
  map.entity("info_notnull", { targetname: "close_shot", origin: [64, 480, 72] });
  map.entity("info_notnull", { targetname: "vault_middle", origin: [0, 720, 130] });

  const leaf = block([-112, 112], [644, 660], [32, 256], { rest: "gold", south: "picture_gate" });
  map.entity(
    "func_door",
    { targetname: "vault", angle: -2, speed: 130, wait: -1, lip: -2, noise: "sounds/gate.wav" },
    leaf,
  );
  map.entity("warden", { targetname: "warden", origin: [0, 728, 81], angle: 270, died: "ending" });
  map.entity("victory", { targetname: "ending", origin: [0, 728, 200] });
  map.light([0, 690, 220], 45, [1, 0.55, 0.25]);
  map.add(...sunDisc([0, 864, 150], 90, "lava_fall"));

  for (const side of SIDES) {
    map.entity("logic_spawner", { targetname: "nests", entity: "scarab", origin: [336 * side, 560, 46], angle: 270 });
    barrels(map, [160 * side - 15, 256, 0], 2);
    map.entity("flask", { origin: [352 * side, -416, 24] });
    map.entity("flask", { origin: [352 * side, 128, 24] });
    map.entity("orbs", { origin: [160 * side, -352, 24] });
  }
  // For a second player, or one who missed the first.
  map.entity("launcher", { origin: [0, -720, 28] });
  map.entity("env_reverb", { seconds: 2 }, block(...hall.box, "common/trigger"));
}

function addCorridor(map: MapFile): void {
  map.add(...band(corridor, [32, 64], 2, "frieze", [hall]));
  for (const y of every(192, -928, -544)) {
    map.add(...arch("x", [-96, 96], [y, y + 32], [112, 224], "plaster"));
    for (const side of SIDES) map.add(block(beside(side, 96, 112), [y, y + 32], [0, 224], "plaster"));
  }
  for (const side of SIDES) brazier(map, [84 * side, -816, 0], "basalt", 26);
  map.light([0, -1060, 150], 24, [1, 0.7, 0.45]);
}

function addHall(map: MapFile): void {
  map.add(
    block([-400, 400], [512, 640], [0, 32], { rest: "frieze", up: "slabs" }),
    ...stairs([-144, 144], 448, 32, "plaster"),
  );
  map.add(...band(hall, [288, 320], 6, "frieze"), ...sunDisc([0, 640, 396], 76, "lava_fall"));
  map.add(block([-144, 144], [624, 640], [256, 288], "plaster"));
  map.light([0, 540, 380], 70, [1, 0.55, 0.2]);
  for (const y of every(256, -384, 384)) {
    map.add(...arch("x", [-232, 232], around(y, 48), [256, 512], "basalt"));
    for (const side of SIDES) {
      map.add(...column(264 * side, y, [0, 256], 24, "plaster"));
      map.add(block(beside(side, 232, 512), around(y, 48), [256, 512], "basalt"));
    }
  }
  for (const side of SIDES) {
    map.add(block(beside(side, 400, 512), [-512, 640], [-32, -8], "lava"));
    map.add(block(beside(side, 384, 400), [-512, 512], [0, 24], { rest: "basalt", up: "gold" }));
    map.add(block(beside(side, 112, 144), [628, 640], [32, 256], "plaster"));
    map.add(block(around(248 * side, 64), [636, 640], [80, 272], "picture_banner"));
    brazier(map, [176 * side, 560, 32], "basalt", 30);
    for (const y of every(256, -256, 256)) {
      map.add(block(beside(side, 500, 512), around(y, 56), [-8, 224], "lava_fall"));
      map.add(block(beside(side, 480, 512), around(y, 80), [224, 248], "gold"));
      map.light([440 * side, y, 80], 110, [1, 0.36, 0.08]);
    }
  }
}

/** The lamps are dark, and the runes that seem to give their light are hidden, until the switch is pressed. */
function addLamps(map: MapFile): void {
  const runes = SIDES.flatMap((side) => [
    block(around(72 * side, 6), [-512, 448], [0, 1], "runes"),
    ...every(256, -384, 384).map((y) => drum(264 * side, y, [96, 108], [26, 26], "runes")),
  ]);
  for (const y of every(256, -256, 256)) {
    map.add(block(around(0, 4), around(y, 4), [352, 512], "gold"), drum(0, y, [336, 352], [40, 8], "gold"));
    runes.push(drum(0, y, [300, 336], [2, 26], "runes"));
    map.entity("light", { targetname: "lamps", origin: [0, y, 250], light: 300, _color: COLD, startOff: 1 });
  }
  map.entity("func_static", { targetname: "runes" }, ...runes);
  map.entity("trigger_always", { origin: [0, -256, 200], fired: "runes.hide" });
}

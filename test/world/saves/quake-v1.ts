import { Contents } from "../../../src/level/flags.js";
import { levelBytes, room } from "../../support/levels.js";

/** The map of test/fixtures/quake-v1, whose player walked through classes that the first release left out. Never change it. */
export const quakeMap = levelBytes({
  brushes: room([-128, -128, 0], [1024, 128, 128]),
  models: [64, 96, 128, 160, 400].map((x, index) => [
    {
      min: [x, -64, 0],
      max: [x + 16, 64, 96],
      contents: index === 2 || index === 3 ? Contents.trigger : Contents.solid,
    },
  ]),
  entities: [
    { classname: "info_player_start", origin: "0 0 25" },
    { classname: "func_wall", model: "*1" },
    { classname: "func_breakable", model: "*2" },
    { classname: "trigger_once", model: "*3", killtarget: "gate" },
    { classname: "trigger_multiple", model: "*4", target: "gate", delay: "5", message: "Wait" },
    { classname: "func_door", model: "*5", targetname: "gate", angle: "90", message: "Shut" },
  ],
});

/** The map of team-replay.json, whose only spawn the first release did not know. Never change it. */
export const teamMap = levelBytes({
  brushes: room([-128, -128, 0], [1024, 128, 128]),
  entities: [{ classname: "info_player_team1", origin: "-96 64 25" }],
});

import { Drain } from "./entities/drain.js";
import { Hoist } from "./entities/hoist.js";
import { Key, Medkit } from "./entities/pickups.js";
import { Player } from "./entities/player.js";
import { Exit, Objective } from "./entities/progress.js";
import { Pump } from "./entities/pump.js";
import { Robot } from "./entities/robot.js";
import { Tube } from "./entities/tube.js";
import { Valve } from "./entities/valve.js";

export const entities = [Player, Pump, Valve, Tube, Drain, Hoist, Robot, Key, Medkit, Objective, Exit];

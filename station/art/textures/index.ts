import { writeAsset } from "../output.js";
import { fanBlades, fanFrame, gauges, lamp, panes, screen, screenTrace } from "./fittings.js";
import { brick, concrete, floor, tiles } from "./masonry.js";
import { crate, door, grate, hazard, pipe, plates, rust, tread, trim, vent } from "./metals.js";
import { caustics, clouds, sky, water, waterfall } from "./nature.js";
import { paint, type Painter } from "./paint.js";
import { sign } from "./signs.js";

const TEXTURES: Record<string, [width: number, height: number, painter: Painter]> = {
  "concrete.jpg": [256, 256, concrete(0xb4b0a4)],
  "concrete_dark.jpg": [256, 256, concrete(0x74787a)],
  "brick.jpg": [256, 256, brick],
  "tiles.jpg": [256, 256, tiles],
  "floor.jpg": [256, 256, floor],
  "tread.jpg": [256, 256, tread],
  "steel.jpg": [256, 256, plates(0x5e6872, 2)],
  "paint_teal.jpg": [256, 256, plates(0x3f8c8a, 1)],
  "paint_red.jpg": [256, 256, plates(0xb04434, 1)],
  "paint_yellow.jpg": [256, 256, plates(0xd8a830, 1)],
  "pipe.jpg": [256, 256, pipe],
  "rust.jpg": [256, 256, rust],
  "hazard.jpg": [128, 128, hazard],
  "trim.jpg": [256, 64, trim],
  "door.jpg": [256, 256, door(0x2c9088)],
  "door_locked.jpg": [256, 256, door(0xd03828)],
  "vent.jpg": [128, 128, vent],
  "crate.jpg": [128, 128, crate],
  "grate.png": [128, 128, grate],
  "gauges.jpg": [256, 128, gauges],
  "lamp_warm.jpg": [64, 64, lamp(0xffb050)],
  "lamp_cool.jpg": [64, 64, lamp(0x78c8ff)],
  "lamp_red.jpg": [64, 64, lamp(0xff2814)],
  "lamp_green.jpg": [64, 64, lamp(0x28f070)],
  "window.jpg": [128, 128, panes],
  "screen.jpg": [128, 128, screen],
  "screen_trace.jpg": [128, 128, screenTrace],
  "fan.jpg": [128, 128, fanBlades],
  "fan_frame.png": [128, 128, fanFrame],
  "sign_intake.jpg": [256, 64, sign("INTAKE", 0xf0ead8, 0x1e4a78)],
  "sign_turbines.jpg": [256, 64, sign("TURBINES", 0xf0ead8, 0x1e4a78)],
  "sign_pump.jpg": [256, 64, sign("PUMP", 0xf0ead8, 0x1e4a78)],
  "sign_lift.jpg": [256, 64, sign("LIFT", 0x26262a, 0xe6b52c)],
  "sign_danger.jpg": [256, 64, sign("DANGER", 0xf0ead8, 0xb83024)],
  "sign_exit.jpg": [256, 64, sign("EXIT", 0xe0ffe8, 0x109048)],
  "sky.jpg": [256, 256, sky],
  "clouds.png": [256, 256, clouds],
  "water.jpg": [256, 256, water],
  "caustics.jpg": [256, 256, caustics],
  "waterfall.jpg": [128, 128, waterfall],
};

export async function makeTextures(): Promise<void> {
  for (const [file, [width, height, painter]] of Object.entries(TEXTURES)) {
    await writeAsset(`textures/station/${file}`, paint(file, width, height, painter));
  }
}

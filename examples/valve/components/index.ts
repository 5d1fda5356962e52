// The example in section 5 of Haller, Hartmann and Zauner, "A generic framework for game development".
export { Alarm } from "./alarm.js";
export { delayOf, DRY, Flow } from "./flow.js";
export { type Parts, Plant } from "./plant.js";
export { Pump } from "./pump.js";
export { Tube } from "./tube.js";
export { Valve } from "./valve.js";

// Where a sound is heard. Nothing of it is simulated: view/acoustics-view.ts reads the walls and the zones.
import { defineEntity, defineSystem, t } from "../world/public.js";

/** Muffles a world's sounds behind walls and doors, and gives them the reverb of the zone that the camera is in. */
export const acoustics = defineSystem({
  name: "guff:acoustics",
  onClients: "none",
  view: () => import("./view/acoustics-view.js"),
});

/** `env_reverb`: brushes within whose bounds sounds echo. It brings `acoustics`. */
export const ReverbZone = defineEntity({
  name: "env_reverb",
  doc: "Sounds echo for a listener within its bounds. Where zones overlap, the smallest counts.",
  body: { brush: true },
  config: {
    seconds: t.float({ default: 1.5, min: 0.1, max: 10, doc: "How long a sound takes to die away" }),
    level: t.float({ default: 0.5, min: 0, max: 1, doc: "How loud the echo is" }),
  },
  systems: [acoustics],
  map: { color: [80, 160, 255] },
  start(self) {
    self.visible = false;
  },
});

import { ComponentManager } from "guff/components";
import { cbor, json, load, save, sqlite, xml } from "guff/persistence";
import { Plant } from "./components/index.js";
import { draw } from "./diagram.js";
import { find } from "./find.js";
import { note, showMessages } from "./messages.js";

const FORMATS = { json, xml, cbor, sqlite };
/** A tab that was hidden does not try to catch up. */
const LONGEST_FRAME = 0.25;

const pressure = find<HTMLInputElement>("#pressure");
const liquid = find<HTMLSelectElement>("#liquid");
const format = find<HTMLSelectElement>("#format");
const restore = find<HTMLButtonElement>("#restore");

let manager: ComponentManager;
let plant: Plant;
let saved: Uint8Array | undefined;

/** Makes the page show and control the plant in this manager. */
function adopt(next: ComponentManager): void {
  manager = next;
  plant = [...manager.components].find(({ type }) => type === Plant.name) as Plant;
  showMessages(manager, plant.parts);
  const { data } = plant.parts.pump;
  pressure.valueAsNumber = data.pressure;
  liquid.value = data.liquid;
}

function reset(): void {
  const fresh = new ComponentManager();
  fresh.create(Plant);
  adopt(fresh);
  plant.send("pressure", 4);
  pressure.valueAsNumber = 4;
}

async function savePlant(): Promise<void> {
  saved = await save(manager, FORMATS[format.value as keyof typeof FORMATS]);
  restore.disabled = false;
  note(`Saved ${saved.length} bytes of ${format.selectedOptions[0].text}.`);
}

async function restorePlant(): Promise<void> {
  if (!saved) return;
  const loaded = new ComponentManager();
  loaded.register(Plant);
  await load(loaded, saved);
  adopt(loaded);
  note("Restored, with all that was on its way.");
}

const showError = (error: Error) => note(error.message);
find("#open").onclick = () => plant.send("control", "open");
find("#close").onclick = () => plant.send("control", "close");
pressure.oninput = () => plant.send("pressure", pressure.valueAsNumber);
liquid.onchange = () => plant.send("liquid", liquid.value);
find("#save").onclick = () => savePlant().catch(showError);
restore.onclick = () => restorePlant().catch(showError);
find("#reset").onclick = reset;

let last = performance.now();
let ticksOwed = 0;

function frame(now: number): void {
  ticksOwed += Math.min((now - last) / 1000, LONGEST_FRAME) * manager.tickRate;
  last = now;
  for (; ticksOwed >= 1; ticksOwed--) manager.tick();
  draw(plant.parts, manager.ticks / manager.tickRate);
  requestAnimationFrame(frame);
}

// In the gallery, the title stands above the frame.
find("header").hidden = window.frameElement !== null;
reset();
requestAnimationFrame(frame);

import type { Flow, Parts } from "./components/index.js";
import { find } from "./find.js";

export function describeFlow({ liquid, pressure, velocity }: Flow): string {
  return liquid ? `${liquid} · ${pressure.toFixed(1)} bar · ${velocity.toFixed(1)} m/s` : "dry";
}

/** Hands a part's state and numbers to the style sheet, which does the drawing. */
function show(
  name: keyof Parts,
  state: string,
  reading: string,
  liquid: string,
  numbers: Record<string, number>,
): void {
  const group = find<SVGElement>(`#${name}`);
  group.dataset.state = state;
  group.dataset.liquid = liquid;
  for (const [key, value] of Object.entries(numbers)) group.style.setProperty(`--${key}`, String(value));
  find(`#${name} .state`).textContent = state;
  find(`#${name} .reading`).textContent = reading;
  for (const item of document.querySelectorAll(`#${name}-states li`))
    item.ariaCurrent = String(item.textContent === state);
}

/** Reads the components, and changes none. */
export function draw({ pump, inlet, valve, outlet, alarm }: Parts, seconds: number): void {
  const { liquid, pressure } = pump.data;
  show("pump", pump.state, `${pressure.toFixed(1)} bar`, liquid, {
    turn: pump.is("running") ? seconds : 0,
  });
  find("#bar").textContent = `${pressure.toFixed(1)} bar`;

  for (const [name, { state, data }] of [
    ["inlet", inlet],
    ["outlet", outlet],
  ] as const) {
    const velocity = data.blocked ? 0 : data.output.velocity;
    const reading =
      data.blocked && data.output.liquid
        ? `${data.output.liquid} · ${data.output.pressure.toFixed(1)} bar · held back`
        : describeFlow(data.output);
    show(name, state, reading, data.liquid, { level: data.level, velocity, drift: seconds * velocity });
  }

  const { opening } = valve.data;
  const reading = valve.is("destroyed") ? "" : `${Math.round(opening * 100)}% open`;
  show("valve", valve.state, reading, inlet.data.liquid, {
    opening,
    level: inlet.data.level,
    passed: outlet.data.level,
  });
  find("#valve .passed").dataset.liquid = outlet.data.liquid;
  show("alarm", alarm.state, alarm.is("ringing") ? `at ${alarm.data.reading.toFixed(1)} bar` : "", "", {});

  find<HTMLButtonElement>("#open").disabled = !valve.is("closed", "closing");
  find<HTMLButtonElement>("#close").disabled = !valve.is("open", "opening");
}

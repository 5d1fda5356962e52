import type { Device } from "guff";
import { html } from "./html.js";

export const USE_KEY: Record<Device, string> = { keyboard: "E", gamepad: "X", touch: "Use" };

const CONTROLS: Record<Device, Record<string, string>> = {
  keyboard: { WASD: "Move", Click: "Fire", E: "Use", Space: "Jump", C: "Crouch", Esc: "Pause" },
  gamepad: { Sticks: "Move and look", RT: "Fire", X: "Use", A: "Jump", B: "Crouch", Start: "Pause" },
  touch: { "Left thumb": "Move", "Right thumb": "Look" },
};

export function listControls(device: Device): HTMLElement {
  const rows = Object.entries(CONTROLS[device]).map(([key, does]) =>
    html("span", {}, html("kbd", {}, key), ` ${does}`),
  );
  return html("div", { className: "controls" }, ...rows);
}

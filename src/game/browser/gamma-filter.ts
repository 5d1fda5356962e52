import type { Scope } from "../../core/scope.js";
import { setStyle } from "./fullscreen.js";

/**
 * Has the browser correct a canvas as it shows it. An antialiased canvas needs this in place of a `GammaPass`: copying
 * from a multisampled drawing buffer leaves some frames blank in Chromium.
 */
export function filterGamma(canvas: HTMLCanvasElement, gamma: number, scope: Scope): void {
  const id = `guff-gamma-${Math.random().toString(36).slice(2)}`;
  const curves = ["feFuncR", "feFuncG", "feFuncB"].map((tag) => svg(tag, { type: "gamma", exponent: `${1 / gamma}` }));
  const filter = svg(
    "filter",
    { id, "color-interpolation-filters": "sRGB" },
    svg("feComponentTransfer", {}, ...curves),
  );
  const holder = svg("svg", { width: "0", height: "0", "aria-hidden": "true" }, filter);
  holder.style.position = "absolute";
  canvas.before(holder);
  scope.defer(() => holder.remove());
  setStyle(canvas, { filter: `url(#${id})` }, scope);
}

function svg(tag: string, attributes: Record<string, string>, ...children: Element[]): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

// Where an arrow leads. Up and down follow the order of the page, and wrap, so that every control is reached however
// the page is laid out. Left and right stay on their line. Within a `.guff-grid`, up and down go by place.

const FOCUSABLE = 'button:enabled, input:enabled, select:enabled, textarea:enabled, a[href], [tabindex="0"]';
/** A control in line with the direction beats a nearer one that is off to the side. */
const SIDEWAYS_PENALTY = 3;
/** Of the height that is in sight. */
const SCROLL_STEP = 0.7;

export function controlsIn(root: Element): HTMLElement[] {
  return [...root.querySelectorAll<HTMLElement>(FOCUSABLE)].filter((control) => control.getClientRects().length > 0);
}

export function focusedIn(root: Element): HTMLElement | undefined {
  const { activeElement } = root.getRootNode() as Document | ShadowRoot;
  return activeElement instanceof HTMLElement && root.contains(activeElement) ? activeElement : undefined;
}

export function focusInSight(control: HTMLElement | undefined): void {
  control?.focus({ preventScroll: true });
  control?.scrollIntoView({ block: "nearest" });
}

export function isTextField(element: Element | undefined): element is HTMLInputElement {
  return element?.matches("textarea, input:not([type=range], [type=checkbox], [type=radio], [type=file])") ?? false;
}

/** `way` is 1 for down and -1 for up. */
export function moveVertically(root: Element, from: HTMLElement, way: number): void {
  if (scrollThrough(from, way)) return;
  const all = controlsIn(root);
  const grid = from.closest(".guff-grid");
  const peers = grid ? all.filter((control) => grid.contains(control)) : [from];
  const edge = way > 0 ? peers.at(-1)! : peers[0];
  const next = all.at((all.indexOf(edge) + way) % all.length);
  focusInSight(nearestVertically(from, peers, way) ?? (next && startOfLine(next)));
}

/** `way` is 1 for right and -1 for left. */
export function moveSideways(root: Element, from: HTMLElement, way: number): void {
  const origin = from.getBoundingClientRect();
  focusInSight(
    cheapest(controlsIn(root), (box) => {
      const along = (box.left - origin.left) * way;
      return along > 0 && sharesLine(box, origin) ? along : undefined;
    }),
  );
}

function nearestVertically(from: HTMLElement, candidates: HTMLElement[], way: number): HTMLElement | undefined {
  const origin = from.getBoundingClientRect();
  return cheapest(candidates, (box) => {
    const along = (box.top - origin.top) * way;
    if (along <= 0 || sharesLine(box, origin)) return undefined;
    return along + Math.abs(box.left - origin.left) * SIDEWAYS_PENALTY;
  });
}

/** A grid is entered at the first control of a line. */
function startOfLine(control: HTMLElement): HTMLElement {
  const grid = control.closest(".guff-grid");
  const box = control.getBoundingClientRect();
  return (grid && controlsIn(grid).find((other) => sharesLine(other.getBoundingClientRect(), box))) ?? control;
}

/** Brings more of a tall element into sight, such as a long list of names. Tells whether there was more. */
function scrollThrough(element: HTMLElement, way: number): boolean {
  const body = element.closest(".guff-body");
  if (!body) return false;
  const [box, sight] = [element.getBoundingClientRect(), body.getBoundingClientRect()];
  const hidden = way > 0 ? box.bottom - sight.bottom : sight.top - box.top;
  if (hidden < 1) return false;
  const before = body.scrollTop;
  body.scrollTop += way * Math.min(Math.ceil(hidden), sight.height * SCROLL_STEP);
  return body.scrollTop !== before;
}

function sharesLine(one: DOMRect, other: DOMRect): boolean {
  return one.top < other.bottom - 1 && other.top < one.bottom - 1;
}

function cheapest(candidates: HTMLElement[], costOf: (box: DOMRect) => number | undefined): HTMLElement | undefined {
  let best: HTMLElement | undefined;
  let least = Infinity;
  for (const candidate of candidates) {
    const cost = costOf(candidate.getBoundingClientRect()) ?? Infinity;
    if (cost < least) [best, least] = [candidate, cost];
  }
  return best;
}

import type { Browser, Page } from "playwright";

const VIEWPORT = { width: 1500, height: 850 };
const PAN_FRAMES = 60;
const FAR_RADIUS = 80;

interface Point {
  readonly x: number;
  readonly y: number;
}

const FRAMES = Array.from({ length: PAN_FRAMES + 1 }, (_, frame) => frame);
/** Across the graph, so that nodes come into view and leave it. */
export const ACROSS = FRAMES.map((frame) => ({ x: -8 * frame, y: -4 * frame }));
/** To and fro, so that every node stays in view. */
export const ABOUT = FRAMES.map((frame) => {
  const turn = (2 * Math.PI * frame) / PAN_FRAMES;
  return { x: FAR_RADIUS * Math.sin(1.25 * turn), y: FAR_RADIUS * Math.sin(2 * turn) };
});

export function quantile(values: readonly number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))];
}

export async function withPage<Result>(browser: Browser, use: (page: Page) => Promise<Result>): Promise<Result> {
  const page = await browser.newPage({ viewport: VIEWPORT });
  const problems: string[] = [];
  page.on("pageerror", (error) => problems.push(error.message));
  // tsx names the functions that it compiles with a helper, which a page lacks.
  await page.addInitScript("globalThis.__name = (value) => value");
  try {
    const result = await use(page);
    if (problems.length > 0) throw new Error(problems.join("\n"));
    return result;
  } finally {
    await page.close();
  }
}

/** Milliseconds from asking for the page to the frame after its wires are first drawn. */
export async function open(page: Page, url: string): Promise<number> {
  await page.goto(url, { waitUntil: "commit" });
  const drawn = await page.waitForFunction(() => {
    const roots = [document, ...Array.from(document.querySelectorAll("body, body > *"), (each) => each.shadowRoot)];
    if (!roots.some((root) => root?.querySelector(".react-flow__edge"))) return 0;
    return new Promise<number>((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))));
  });
  return Number(await drawn.jsonValue());
}

/** Zooms out, and brings the whole graph to the middle of the view. */
export async function zoomRightOut(page: Page): Promise<void> {
  await page.mouse.move(VIEWPORT.width / 4, VIEWPORT.height / 4);
  for (let notch = 0; notch < 4; notch++) await page.mouse.wheel(0, 500);
  await page.waitForTimeout(1000);
  const { left, right, top, bottom } = await marginsOf(page);
  await drag(page, [
    { x: 0, y: 0 },
    { x: (right - left) / 2, y: (bottom - top) / 2 },
  ]);
  await page.waitForTimeout(1000);
  if (Math.min(...Object.values(await marginsOf(page))) < FAR_RADIUS) throw new Error("Panning would hide some nodes.");
}

/** The pixels between all that is drawn and each edge of the view. */
function marginsOf(page: Page): Promise<Record<"left" | "right" | "top" | "bottom", number>> {
  return page.locator(".react-flow__pane").evaluate((pane) => {
    const view = pane.getBoundingClientRect();
    const drawn = pane.querySelectorAll(".react-flow__node, .overview path");
    const boxes = Array.from(drawn, (each) => each.getBoundingClientRect());
    if (boxes.length === 0) throw new Error("No graph is drawn.");
    return {
      left: Math.min(...boxes.map(({ left }) => left - view.left)),
      right: Math.min(...boxes.map(({ right }) => view.right - right)),
      top: Math.min(...boxes.map(({ top }) => top - view.top)),
      bottom: Math.min(...boxes.map(({ bottom }) => view.bottom - bottom)),
    };
  });
}

/** The milliseconds between frames, while the canvas is dragged to the next point of a path in each. */
export function drag(page: Page, path: readonly Point[]): Promise<number[]> {
  return page.locator(".react-flow__pane").evaluate(async (pane, points) => {
    const viewport = pane.querySelector<HTMLElement>(".react-flow__viewport")!;
    const before = viewport.style.transform;
    const send = (type: string, { x, y }: Point) => {
      const at = { clientX: 900 + x, clientY: 600 + y };
      pane.dispatchEvent(new MouseEvent(type, { ...at, view: window, bubbles: true, composed: true, buttons: 1 }));
    };
    const times: number[] = [];
    send("mousedown", points[0]);
    for (const point of points) {
      await new Promise(requestAnimationFrame);
      times.push(performance.now());
      send("mousemove", point);
    }
    send("mouseup", points.at(-1)!);
    if (viewport.style.transform === before) throw new Error("The canvas did not pan.");
    return times.slice(1).map((time, index) => time - times[index]);
  }, path);
}

/** Reads the CPU time of the page's main thread, in milliseconds. Unlike the clock's, other programs barely change it. */
export async function cpuMeter(page: Page): Promise<() => Promise<number>> {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  return async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "TaskDuration")!.value;
  };
}

/** The CPU time of a game's main thread for each second that it runs, and how many files it fetched. */
export async function gameCost(page: Page, url: string): Promise<{ milliseconds: number; files: number }> {
  const cpu = await cpuMeter(page);
  const read = async () => ({ busy: await cpu(), now: performance.now() / 1000 });
  await page.goto(url);
  await page.waitForFunction(() => document.title === "running");
  await page.waitForTimeout(500);
  const start = await read();
  await page.waitForTimeout(1500);
  const end = await read();
  const files = await page.evaluate(() => performance.getEntriesByType("resource").length);
  return { milliseconds: (end.busy - start.busy) / (end.now - start.now), files };
}

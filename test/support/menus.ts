// Works a page's menus by keys alone, as a player with no mouse would.
import { join } from "node:path";
import { expect } from "vitest";
import { CHECKOUT } from "./commands.js";

export const UPRIGHT = { width: 360, height: 640 };
export const SIDEWAYS = { width: 667, height: 331 };
const MOST_PRESSES = 60;

/** A sideways phone whose pages draw no level: only the menus are looked at, and software draws slowly. */
export async function menuContext(browser, options = {}) {
  const context = await browser.newContext({ viewport: SIDEWAYS, ...options });
  context.setDefaultTimeout(30_000);
  await context.addInitScript(() => {
    const draws = ["drawElements", "drawArrays", "drawElementsInstanced", "drawArraysInstanced"];
    for (const name of [...draws, "clear", "blitFramebuffer"]) WebGL2RenderingContext.prototype[name] = () => {};
  });
  return context;
}

/** The label of what has the focus. */
export function focused(page): Promise<string> {
  return page.evaluate(() => {
    const element: any = document.activeElement;
    return element === document.body
      ? ""
      : (element.ariaLabel ?? element.labels?.[0]?.textContent ?? element.textContent);
  });
}

/** Presses Down, and Right along each line, until the focus is on a label that starts so. */
export async function goTo(page, label: string) {
  await page
    .locator(`.guff-ui:not([inert]) .guff-menu :is([aria-label^="${label}"], :text("${label}"))`)
    .first()
    .waitFor();
  const seen: string[] = [];
  for (let presses = 0; presses < MOST_PRESSES; presses++) {
    const now = await focused(page);
    if (now.startsWith(label)) return;
    const inGrid = await page.evaluate(() => document.activeElement!.closest(".guff-grid") !== null);
    const nextLine = inGrid ? ["ArrowLeft", "ArrowLeft", "ArrowDown"] : ["ArrowDown"];
    for (const key of inGrid && now !== seen.at(-1) ? ["ArrowRight"] : nextLine) await page.keyboard.press(key);
    seen.push(now);
  }
  throw new Error(`The arrows never reach "${label}", only ${[...new Set(seen)].join("; ")}`);
}

export async function choose(page, label: string) {
  await goTo(page, label);
  await page.keyboard.press("Enter");
}

/** Runs in the page: notes the line that has the focus, and tells what is wrong with the menu as it stands. */
function inspect() {
  const menu = document.querySelector(".guff-ui:not([inert]) .guff-menu")!;
  const focus = document.activeElement!;
  const controls = [...menu.querySelectorAll<HTMLElement>("button, input, [tabindex]")].filter(
    (each) => each.offsetParent,
  );
  const boxOf = (element: Element) => element.getBoundingClientRect();
  const own = boxOf(focus);
  const isOnLine = (other) =>
    other.closest(".guff-grid") && boxOf(other).top < own.bottom && boxOf(other).bottom > own.top;
  const faults = menu.contains(focus) ? [] : ["nothing has the focus"];
  const scroller = focus.closest(".guff-body");
  if (scroller && own.height < scroller.clientHeight) {
    if (own.top < boxOf(scroller).top - 1 || own.bottom > boxOf(scroller).bottom + 1)
      faults.push("the focus is cut off");
  }
  for (const element of [...controls, ...menu.querySelectorAll(".guff-page > *")]) {
    const { left, right, top, bottom } = boxOf(element);
    const isOutside = !element.parentElement!.closest(".guff-body") && (top < 0 || bottom > innerHeight);
    if (isOutside || left < 0 || right > innerWidth) faults.push(`"${element.textContent}" is cut off`);
  }
  return {
    faults,
    index: controls.indexOf(focus as HTMLElement),
    line: controls.flatMap((other, index) => (other === focus || isOnLine(other) ? [index] : [])),
    count: controls.length,
    values: controls.map((each: any) => each.value + each.textContent).join(),
  };
}

/**
 * Goes once round the menu with Down, on a phone held each way. Every line must be reached, the focus must stay in sight,
 * and no value may change. It leaves a picture of each in out/menus.
 */
export async function tour(page, name: string) {
  for (const [way, size] of Object.entries({ upright: UPRIGHT, sideways: SIDEWAYS })) {
    await page.setViewportSize(size);
    await page.waitForFunction((width) => document.querySelector(".guff-overlay")!.clientWidth === width, size.width);
    await page.screenshot({ path: join(CHECKOUT, `out/menus/${name}-${way}.png`) });
    const first = await page.evaluate(inspect);
    const reached = new Set<number>();
    for (let now = first, presses = 0; ; presses++) {
      expect([now.faults, now.values], `${name}, ${way}`).toEqual([[], first.values]);
      for (const index of now.line) reached.add(index);
      if (presses === MOST_PRESSES || (reached.size === now.count && now.line.includes(first.index))) break;
      await page.keyboard.press("ArrowDown");
      now = await page.evaluate(inspect);
    }
    expect(reached.size, `${name}, ${way}`).toBe(first.count);
  }
}

/** Drops files, given as bytes by name. */
export function drop(page, files: Record<string, ArrayLike<number>>) {
  const entries = Object.entries(files).map(([name, bytes]) => [name, Array.from(bytes)]);
  return page.evaluate((list) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of list) dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
    const send = (type) =>
      document.body.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
    return { staysOnPage: [send("dragover"), send("drop")].every((goesOn) => !goesOn) };
  }, entries);
}

import { createGame, OrbitCamera, State } from "guff";
import { expect, onTestFinished, test, vi } from "vitest";

async function start(Play = State, bindings = {}) {
  const canvas = document.createElement("canvas");
  canvas.style.cssText = "position: fixed; left: 0; top: 0; width: 300px; height: 100px";
  document.body.append(canvas);
  const warnings = [];
  const onWarning = (warning) => warnings.push(warning);
  const game = await createGame({ canvas, states: { play: Play, cover: State }, files: [], bindings, onWarning });
  onTestFinished(() => {
    game.dispose();
    canvas.remove();
    vi.restoreAllMocks();
  });
  await game.start();
  const ticks = async () => {
    const target = game.ticks + 2;
    while (game.ticks < target) await new Promise(requestAnimationFrame);
  };
  await ticks();
  return { game, input: game.input, canvas, warnings, ticks };
}

test("gamepads have a round dead zone, let go when unplugged, and need the standard mapping", async () => {
  const { input, warnings, ticks } = await start();
  const pad = { connected: true, mapping: "standard", axes: [0.1, 0.1, 0, 0], buttons: [{ value: 1 }] };
  const odd = { connected: true, mapping: "", id: "Wheel", axes: [1, 1, 1, 1], buttons: [] };
  const pads = vi.spyOn(navigator, "getGamepads").mockReturnValue([odd, pad]);
  await ticks();
  expect([input.value("moveX"), input.down("jump"), input.device]).toEqual([0, true, "gamepad"]);
  pad.axes = [0.575 * 0.6, -0.575 * 0.8, 0, 0];
  await ticks();
  expect([input.value("moveX"), input.value("moveY")]).toEqual([expect.closeTo(0.3), expect.closeTo(0.4)]);
  pads.mockReturnValue([null, null]);
  await ticks();
  expect([input.value("moveX"), input.down("jump")]).toEqual([0, false]);
  expect(warnings.map(({ code }) => code)).toEqual(["unknown-gamepad"]);
});

test("an unknown action warns once, with a suggestion", async () => {
  const { input, warnings } = await start();
  input.set("boost", 0);
  for (const name of ["jmup", "jmup", "boost", "KeyZ", "jump"]) input.down(name);
  expect(warnings).toEqual([{ code: "unknown-action", message: expect.stringContaining('Did you mean "jump"?') }]);
});

test("touch controls wait for a finger, pinch, and let go while covered", async () => {
  class Play extends State {
    touchControls = { stick: true, look: true, buttons: { dash: "Dash" } };
  }
  const { game, input, canvas, warnings, ticks } = await start(Play);
  const finger = (type, pointerId, clientX, target = canvas) =>
    target.dispatchEvent(new PointerEvent(type, { pointerType: "touch", pointerId, clientX, bubbles: true }));
  expect([input.down("dash"), warnings, document.querySelector(".guff-touch")]).toEqual([false, [], null]);

  finger("pointerdown", 1, 50);
  finger("pointermove", 1, 140);
  finger("pointerdown", 2, 0, document.querySelector(".guff-touch-button"));
  finger("pointerdown", 3, 160);
  finger("pointermove", 3, 170);
  expect(input.pending("lookX")).toBe(10);
  finger("pointerdown", 4, 270);
  finger("pointermove", 4, 280);
  expect(input.pending("zoom")).toBeCloseTo(1);
  await ticks();
  expect([input.value("moveX"), input.down("dash")]).toEqual([expect.closeTo(1), true]);

  game.state.parent.pushState("cover");
  await ticks();
  expect([input.value("moveX"), input.down("dash"), document.querySelector(".guff-touch")]).toEqual([0, false, null]);
});

test("an orbit camera fits the canvas, and obeys drags and the wheel but not a passing mouse", async () => {
  class Play extends State {
    rig = (this.camera = new OrbitCamera({ projection: "orthographic", height: 2 }));
    onTick = (step) => this.rig.control(this.input, step);
  }
  const { game, canvas, ticks } = await start(Play);
  const { rig, camera } = game.state;
  expect([camera.right, camera.top]).toEqual([3, 1]);
  for (const type of ["mousemove", "mousedown", "mousemove", "mouseup"]) {
    canvas.dispatchEvent(new MouseEvent(type, { movementX: 100, bubbles: true }));
  }
  canvas.dispatchEvent(new WheelEvent("wheel", { deltaY: -1 }));
  await ticks();
  expect([rig.yaw, rig.distance]).toEqual([expect.closeTo(-0.4), expect.closeTo(10 / 1.1)]);
});

test("Space can be bound from a focused button", async () => {
  const { input } = await start();
  const button = document.body.appendChild(document.createElement("button"));
  onTestFinished(() => button.remove());
  const next = input.nextControl();
  const allowed = button.dispatchEvent(
    new KeyboardEvent("keydown", { code: "Space", bubbles: true, cancelable: true }),
  );
  expect([await next, allowed]).toEqual(["Space", false]);
});

test("the browser keeps its thumb buttons and its Alt shortcuts, unless the game binds them", async () => {
  const { canvas, input } = await start(State, { melee: ["MouseBack"], ping: ["MouseMiddle"] });
  const options = { bubbles: true, cancelable: true };
  const isKept = (event, target = canvas) => !target.dispatchEvent(event);
  const click = (button, target) =>
    ["mousedown", "mouseup"].map((type) => isKept(new MouseEvent(type, { ...options, button }), target));
  expect([click(1), click(3)].flat()).toEqual([true, true, true, true]);
  expect([click(0), click(4), click(3, document.body)].flat()).not.toContain(true);

  const walkWithAlt = () => [
    isKept(new KeyboardEvent("keydown", { ...options, code: "AltLeft", key: "Alt", altKey: true })),
    isKept(new KeyboardEvent("keydown", { ...options, code: "KeyD", key: "d", altKey: true })),
    isKept(new KeyboardEvent("keyup", { ...options, code: "AltLeft", key: "Alt" })),
  ];
  expect(walkWithAlt()).toEqual([false, false, false]);
  input.bind("sneak", ["AltLeft"]);
  expect(walkWithAlt()).toEqual([true, true, true]);
});

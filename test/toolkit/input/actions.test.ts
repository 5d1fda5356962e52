import { State } from "guff";
import { createHeadlessGame } from "guff/node";
import { expect, test } from "vitest";

const start = (options) => createHeadlessGame({ states: { play: State, other: State }, ...options });

test.each([30, 120])("a second of stick is a thousand pixels at %i ticks a second", async (tickRate) => {
  using game = await start({ tickRate });
  game.input.set("GamepadRightY", -1);
  let pixels = 0;
  for (let tick = 0; tick < tickRate; tick++) {
    await game.step();
    pixels += game.input.value("lookY");
  }
  expect(pixels).toBeCloseTo(1000);
  expect(game.input.pending("lookY", 0.5)).toBeCloseTo(500 / tickRate);
});

test("sensitivity comes from the config, and changes at run time", async () => {
  using game = await start({ config: { sensitivity: { moveX: 0.25 } } });
  game.input.set("KeyD", 1);
  await game.step();
  expect([game.input.value("moveX"), game.input.down("moveX")]).toEqual([0.25, true]);
  game.input.setSensitivity("KeyD", -1);
  await game.step();
  expect([game.input.value("moveX"), game.input.sensitivity("moveX")]).toEqual([-0.25, 0.25]);
  expect(() => game.input.setSensitivity("lookX", NaN)).toThrow(expect.objectContaining({ code: "bad-argument" }));
});

test.each([
  ["jump", "KeyJ", 1, ["KeyJ", "GamepadA"]],
  ["jump", "GamepadY", 1, ["GamepadY", "Space"]],
  ["jump", "Escape", 1, ["Space", "GamepadA"]],
  ["-lookX", "KeyJ", 1, ["-KeyJ", "MouseX", "GamepadRightX"]],
  ["-lookX", "GamepadLeftX", -1, ["GamepadLeftX", "MouseX"]],
])("rebinding %s by pressing %s, which the game does not see", async (action, control, value, expected) => {
  using game = await start();
  const rebinding = game.state.input.rebind(action);
  game.input.set(control, value);
  await rebinding;
  game.input.set(control, value * 0.9);
  await game.step();
  expect(game.input.bindings[action.replace("-", "")]).toEqual(expected);
  expect(game.input.down(control)).toBe(false);

  game.input.set(control, 0);
  game.input.set(control, value);
  await game.step();
  expect(game.input.pressed(control)).toBe(true);
});

test("waiting for a control ignores one already held, and ends with a newer wait or with its state", async () => {
  using game = await start();
  const { input, parent } = game.state;
  input.set("GamepadRT", 0.8);
  const [first, second] = [input.nextControl(), input.nextControl()];
  input.set("GamepadRT", 1);
  input.set("GamepadLeftY", -1);
  expect([await first, await second]).toEqual([undefined, "-GamepadLeftY"]);

  const third = input.nextControl();
  parent.changeState("other");
  await game.step();
  expect(await third).toBeUndefined();
});

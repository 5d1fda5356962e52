import { expect, test } from "vitest";
import { defineAssetKind, defineService, Services, State } from "../../src/entry/guff.js";
import { createHeadlessGame } from "../../src/node/create-headless-game.js";

const Weather = defineService<string>("weather");
const Shout = defineAssetKind<string>("shout");
const weather = (name) => ({ name, provides: [Weather], start: (context) => context.provide(Weather, name) });

test("services, providers and kinds of asset are found by their values", async () => {
  const [sun, rain] = [weather("sun"), weather("rain")];
  const shouting = {
    name: "shouting",
    needs: [Weather, Services.config],
    start: (context) => context.addLoader(Shout, { load: async ({ path }) => `${path} ${context.use(Weather, sun)}!` }),
  };
  using game = await createHeadlessGame({ states: { play: State }, plugins: [shouting, sun, rain] });
  expect(game.use(Services.files)).toBe(game.files);
  expect(game.use(Weather)).toBe("rain");
  game.choose(Weather, sun);
  expect(game.use(Weather)).toBe("sun");
  expect(await game.state.assets.load(Shout, "more")).toBe("more sun!");
  expect(() => game.use(Weather, weather("snow"))).toThrow('No plugin "snow" provides "weather"');
});

test("a plugin's misspelt list is named", async () => {
  const plugins = [{ name: "radio", need: [Weather], start() {} }];
  await expect(createHeadlessGame({ states: { play: State }, plugins })).rejects.toThrow('Did you mean "needs"?');
});

// Every public function, method and constructor that takes options names a misspelt one.
import { Object3D, PointLight } from "three";
import { afterAll, beforeAll, expect, test } from "vitest";
import * as guff from "guff";
import { ComponentManager } from "guff/components";
import { defineEffect, emitter, Fire, postProcessing } from "guff/effects";
import { menus } from "guff/menus";
import { addBots, Bot, pathfinder, senses } from "guff/navigation";
import { connect, joinWorld } from "guff/net";
import { compileMap, createHeadlessGame, openProject, serve } from "guff/node";
import { load } from "guff/persistence";
import { carriable, rigidBody } from "guff/physics";
import { continueWorld, LevelView, loadWorld, Walker, WorldView } from "guff/quake3";
import { guff as plugin } from "guff/vite";
import { levelBytes, room } from "./support/levels.js";
import { at, cube, hallWorld } from "./support/worlds.js";
import { tone } from "./toolkit/audio/tones.js";
import { md3Lift } from "./toolkit/models/samples.js";

const { t } = guff;
const Bell = guff.defineComponent({ name: "bell", outputs: { rang: t.signal() } });
const Rang = guff.defineEvent("rang");
const Crate = guff.defineEntity({ name: "crate", events: [Rang] });
const keeping = (state) =>
  guff.defineEntity({ name: "a", systems: [guff.defineSystem({ name: "a", start: (_, { keep }) => keep(state) })] });
const [from, to, bytes] = [at(0, 1, 0), at(1, 1, 0), new Uint8Array()];
const NO_SERVER = "http://127.0.0.1:0/";
let game, files, state, assets, world, sound, music, font, model;

beforeAll(async () => {
  const map = levelBytes({ brushes: room([-64, -64, 0], [64, 64, 128]) });
  const sources = [{ "a.wav": tone(440, 0.01), "a.md3": md3Lift(), "maps/a.bsp": map }];
  game = await createHeadlessGame({ states: { play: guff.State }, files: sources });
  ({ files, state } = game);
  assets = state.assets;
  world = await hallWorld({ entities: [Crate] });
  [sound, music] = [await assets.sound("a.wav"), await assets.music("a.wav")];
  [font, model] = [await assets.font(), await assets.model("a.md3")];
});

afterAll(() => {
  world.dispose();
  game.dispose();
});

/** A name, a real option, and the call. The test passes that option without its last letter. */
const CALLS: [string, string, (options: any) => unknown][] = [
  ["createGame", "canvas", (options) => guff.createGame(options)],
  ["createHeadlessGame", "plugins", (options) => createHeadlessGame(options)],
  ["menus", "settings", (options) => menus(options)],
  ["defineEffect", "particles", (options) => defineEffect(options)],
  ["emitter", "offset", (options) => emitter(Fire, options)],
  ["postProcessing", "vignette", (options) => postProcessing(options)],
  ["game.until", "maxTicks", (options) => game.until(() => true, options)],
  ["state.loadWorld", "controls", (options) => state.loadWorld("a", options)],
  ["Cache", "release", (options) => new guff.Cache(options)],
  ["scope.listen", "passive", (options) => state.scope.listen(new EventTarget(), "a", () => {}, options)],
  ["FreeCamera", "lookAt", (options) => new guff.FreeCamera(options)],
  ["OrbitCamera", "distance", (options) => new guff.OrbitCamera(options)],
  ["TrackingCamera", "projection", (options) => new guff.TrackingCamera(options)],
  ["assets.texture", "mipmaps", (options) => assets.texture(undefined, options)],
  ["assets.model", "clips", (options) => assets.model("a.md3", options)],
  ["assets.playlist", "shuffle", (options) => assets.playlist(["a.wav"], options)],
  ["assets.levelView", "flares", (options) => assets.levelView(world.level, options)],
  ["model.play", "restart", (options) => model.play("any", options)],
  ["sound.play", "volume", (options) => sound.play(options)],
  ["sound.stop", "fade", (options) => sound.stop(options)],
  ["music.play", "loop", (options) => music.play(options)],
  ["music.stop", "fade", (options) => music.stop(options)],
  ["playback.stop", "fade", (options) => sound.play().stop(options)],
  ["font.text", "color", (options) => font.text("a", options)],
  ["font.measure", "maxWidth", (options) => font.measure("a", options)],
  ["text.set", "opacity", (options) => font.text("a").set(options)],
  ["overlay.place", "margin", (options) => state.overlay.place(new Object3D(), "top", options)],

  ...["boolean", "integer", "float", "double", "character", "string", "vec3"].map((type): (typeof CALLS)[number] => [
    `t.${type}`,
    "default",
    (options) => t[type](options),
  ]),
  ["t.ref", "doc", (options) => t.ref(options)],
  ["t.signal", "doc", (options) => t.signal(options)],
  ["t.enum", "default", (options) => t.enum(["a"], options)],
  ["t.vector", "default", (options) => t.vector(t.float(), options)],
  ["t.struct", "default", (options) => t.struct("point", {}, options)],
  ["defineComponent", "outputs", (options) => guff.defineComponent({ name: "a", ...options })],
  ["defineComposite", "wires", (options) => guff.defineComposite({ name: "a", parts: {}, ...options })],
  ["defineEntity", "touch", (options) => guff.defineEntity({ name: "a", ...options })],
  ["defineSystem", "prepare", (options) => guff.defineSystem({ name: "a", ...options })],
  ["keep", "hashed", (options) => hallWorld({ entities: [keeping(options)] })],
  ["defineEvent", "reach", (options) => guff.defineEvent("a", t.float(), options)],
  ["t.entity", "doc", (options) => t.entity(Crate, options)],
  ["withLooks", "model", (options) => guff.withLooks(Crate, options)],
  ["rigidBody", "friction", (options) => rigidBody(options)],
  ["carriable", "throwSpeed", (options) => carriable(options)],
  ["ComponentManager", "tickRate", (options) => new ComponentManager(options)],
  ["manager.register", "config", (options) => new ComponentManager().register(Bell, { name: "a", ...options })],
  [
    "manager.connect",
    "delay",
    (options) => world.manager.connect(world.player, "died", world.player, "damage", options),
  ],
  ["manager.observe", "onMessage", (options) => world.manager.observe(options)],
  ["load", "formats", (options) => load(new ComponentManager(), bytes, options)],

  ["loadWorld", "entities", (options) => loadWorld(files, "a", options)],
  ["continueWorld", "entities", (options) => continueWorld(files, bytes, options)],
  ["playReplay", "entities", (options) => guff.playReplay(files, bytes, options)],
  ["world.tick", "pressed", (options) => world.tick(options)],
  ["world.control", "pressed", (options) => world.control(world.player, options)],
  ["world.changeLevel", "spawn", (options) => world.changeLevel("hall", options)],
  ["defineSequence", "skippable", (options) => guff.defineSequence(options)],
  ["SaveSlots", "count", (options) => new guff.SaveSlots("a", options)],
  ["saves.autosave", "every", (options) => new guff.SaveSlots("a").autosave(world, options)],
  ["world.spawn", "position", (options) => world.spawn(Crate, options)],
  ["world.traceRay", "ignore", (options) => world.traceRay(from, to, options)],
  ["world.traceBox", "mask", (options) => world.traceBox(from, to, cube(0.1), options)],
  ["world.walk", "crouch", (options) => world.walk(world.player, { move: to, ...options }, 0.01)],
  ["world.emit", "at", (options) => world.emit(Rang, undefined, options)],
  ["level.triangles", "hulls", (options) => world.level.triangles(undefined, options)],
  ["SaveSlot", "ask", (options) => new guff.SaveSlot("a", options)],
  ["world.sound", "volume", (options) => world.sound("a.wav", options)],
  ["createWalker", "tracer", (options) => guff.createWalker(world.level, guff.Player, options)],
  ["health", "armor", (options) => guff.health(options)],
  ["team", "name", (options) => guff.team(options)],
  ["pushable", "mass", (options) => guff.pushable(options)],
  ["inventory", "limits", (options) => guff.inventory(options)],
  ["pickup", "count", (options) => guff.pickup(options)],
  ["usable", "prompt", (options) => guff.usable(options)],
  ["fallDamage", "safeHeight", (options) => guff.fallDamage(options)],
  ["footsteps", "stride", (options) => guff.footsteps(options)],
  ["breakable", "debris", (options) => guff.breakable(options)],
  ["projectile", "gravity", (options) => guff.projectile(options)],
  ["weapon", "cooldown", (options) => guff.weapon(options)],
  ["explode", "radius", (options) => guff.explode(world, from, options)],
  ["steerPlayer", "speed", (options) => guff.steerPlayer(world.player, 0.01, options)],
  [
    "walker.walk",
    "jump",
    (options) => new Walker(world.level, { position: from }).walk({ move: to, ...options }, 0.01),
  ],
  [
    "view.addLight",
    "shadows",
    async (options) =>
      (await LevelView.load(world.level, files, { headless: true })).addLight(new PointLight(), options),
  ],
  ["LevelView.load", "worldOnly", (options) => LevelView.load(world.level, files, options)],
  ["WorldView.load", "effects", (options) => WorldView.load(world, files, options)],

  ["bake", "variant", (options) => guff.bake(world.level, files, options)],
  ["pathfinder", "turnSpeed", (options) => pathfinder(options)],
  ["senses", "memory", (options) => senses(options)],
  ["steer", "goTo", (options) => new Bot(files, guff.Player).steer(world.player, options)],
  ["addBots", "count", (options) => addBots(world, files, options)],

  ["connect", "room", (options) => connect(NO_SERVER, { files, ...options })],
  ["joinWorld", "messages", (options) => joinWorld(state, NO_SERVER, options)],
  ["serve", "maxPlayers", (options) => serve({ sources: [], map: "a", ...options })],
  ["compileMap", "threads", (options) => compileMap({ name: "a", text: "" }, options)],
  ["the Vite plugin", "decoders", (options) => plugin(options)],
  ["openProject", "draft", (options) => openProject(".", options)],
];

test.each(CALLS)("%s names a misspelling of %s", async (_, option, call) => {
  const misspelt = option.slice(0, -1);
  const message = new RegExp(`"${misspelt}".*Did you mean "${option}"\\?`);
  await expect(async () => call({ [misspelt]: undefined })).rejects.toThrow(message);
});

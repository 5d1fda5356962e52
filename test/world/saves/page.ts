import { createGame, hashWorld, playReplay, Recorder, State } from "guff";
import { openFiles } from "guff/quake3";
import { entities, inputAt, yard } from "./yard.js";

export async function play(bytes) {
  const { world, ...outcome } = await playReplay(await openFiles([yard()]), new Uint8Array(bytes), { entities });
  return { ...outcome, hash: hashWorld(world) };
}

export async function playHeap(bytes) {
  const { heap, heapEntities: entities } = await import("../../physics/yard.js");
  const { world, ...outcome } = await playReplay(await openFiles([heap]), new Uint8Array(bytes), { entities });
  return { ...outcome, hash: hashWorld(world) };
}

/** Records a game that is drawn, with a clock that makes each frame last as long as asked. */
export async function record({ framesPerSecond, ticks }) {
  let now = 0;
  window.requestAnimationFrame = (frame) => window.setTimeout(() => frame((now += 1000 / framesPerSecond)));
  window.cancelAnimationFrame = (id) => clearTimeout(id);

  const recorder = new Recorder();
  const { promise, resolve, reject } = Promise.withResolvers();
  let frames = 0;
  class Play extends State {
    world;
    async onLoad() {
      this.world = await this.loadWorld("yard", { entities, seed: 3 });
      recorder.follow(this.world);
    }
    onTick() {
      this.world.tick(inputAt(this.world.ticks));
      if (this.world.ticks === ticks) resolve({ frames, bytes: [...recorder.bytes()] });
    }
    onRender() {
      frames++;
    }
  }
  const canvas = document.createElement("canvas");
  const game = await createGame({
    canvas: document.body.appendChild(canvas),
    files: [yard()],
    states: { play: Play },
    onError: reject,
  });
  try {
    await game.start();
    return await promise;
  } finally {
    game.dispose();
  }
}

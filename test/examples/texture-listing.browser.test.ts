// The listing in section 3 of Valente and Conci's paper on Guff, a step at a time.
import { createGame, State } from "guff";
import { Mesh, MeshBasicMaterial, PlaneGeometry, type Texture } from "three";
import { expect, onTestFinished, test } from "vitest";

type Owned = Texture & Disposable;

/** One green pixel. */
const TGA = Uint8Array.of(0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, 0, 255, 0);

async function jpeg(): Promise<Uint8Array> {
  const canvas = new OffscreenCanvas(8, 8);
  canvas.getContext("2d")!.fillRect(0, 0, 8, 8);
  return new Uint8Array(await (await canvas.convertToBlob({ type: "image/jpeg" })).arrayBuffer());
}

async function startGame() {
  const files = [{ "abc.jpg": await jpeg(), "xyz.tga": TGA }];
  const game = await createGame({ states: { first: State, second: State }, files });
  onTestFinished(() => game.dispose());
  await game.start();
  const { renderer } = game.screen!;
  const before = renderer.info.memory.textures;
  /** Sends textures to the graphics card, then counts the images in the cache and the textures on the card. */
  const live = (...textures: Texture[]) => {
    for (const texture of textures) renderer.initTexture(texture);
    return { cached: game.use<{ size: number }>("textures").size, uploaded: renderer.info.memory.textures - before };
  };
  return { game, live };
}

test("default, load, assign, reload, and release at the end of the block", async () => {
  const { game, live } = await startGame();
  const { assets } = game.state;
  expect(live()).toEqual({ cached: 0, uploaded: 0 });
  {
    // JavaScript's assignment releases nothing, so a variable that changes is released by hand as it does.
    using block = game.state.scope.child();
    const replace = (old: Owned, next: Owned) => {
      old[Symbol.dispose]();
      return block.own(next);
    };

    // Texture2 t1;
    let t1 = block.own(await assets.texture());
    expect(t1.name).toBe("checkerboard");
    expect(live(t1)).toEqual({ cached: 1, uploaded: 1 });

    // Texture2 t2 ("abc.jpg");
    let t2 = block.own(await assets.texture("abc.jpg"));
    expect(t2.name).toBe("abc.jpg");
    expect(live(t1, t2)).toEqual({ cached: 2, uploaded: 2 });

    // t2 = t1;
    t2 = replace(t2, await assets.texture());
    expect(t2.source).toBe(t1.source);
    expect(live(t1, t2)).toEqual({ cached: 1, uploaded: 1 });

    // t1.load ("xyz.tga");
    t1 = replace(t1, await assets.texture("xyz.tga"));
    expect([t1.name, t2.name]).toEqual(["xyz.tga", "checkerboard"]);
    expect(live(t1, t2)).toEqual({ cached: 2, uploaded: 2 });
  }
  expect(live()).toEqual({ cached: 0, uploaded: 0 });
});

test("`using` releases a texture at the end of its block, and a state releases the rest", async () => {
  const { game, live } = await startGame();
  const { assets, scene, parent } = game.state;
  const kept = await assets.texture("xyz.tga");
  scene.add(new Mesh(new PlaneGeometry(), new MeshBasicMaterial({ map: kept })));
  {
    using passing = await assets.texture("abc.jpg");
    expect(live(kept, passing)).toEqual({ cached: 2, uploaded: 2 });
  }
  expect(live(kept)).toEqual({ cached: 1, uploaded: 1 });
  parent.changeState("second");
  await expect.poll(() => live(), { timeout: 10_000 }).toEqual({ cached: 0, uploaded: 0 });
});

import { createGame, State } from "guff";
import { Mesh, MeshBasicMaterial, PlaneGeometry } from "three";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { deferred } from "../support/logging-states.js";

async function startGame(states, options = {}) {
  const canvas = document.createElement("canvas");
  canvas.style.cssText = "width: 120px; height: 80px; margin: 20px";
  document.body.append(canvas);
  const game = await createGame({ canvas, states, files: [], ...options });
  onTestFinished(() => {
    game.dispose();
    canvas.remove();
  });
  await game.start();
  return { game, canvas };
}

const nextFrame = () => new Promise(requestAnimationFrame);

async function ticks(game, count = 2) {
  const target = game.ticks + count;
  while (game.ticks < target) await nextFrame();
}

function key(type, code, init = {}, target = document.body) {
  const event = new KeyboardEvent(type, { code, key: code, bubbles: true, cancelable: true, ...init });
  target.dispatchEvent(event);
  return event;
}

describe("keyboard and mouse", () => {
  test("keys go by their place, as events and as queries", async () => {
    const onKeyDown = vi.fn();
    const { game } = await startGame({
      play: class extends State {
        onKeyDown = onKeyDown;
      },
    });
    expect(key("keydown", "KeyW", { key: "z" }).defaultPrevented).toBe(true);
    key("keydown", "KeyW", { key: "z", repeat: true });
    expect(key("keydown", "KeyS", { metaKey: true }).defaultPrevented).toBe(false);
    key("keyup", "KeyS");
    await ticks(game);
    expect(game.input.value("moveY")).toBe(1);
    expect(onKeyDown.mock.calls[0]).toEqual([{ code: "KeyW", key: "z" }]);
    expect(onKeyDown).toHaveBeenCalledTimes(2);
  });

  test.each([
    ["blur", () => window.dispatchEvent(new Event("blur"))],
    ["Meta going up", () => key("keyup", "MetaLeft")],
  ])("%s releases held keys", async (_, happen) => {
    const onKeyUp = vi.fn();
    const { game } = await startGame({
      play: class extends State {
        onKeyUp = onKeyUp;
      },
    });
    key("keydown", "KeyW");
    await ticks(game);
    happen();
    await ticks(game);
    expect(game.input.down("KeyW")).toBe(false);
    expect(onKeyUp).toHaveBeenCalledOnce();
  });

  test("typing in a field is not playing", async () => {
    class Form extends State {
      ui(root) {
        root.append((this.field = document.createElement("input")));
      }
    }
    const { game } = await startGame({ form: Form });
    expect(key("keydown", "Space", {}, game.state.field).defaultPrevented).toBe(false);
    await ticks(game);
    expect(game.input.down("jump")).toBe(false);
  });

  test("the key that closes a menu does not reopen it", async () => {
    class Play extends State {
      onTick() {
        if (this.input.pressed("pause")) this.parent.pushState("pause");
      }
    }
    class Pause extends State {
      onKeyDown() {
        this.parent.popState();
      }
    }
    const { game } = await startGame({ play: Play, pause: Pause });
    for (const expected of ["pause", "play"]) {
      key("keydown", "Escape");
      key("keyup", "Escape");
      await ticks(game, 4);
      expect(game.state.name).toBe(expected);
    }
  });

  test("the mouse reports from the canvas's corner, and its movement reaches one tick", async () => {
    class Aim extends State {
      turned = 0;
      onMouseDown = vi.fn();
      onMouseUp = vi.fn();
      onMouseMove = vi.fn();
      onTick() {
        this.turned += this.input.value("lookX");
      }
    }
    const { game, canvas } = await startGame({ aim: Aim });
    const { left, top } = canvas.getBoundingClientRect();
    const at = { clientX: left + 10, clientY: top + 30, bubbles: true };
    canvas.dispatchEvent(new MouseEvent("mousemove", { ...at, movementX: 7 }));
    canvas.dispatchEvent(new MouseEvent("mousedown", { ...at, button: 2 }));
    document.body.dispatchEvent(new MouseEvent("mouseup", { ...at, button: 2 }));
    expect(game.input.pending("lookX")).toBe(7);
    await ticks(game, 3);

    const { state } = game;
    expect(state.turned).toBe(7);
    expect(game.input.mouse).toEqual({ x: 10, y: 30 });
    expect(state.onMouseMove).toHaveBeenCalledWith({ x: 10, y: 30, deltaX: 7, deltaY: 0 });
    expect(state.onMouseDown).toHaveBeenCalledWith({ code: "MouseRight", x: 10, y: 30 });
    expect(state.onMouseUp).toHaveBeenCalledOnce();
  });

  test("what the mouse does during a load does not reach the next state", async () => {
    const gate = deferred();
    class Aim extends State {
      turned = 0;
      scrolled = false;
      onLoad = () => gate.promise;
      onTick() {
        this.turned += this.input.value("lookX");
        this.scrolled ||= this.input.pressed("WheelUp");
      }
    }
    const { game, canvas } = await startGame({ menu: State, aim: Aim });
    game.state.parent.changeState("aim");
    await nextFrame();
    canvas.dispatchEvent(new MouseEvent("mousemove", { movementX: 300, bubbles: true }));
    canvas.dispatchEvent(new WheelEvent("wheel", { deltaY: -1 }));
    gate.resolve();
    await ticks(game);
    expect([game.state.turned, game.state.scrolled]).toEqual([0, false]);
  });

  test.each(["unlock", "blur unlock", "unlock blur"])("leaving by %s pauses, and stays paused", async (events) => {
    class Play extends State {
      pointerLock = true;
      onResume = vi.fn();
      onTick() {
        if (this.input.pressed("pause")) this.parent.pushState("pause");
      }
      onDeactivate() {
        this.parent.pushState("pause");
      }
    }
    class Pause extends State {
      onTick() {
        if (this.input.pressed("pause")) this.parent.popState();
      }
    }
    const request = vi.spyOn(HTMLCanvasElement.prototype, "requestPointerLock").mockResolvedValue();
    onTestFinished(() => request.mockRestore());
    const { game, canvas } = await startGame({ play: Play, pause: Pause });
    const play = game.state;
    await ticks(game);
    const holder = vi.spyOn(document, "pointerLockElement", "get").mockReturnValue(canvas);
    onTestFinished(() => holder.mockRestore());
    document.dispatchEvent(new Event("pointerlockchange"));
    await ticks(game);

    holder.mockReturnValue(null);
    for (const event of events.split(" ")) {
      if (event === "blur") window.dispatchEvent(new Event("blur"));
      else document.dispatchEvent(new Event("pointerlockchange"));
    }
    await ticks(game, 4);
    expect(game.state.name).toBe("pause");
    expect(play.onResume).not.toHaveBeenCalled();
  });

  test("a lock without raw movement is asked for plainly, and a refused one again on the next click", async () => {
    const request = vi.spyOn(HTMLCanvasElement.prototype, "requestPointerLock");
    onTestFinished(() => request.mockRestore());
    request.mockRejectedValueOnce(new DOMException("", "NotSupportedError"));
    request.mockRejectedValue(new DOMException("", "SecurityError"));
    class Look extends State {
      pointerLock = true;
      onMouseDown = vi.fn();
    }
    const { game, canvas } = await startGame({ look: Look });
    await ticks(game, 4);
    expect(request.mock.calls).toEqual([[{ unadjustedMovement: true }], [undefined]]);
    canvas.dispatchEvent(new MouseEvent("mousedown"));
    expect(request).toHaveBeenCalledTimes(3);
    expect(game.state.onMouseDown).not.toHaveBeenCalled();
  });
});

describe("the screen", () => {
  const square = (color, size) =>
    class extends State {
      onUpdate = vi.fn();
      onRender = vi.fn();
      onResize = vi.fn();
      onEnter() {
        this.scene.add(new Mesh(new PlaneGeometry(size, size), new MeshBasicMaterial({ color })));
        this.camera.position.z = 1;
      }
    };

  function pixel(canvas, x, y) {
    const context = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    context.drawImage(canvas, 0, 0);
    return [...context.getImageData(x, y, 1, 1).data];
  }

  test("a covered state is drawn at rest beneath the one that covers it, and is freed on exit", async () => {
    const { game, canvas } = await startGame({ red: square("red", 9), blue: square("blue", 0.5), empty: State });
    const red = game.state;
    red.parent.pushState("blue");
    await ticks(game);
    red.onUpdate.mockClear();
    await nextFrame();
    expect(pixel(canvas, 2, 2)).toEqual([255, 0, 0, 255]);
    expect(pixel(canvas, 60, 40)).toEqual([0, 0, 255, 255]);
    expect(red.onRender).toHaveBeenLastCalledWith(1);
    expect(red.onUpdate).not.toHaveBeenCalled();

    red.parent.changeState("empty");
    await ticks(game);
    expect(game.screen.renderer.info.memory.geometries).toBe(0);
  });

  test("each state hears the canvas's size once, before its first update", async () => {
    const { game } = await startGame({ red: square("red", 1), blue: square("blue", 1) });
    const red = game.state;
    await ticks(game);
    red.parent.pushState("blue");
    await ticks(game);
    for (const { onResize, onUpdate } of [red, game.state]) {
      expect(onResize.mock.calls).toEqual([[120, 80]]);
      expect(onResize).toHaveBeenCalledBefore(onUpdate);
    }
  });

  test("the buffer, the camera and the ui follow the canvas", async () => {
    class Hud extends square("red", 1) {
      ui(root) {
        this.root = root;
      }
    }
    const { game, canvas } = await startGame({ hud: Hud });
    const hud = game.state;
    canvas.style.width = "240px";
    await vi.waitFor(() => expect(hud.onResize).toHaveBeenCalledWith(240, 80));
    expect([canvas.width, hud.camera.aspect]).toEqual([240, 3]);
    expect(hud.root.getBoundingClientRect().toJSON()).toEqual(canvas.getBoundingClientRect().toJSON());
    game.dispose();
    expect(document.querySelector(".guff-overlay")).toBeNull();
  });

  test("a canvas that CSS does not size keeps its size on a dense screen", async () => {
    vi.stubGlobal("devicePixelRatio", 2);
    onTestFinished(() => void vi.unstubAllGlobals());
    const { game, canvas } = await startGame({ play: State });
    canvas.style.cssText = "";
    Object.assign(canvas, { width: 100, height: 50 });
    await ticks(game, 8);
    expect([canvas.clientWidth, canvas.clientHeight, canvas.width, canvas.height]).toEqual([100, 50, 200, 100]);
  });

  test("focus and a hidden tab are told once, and the tab's return brings no burst", async () => {
    class Watch extends State {
      onActivate = vi.fn();
      onDeactivate = vi.fn();
      onUpdate = vi.fn();
    }
    const { game } = await startGame({ watch: Watch });
    await ticks(game);
    const hidden = vi.spyOn(document, "hidden", "get").mockReturnValue(true);
    window.dispatchEvent(new Event("blur"));
    document.dispatchEvent(new Event("visibilitychange"));
    hidden.mockRestore();
    document.dispatchEvent(new Event("visibilitychange"));
    window.dispatchEvent(new Event("focus"));
    await nextFrame();

    expect(game.state.onDeactivate).toHaveBeenCalledOnce();
    expect(game.state.onActivate).toHaveBeenCalledOnce();
    expect(game.state.onUpdate).toHaveBeenLastCalledWith(0);
  });

  test("an async ui that fails is reported", async () => {
    const onError = vi.fn();
    const failure = new Error("no template");
    class Hud extends State {
      ui = () => Promise.reject(failure);
    }
    const { game } = await startGame({ hud: Hud }, { onError });
    await ticks(game);
    expect(onError.mock.calls).toEqual([[failure]]);
  });

  test("a load shows a bar, and its failure a message, over the old state", async () => {
    const logged = vi.spyOn(console, "error").mockImplementation(() => {});
    onTestFinished(() => logged.mockRestore());
    const gate = deferred();
    class Broken extends State {
      async onLoad() {
        await this.assets.texture();
        await gate.promise;
        throw new Error("<b>no map</b>");
      }
    }
    const { game } = await startGame({ menu: State, broken: Broken });
    game.state.parent.changeState("broken");
    await vi.waitFor(() => expect(document.querySelector(".guff-loading progress").value).toBeGreaterThan(0));
    gate.resolve();
    await vi.waitFor(() => expect(document.querySelector(".guff-error span").textContent).toBe("<b>no map</b>"));
    expect(document.querySelector(".guff-loading")).toBeNull();
    await ticks(game);
    expect(game.state.name).toBe("menu");
  });
});

import { createGame, type Plugin } from "guff";
import { Tour } from "../../examples/tour/tour.js";

export interface TourOptions {
  archives: string[];
  map: string;
  vsync: boolean;
  /** Default: once round. */
  seconds?: number;
}

export interface TourResult {
  /** About a second each. */
  samples: { frames: number; seconds: number }[];
  gpu: string;
  size: string;
  metres: number;
  laps: number;
}

declare global {
  interface Window {
    runTour(options: TourOptions): Promise<TourResult>;
  }
}

/** Shaders compile and textures upload in the first frames. */
const WARM_UP_SAMPLES = 1;
const TRACKS = 2;

window.runTour = async ({ archives, map, vsync, seconds = Infinity }) => {
  let afterDraw = (): void => {};
  const counter: Plugin = { name: "counter", start: (context) => context.on("afterDraw", () => afterDraw()) };
  const args = { map, music: [] as string[] };
  using game = await createGame({
    states: { tour: Tour },
    args,
    files: archives,
    config: { video: { vsync } },
    plugins: [counter],
  });
  args.music = game.files.list("music", ".ogg").slice(0, TRACKS);
  await game.start();
  const tour = game.state;
  if (!(tour instanceof Tour)) throw new Error(`The tour of ${map} did not load.`);

  const gl = game.screen!.renderer.getContext();
  const samples: TourResult["samples"] = [];
  await new Promise<void>((finish) => {
    let frames = 0;
    let start = performance.now();
    afterDraw = () => {
      frames++;
      if (performance.now() - start < 1000) return;
      // Reading a pixel waits for the graphics card, so that no frame counts that is only queued.
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      const now = performance.now();
      samples.push({ frames, seconds: (now - start) / 1000 });
      [frames, start] = [0, now];
      if (tour.laps >= 1 || samples.length >= WARM_UP_SAMPLES + seconds) finish();
    };
  });

  return {
    samples: samples.slice(WARM_UP_SAMPLES),
    gpu: gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER),
    size: `${gl.drawingBufferWidth}x${gl.drawingBufferHeight}`,
    metres: tour.route.getLength(),
    laps: tour.laps,
  };
};

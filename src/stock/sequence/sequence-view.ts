// Shows what playing sequences hold in their data: subtitles, voices, the letterbox and the camera.
import { MathUtils, Object3D } from "three";
import type { Entity, Playback, Sound, SystemView, SystemViewContext } from "../../world/public.js";
import type { PlaybackSignature, Pose } from "./playback.js";

type Playing = Entity<PlaybackSignature>;

// `:where` keeps every rule weaker than the game's own.
const STYLE = `
:where(.guff-sequence) { position: absolute; inset: 0; overflow: hidden; pointer-events: none }
:where(body > .guff-sequence) { position: fixed }
:where(.guff-letterbox) { position: absolute; inset: 0 }
:where(.guff-letterbox)::before, :where(.guff-letterbox)::after { content: ""; position: absolute; left: 0; right: 0;
  height: 0; background: #000; transition: height 0.4s }
:where(.guff-letterbox)::before { top: 0 }
:where(.guff-letterbox)::after { bottom: 0 }
:where(.guff-letterboxed .guff-letterbox)::before, :where(.guff-letterboxed .guff-letterbox)::after {
  height: var(--guff-letterbox, 12%) }
:where(.guff-subtitles) { position: absolute; inset: auto 5% 14%; display: grid; gap: 0.25em; justify-items: center;
  color: #fff; font: 500 clamp(1rem, 3.4vmin, 1.75rem)/1.35 system-ui, sans-serif; text-align: center }
:where(.guff-subtitle) { margin: 0; max-width: 40em; padding: 0.2em 0.6em; border-radius: 0.25em; background: #000b;
  white-space: pre-line; overflow-wrap: anywhere }
:where(.guff-speaker) { color: #ffd479; font-weight: 600 }
:where(.guff-speaker)::after { content: ": " }
:where(.guff-skippable)::after { content: var(--guff-skip, "Jump to skip"); position: absolute; right: 1rem;
  bottom: 0.75rem; color: #fffa; font: 0.85rem system-ui, sans-serif; text-shadow: 0 1px 2px #000 }
:where(.guff-overlay:has(.guff-cutscene) .guff-hud) { visibility: hidden }
@media (prefers-reduced-motion: reduce) {
  :where(.guff-letterbox)::before, :where(.guff-letterbox)::after { transition: none } }`;

/** `all` gives the world's sequences. */
export function showSequences(all: (context: SystemViewContext) => readonly Playing[]): SystemView {
  return async (context) => {
    const showText = createCaptions(context);
    const moveCamera = createCamera(context);
    const speak = await createVoices(context, all(context));
    return {
      update(delta) {
        const playing = all(context).filter((sequence) => sequence.is("playing"));
        showText(playing);
        speak(playing);
        moveCamera(
          playing.find(({ data }) => data.shot !== "none"),
          delta,
        );
      },
    };
  };
}

function createCaptions({ overlay, scope }: SystemViewContext): (playing: readonly Playing[]) => void {
  const subtitles = Object.assign(element("div", "guff-subtitles"), { ariaLive: "polite" });
  const root = element("div", "guff-sequence");
  root.append(element("style", "", STYLE), element("div", "guff-letterbox"), subtitles);
  overlay().prepend(root);
  scope.defer(() => root.remove());

  let shown = "[]";
  return (playing) => {
    const isHeld = ({ config, data }: Playing): boolean => config.holdsPlayers && data.shot !== "none";
    root.classList.toggle(
      "guff-letterboxed",
      playing.some(({ data }) => data.letterbox),
    );
    root.classList.toggle(
      "guff-cutscene",
      playing.some(({ data }) => data.shot !== "none"),
    );
    root.classList.toggle(
      "guff-skippable",
      playing.some((each) => isHeld(each) && each.config.skippable),
    );
    const lines = playing.flatMap(({ data: { speaker, line } }) => (line ? { speaker, line } : []));
    if (JSON.stringify(lines) === shown) return;
    shown = JSON.stringify(lines);
    subtitles.replaceChildren();
    for (const { speaker, line } of lines) {
      const paragraph = subtitles.appendChild(element("p", "guff-subtitle"));
      if (speaker) paragraph.append(element("span", "guff-speaker", speaker));
      paragraph.append(line);
    }
  };
}

function element(tag: string, className: string, textContent = ""): HTMLElement {
  return Object.assign(document.createElement(tag), { className, textContent });
}

async function createVoices(
  { loadSound }: SystemViewContext,
  sequences: readonly Playing[],
): Promise<(playing: readonly Playing[]) => void> {
  const sounds = new Map<string, Sound>();
  const asked = new Set<string>();
  // A recording that is missing has been warned of among the assets, and its line still shows.
  const load = (list: readonly Playing[]) =>
    list
      .flatMap(({ config }) => config.steps)
      .map(async ({ sound }) => {
        if (!sound || asked.has(sound)) return;
        asked.add(sound);
        await loadSound(sound).then(
          (loaded) => sounds.set(sound, loaded),
          () => {},
        );
      });
  await Promise.all(load(sequences));

  const voices = new Map<Playing, { step: number; playback: Playback | undefined }>();
  return (playing) => {
    for (const [sequence, { step, playback }] of voices) {
      if (playing.includes(sequence) && sequence.data.step === step) continue;
      // A recording may run over its line, but not past a skip.
      if (!playing.includes(sequence) || sequence.data.isSkipping) playback?.stop({ fade: 0.2 });
      voices.delete(sequence);
    }
    for (const sequence of playing) {
      const { step, line } = sequence.data;
      if (!line || voices.has(sequence)) continue;
      void load([sequence]);
      voices.set(sequence, { step, playback: sounds.get(sequence.config.steps[step]?.sound)?.play() });
    }
  };
}

function createCamera(context: SystemViewContext): (sequence: Playing | undefined, delta: number) => void {
  const { world, object, viewer, lookThrough } = context;
  const [rig, end] = [new Object3D(), new Object3D()];
  object.add(rig);
  const cuts = matchMedia("(prefers-reduced-motion: reduce)");
  let time = 0;

  return (sequence, delta) => {
    // The world's time goes in ticks, and frames come between them.
    time = MathUtils.clamp(time + delta, world.time - 1 / world.manager.tickRate, world.time);
    lookThrough(sequence && rig);
    if (!sequence) return;
    const { shot, shotTime, shotStep, from, to } = sequence.data;
    const player = viewer();
    const eyes = player && { position: player.eye(), yaw: player.yaw, pitch: player.pitch };
    place(rig, (shot === "fromEyes" && eyes) || from);
    place(end, (shot === "toEyes" && eyes) || to);
    // A mapper lays out the way between two cameras. A player may be anywhere, so a wall between makes it a cut.
    const isBlocked = shot !== "between" && world.traceRay(rig.position, end.position, { ignore: player }).fraction < 1;
    const seconds = sequence.config.steps[shotStep]?.seconds ?? 0;
    const glides = seconds > 0 && !isBlocked && !cuts.matches;
    const part = glides ? MathUtils.smoothstep(time - shotTime, 0, seconds) : 1;
    rig.position.lerp(end.position, part);
    rig.quaternion.slerp(end.quaternion, part);
  };
}

function place(object: Object3D, { position, yaw, pitch }: Pose): void {
  object.position.copy(position);
  object.rotation.set(pitch, yaw, 0, "YXZ");
}

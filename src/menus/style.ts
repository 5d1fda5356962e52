// The rules are in a layer, so that any rule of the game's own wins, however plain its selector.

const SHARED = `
:root, :host { --guff-back: #111317; --guff-veil: #111317e0; --guff-panel: #1c1f26; --guff-line: #454b5b;
  --guff-text: #e9e7e2; --guff-quiet: #a9afba; --guff-accent: #ffa63d; --guff-danger: #ff8478; --guff-radius: 0.4rem;
  --guff-font: system-ui, sans-serif }
.guff-menu, .guff-hud { position: absolute; inset: 0; container: guff / size; color: var(--guff-text);
  color-scheme: dark; font: 1rem/1.3 var(--guff-font) }
:is(.guff-menu, .guff-hud), :is(.guff-menu, .guff-hud) * { box-sizing: border-box }
:is(.guff-menu, .guff-hud) :is(h1, p, ul, ol) { margin: 0; padding: 0 }
:is(.guff-menu, .guff-hud) [hidden] { display: none !important }
:is(.guff-menu, .guff-hud) :is(button, input:not([type=range])) { min-width: 0; min-height: 2.75rem;
  padding: 0.25rem 0.9rem; border: 1px solid var(--guff-line); border-radius: var(--guff-radius);
  background: var(--guff-panel); color: inherit; font: inherit }`;

const MENU = `
.guff-menu { display: flex; align-items: center; justify-content: center; background: var(--guff-veil);
  padding: env(safe-area-inset-top) env(safe-area-inset-right) env(safe-area-inset-bottom) env(safe-area-inset-left) }
.guff-failure { position: fixed; padding: 2rem; background: var(--guff-back); text-align: center }
.guff-dropping .guff-menu { outline: 0.25rem dashed var(--guff-accent); outline-offset: -0.5rem }
.guff-page { display: flex; flex-direction: column; gap: 0.4rem; width: min(var(--guff-width, 24rem), 100%);
  max-height: 100%; padding: 0.6rem 0.75rem; overflow-wrap: anywhere }
.guff-page > :is(header, footer) { display: flex; flex-wrap: wrap; gap: 0.5rem; align-items: center;
  padding: 0 0.25rem }
.guff-page > footer > * { flex: 1 1 auto }
.guff-page > :empty { display: none }
.guff-page h1 { font-size: clamp(1.3rem, 7cqmin, 2rem) }
.guff-title h1 { color: var(--guff-accent); font-size: clamp(1.8rem, 12cqmin, 3.5rem) }
.guff-page .guff-status { flex: none; max-height: 35cqh; margin: 0 0.25rem; overflow-y: auto; color: var(--guff-quiet);
  font-size: 0.9rem }
.guff-page .guff-failed { padding-left: 0.6rem; border-left: 0.25rem solid; color: var(--guff-danger) }
.guff-body { min-height: 0; padding: 0.25rem; overflow: hidden auto; overscroll-behavior: contain;
  scroll-padding: 1.75rem 0 }
.guff-page .guff-text { margin-bottom: 0.75rem }
.guff-items > * { width: 100%; margin-bottom: 0.4rem; break-inside: avoid }
.guff-items > button { display: block }
.guff-file > button { width: 100% }
.guff-field { display: grid; gap: 0.2rem }
.guff-note { margin-top: 0.6rem; color: var(--guff-quiet); font-size: 0.85rem }
.guff-menu button { cursor: pointer; touch-action: manipulation }
.guff-menu button:hover { border-color: var(--guff-accent) }
.guff-menu :focus, .guff-slider:focus-within { outline: 2px solid var(--guff-accent); outline-offset: 1px }
.guff-help { display: flex; flex-wrap: wrap; gap: 0.3rem 0.9rem }
.guff-help kbd { padding: 0 0.35em; border: 1px solid var(--guff-line); border-radius: 0.25em; color: var(--guff-text);
  font: inherit }

.guff-slider { display: grid; grid-template-columns: minmax(0, 1fr) minmax(0, 1fr) 2.75rem; gap: 0.4rem;
  align-items: center; min-height: 2.75rem; padding: 0 0.9rem; border-radius: var(--guff-radius) }
.guff-slider input { width: 100%; height: 2.75rem; margin: 0; accent-color: var(--guff-accent) }
.guff-slider input:focus { outline: none }
.guff-items > .guff-choice { display: flex; gap: 0.5rem; align-items: center; justify-content: space-between }
.guff-value { color: var(--guff-accent); font-variant-numeric: tabular-nums; text-align: end; white-space: nowrap }
.guff-bindings { display: grid; grid-template-columns: minmax(0, 4fr) repeat(2, minmax(0, 5fr)); gap: 0.4rem;
  align-items: center }
.guff-bindings > small { color: var(--guff-quiet); text-align: center }
.guff-menu .guff-bindings button { padding-inline: 0.3rem; font-size: 0.9rem }
.guff-menu button:has(.guff-conflict) { border-color: var(--guff-danger) }
.guff-conflict { display: block; color: var(--guff-danger) }
.guff-slots { display: grid; grid-template-columns: minmax(0, 1fr) min(5.5rem, 22%); gap: 0.4rem }
.guff-menu .guff-slots button, .guff-menu button:has(.guff-slot) { padding: 0.25rem }
.guff-slot { display: flex; gap: 0.6rem; align-items: center; text-align: start }
.guff-slot > :first-child { flex: none; width: 4.5rem; height: 2.75rem; border-radius: 0.2rem; background: #0006;
  object-fit: cover }
.guff-slot small { display: block; color: var(--guff-quiet) }

/* A phone on its side has room across, but not down. */
@container guff (max-height: 32rem) and (min-width: 34rem) {
  .guff-page { width: min(var(--guff-width, 41rem), 100%) }
  .guff-question .guff-page { width: 28rem }
  .guff-items:has(> :nth-child(2)) { columns: 2; column-gap: 0.75rem }
}`;

const HUD = `
.guff-hud { inset: env(safe-area-inset-top) env(safe-area-inset-right) env(safe-area-inset-bottom)
  env(safe-area-inset-left); text-shadow: 0 1px 3px #000; -webkit-user-select: none; user-select: none }
[inert] .guff-hud { visibility: hidden }
.guff-place { position: absolute; inset: 0.75rem; display: flex; flex-direction: column; gap: 0.3rem;
  align-items: center; overflow-wrap: anywhere }
.guff-top-left, .guff-bottom-left { align-items: start; right: 40% }
.guff-top-right, .guff-bottom-right { align-items: end; left: 61% }
.guff-bottom-left, .guff-bottom, .guff-bottom-right { justify-content: end }
.guff-hud .guff-item { display: flex; flex-wrap: wrap; gap: 0 0.5rem; align-items: center; padding: 0.2rem 0.6rem;
  border-radius: var(--guff-radius); background: #0009; font-variant-numeric: tabular-nums }
.guff-item small { color: var(--guff-quiet) }
.guff-bar { width: min(8rem, 18cqw); height: 0.5rem; background: linear-gradient(var(--guff-accent) 0 0) 0 /
  calc(var(--guff-share) * 100%) no-repeat #fff3 }
.guff-low { --guff-accent: var(--guff-danger) }
.guff-wound { position: absolute; inset: 0; background: radial-gradient(transparent 40%, #d0200fc0); opacity: 0 }
.guff-crosshair { position: absolute; inset: calc(50% - 2px); border-radius: 50%; background: #fffc;
  box-shadow: 0 0 2px #000 }
.guff-hud :is(.guff-prompt, .guff-message) { position: absolute; inset: 58% 0 auto; width: fit-content; max-width: 85%;
  margin: auto; text-align: center }
.guff-hud .guff-prompt:not(:empty) { padding: 0.3rem 0.7rem; border-radius: var(--guff-radius); background: #0009 }
.guff-hud .guff-message { top: 30%; font-size: 1.15rem; font-weight: 600 }

/* The thumbs' controls leave a strip along the bottom, and the pause button takes a corner. */
.guff-hud-touch .guff-top-right { top: 4.25rem }
.guff-hud-touch :is(.guff-bottom-left, .guff-bottom, .guff-bottom-right) { inset: auto 0.5rem 0.25rem;
  flex-direction: row; justify-content: center; font-size: 0.85rem }
.guff-hud-touch .guff-bottom-left { justify-content: start }
.guff-hud-touch .guff-bottom-right { justify-content: end }`;

export const STYLE = `@layer guff-menus {${SHARED}${MENU}${HUD}}`;

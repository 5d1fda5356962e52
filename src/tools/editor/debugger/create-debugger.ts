import type { DebuggerOptions, OwnedDebugger } from "./options.js";

export function createDebugger(_options: DebuggerOptions): OwnedDebugger {
  const nothing = { get: () => undefined, subscribe: () => () => {} };
  const status = {
    paused: true,
    tick: 0,
    oldest: 0,
    viewing: undefined,
    breakpoints: [],
    stoppedBy: undefined,
    log: [],
  };
  const idle = (): void => {};
  return {
    status: { ...nothing, get: () => status },
    node: () => nothing,
    wire: () => nothing,
    send: idle,
    pause: idle,
    resume: idle,
    step: idle,
    toggleBreakpoint: idle,
    scrub: idle,
    reset: undefined,
    dispose: idle,
  };
}

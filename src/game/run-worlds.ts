import type { StateMachine } from "../app/state-machine.js";
import type { StateContext } from "./context.js";
import { SESSION, type State } from "./state.js";

type Machine = StateMachine<State, StateContext>;
type Report = (error: unknown) => void;

/** Ticks each active state, and then the world that it runs. */
export function tickStates(machine: Machine, step: number, report: Report): void {
  for (const node of machine.nodes) {
    const session = node.state[SESSION];
    if (node.active) {
      session?.beforeTick?.();
      machine.call(node, "onTick", step);
    }
    try {
      if (node.active) session?.afterTick();
      else if (node.phase === "entered") session?.tickCovered?.();
    } catch (error) {
      report(error);
    }
  }
}

/** Brings each world's view and camera up to date. A covered state's rests at its last tick, unless it goes on. */
export function showWorlds(machine: Machine, frame: { delta: number; alpha: number }, report: Report): void {
  for (const node of machine.nodes) {
    const session = node.state[SESSION];
    if (!session || node.phase !== "entered") continue;
    try {
      if (node.active || session.tickCovered) session.frame(frame.delta, frame.alpha);
      else session.frame(0, 1);
    } catch (error) {
      report(error);
    }
  }
}

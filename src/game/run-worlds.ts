import type { StateMachine } from "../app/state-machine.js";
import type { StateContext } from "./context.js";
import { SESSION, type State } from "./state.js";

type Machine = StateMachine<State, StateContext>;
type Report = (error: unknown) => void;

/** Ticks each active state, and then the world that it runs. */
export function tickStates(machine: Machine, step: number, report: Report): void {
  for (const node of machine.nodes) {
    if (!node.active) continue;
    const session = node.state[SESSION];
    session?.beforeTick();
    machine.call(node, "onTick", step);
    try {
      if (node.active) session?.afterTick();
    } catch (error) {
      report(error);
    }
  }
}

/** Brings each world's view and camera up to date. A covered state's rests at its last tick. */
export function showWorlds(machine: Machine, frame: { delta: number; alpha: number }, report: Report): void {
  for (const node of machine.nodes) {
    try {
      if (node.active) node.state[SESSION]?.frame(frame.delta, frame.alpha);
      else if (node.phase === "entered") node.state[SESSION]?.frame(0, 1);
    } catch (error) {
      report(error);
    }
  }
}

import { createContext, useContext, useSyncExternalStore } from "react";
import type { Point, Session, Store } from "../session.js";

/** What every part of the screen may ask of the frame around it. */
export interface Frame {
  /** Shows a short notice over the canvas. */
  readonly notify: (text: string) => void;
  /** Runs an edit, and shows its refusal if it throws. */
  readonly attempt: <Result>(edit: () => Result) => Result | undefined;
  /** Where a point of the window lies on the canvas. Without one, a free place near the middle of the view. */
  readonly place: (client?: Point) => Point;
  /** Has `make` put a node of this type where it covers nothing, then selects it and brings it into view. */
  readonly addNode: (type: string, make: (position: Point) => string) => void;
  /** Selects these nodes and brings them into view. */
  readonly reveal: (nodes: readonly string[]) => void;
}

/** The `dataTransfer` format of a component type's name, dragged onto the canvas. */
export const DRAGGED_TYPE = "application/x-guff-component";

export const SessionContext = createContext<Session | undefined>(undefined);
export const FrameContext = createContext<Frame | undefined>(undefined);

function mounted<Value>(value: Value | undefined): Value {
  if (value === undefined) throw new TypeError("The editor's parts work only inside mountEditor");
  return value;
}

export function useSession(): Session {
  return mounted(useContext(SessionContext));
}

export function useFrame(): Frame {
  return mounted(useContext(FrameContext));
}

export function useStore<Value>(store: Store<Value>): Value {
  return useSyncExternalStore(store.subscribe, store.get);
}

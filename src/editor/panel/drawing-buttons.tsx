import { type ReactNode, useEffect, useState } from "react";
import type { SystemDefinition } from "../../world/systems/define-system.js";
import { drawableSystems, drawSystems } from "../../world/systems/draw-systems.js";
import { DebugView } from "../../world/view/debug-view.js";
import type { WorldView } from "../../world/view/world-view.js";
import type { HostedSession } from "../model/host.js";
import { WireView } from "./wire-view.js";

/** A whole navigation mesh is too much to draw anew for every frame. */
const REDRAW_MILLISECONDS = 100;

interface Props {
  view: WorldView;
  onError: (error: unknown) => void;
}

/** The choice outlasts the panel and the level. */
let wiresShown = true;

/** Shows the wires between entities in the game. */
export function WiresButton({ view, session }: { view: WorldView; session: HostedSession }): ReactNode {
  const [isShown, setShown] = useState(wiresShown);
  useEffect(() => {
    wiresShown = isShown;
    if (!isShown) return undefined;
    const wires = new WireView(session);
    view.add(wires);
    return () => wires.dispose();
  }, [isShown, view, session]);
  return (
    <button
      aria-pressed={isShown}
      title="Draw the wires between entities in the game"
      onClick={() => setShown(!isShown)}
    >
      Wires
    </button>
  );
}

/** A button for each system that has a debug drawing, which shows that in the game. */
export function DrawingButtons({ view, onError }: Props): ReactNode {
  return drawableSystems(view.world).map((system) => (
    <DrawingButton key={system.name} {...{ view, onError, system }} />
  ));
}

function DrawingButton({ view, onError, system }: Props & { system: SystemDefinition }): ReactNode {
  const [isShown, setShown] = useState(false);
  useEffect(() => {
    if (!isShown) return undefined;
    const drawing = new DebugView();
    const redraw = (): void => {
      try {
        drawing.show(drawSystems(view.world, [system]));
      } catch (error) {
        setShown(false);
        onError(error);
      }
    };
    view.add(drawing);
    redraw();
    const timer = setInterval(redraw, REDRAW_MILLISECONDS);
    return () => {
      clearInterval(timer);
      drawing.dispose();
    };
  }, [isShown, view, system, onError]);
  return (
    <button
      aria-pressed={isShown}
      title={`Draw what the system ${system.name} knows`}
      onClick={() => setShown(!isShown)}
    >
      {system.name}
    </button>
  );
}

import type { ReactNode } from "react";
import type { RunStatus } from "../../session.js";
import { useFrame, useSession, useStore } from "../session-context.js";
import { RunIcon } from "./run-icon.js";

/** Run, pause, step, reset and the scrubber, as one row that fills the width it is given. */
export function RunBar(): ReactNode {
  const { debug } = useSession();
  const { attempt } = useFrame();
  const status = useStore(debug.status);
  const { paused } = status;
  return (
    <div className="run-bar" role="group" aria-label="Running">
      <button
        type="button"
        className={paused ? "run-toggle" : "run-toggle primary"}
        onClick={() => (paused ? debug.resume() : debug.pause())}
      >
        <RunIcon name={paused ? "run" : "pause"} />
        {paused ? "Run" : "Pause"}
      </button>
      <button type="button" aria-label="Step" title="Step one tick" onClick={() => debug.step()}>
        <RunIcon name="step" />
      </button>
      {debug.reset && (
        <button type="button" aria-label="Reset" title="Reset to before it ran" onClick={() => attempt(debug.reset!)}>
          <RunIcon name="reset" />
        </button>
      )}
      <Scrubber status={status} />
    </div>
  );
}

function Scrubber({ status: { tick, oldest, viewing } }: { status: RunStatus }): ReactNode {
  const { debug } = useSession();
  return (
    <>
      <input
        type="range"
        aria-label="Tick shown"
        title="Drag to see recent ticks"
        min={oldest}
        max={tick}
        value={viewing ?? tick}
        disabled={oldest === tick}
        // The range must hold still under the pointer.
        onPointerDown={() => debug.pause()}
        onChange={(event) => debug.scrub(event.target.valueAsNumber)}
      />
      <span className="run-tick mono" data-past={viewing !== undefined}>
        tick {viewing ?? tick}
      </span>
      <button
        type="button"
        className="run-now"
        title="Back to the present"
        disabled={viewing === undefined}
        onClick={() => debug.scrub(undefined)}
      >
        Now
      </button>
    </>
  );
}

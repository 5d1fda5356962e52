import type { ReactNode } from "react";
import { messageOf } from "../../../core/errors.js";
import { download } from "../../file/download.js";
import type { Rewind, RunStatus } from "../../session.js";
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
      {debug.rewind && <RewindButtons rewind={debug.rewind} status={status} />}
    </div>
  );
}

function RewindButtons({ rewind, status }: { rewind: Rewind; status: RunStatus }): ReactNode {
  const { notify } = useFrame();
  const { oldest, tick, isRunningAgain, hasEarlierRun } = status;
  const tell = (error: unknown): void => notify(messageOf(error));

  async function saveReplay(): Promise<void> {
    const { name, bytes, ticks } = await rewind.exportReplay();
    download(name, bytes);
    notify(`${name} holds ${ticks} ticks. Play it with "guff replay", or with playReplay in a test.`);
  }

  return (
    <>
      <button
        type="button"
        className={hasEarlierRun || isRunningAgain ? "run-again primary" : "run-again"}
        title={`Play ${hasEarlierRun ? "the stretch from before the reload" : "the last seconds"} again, with the same input`}
        disabled={oldest === tick && !hasEarlierRun}
        onClick={() => void rewind.runAgain().catch(tell)}
      >
        Run again
      </button>
      <button
        type="button"
        title="Download the last seconds as a replay"
        disabled={oldest === tick}
        onClick={() => void saveReplay().catch(tell)}
      >
        Save replay
      </button>
    </>
  );
}

function Scrubber({ status: { tick, oldest, viewing } }: { status: RunStatus }): ReactNode {
  const { debug } = useSession();
  return (
    <>
      <input
        type="range"
        aria-label="Tick shown"
        title={debug.rewind ? "Drag to rewind the world" : "Drag to see recent ticks"}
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

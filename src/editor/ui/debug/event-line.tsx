import type { ReactNode } from "react";
import type { LogEntry } from "../../session.js";
import { useFrame, useSession } from "../session-context.js";

/** One event. Its tick leads back to that moment, and its words to its node. */
export function EventLine({ entry, children }: { entry: LogEntry; children?: ReactNode }): ReactNode {
  const { debug } = useSession();
  const { reveal, attempt } = useFrame();
  const { tick, node, text, isError } = entry;
  return (
    <div className="log-line">
      <button
        type="button"
        className="muted"
        title="Show this tick"
        onClick={() => attempt(() => debug.showTick(tick))}
      >
        {tick}
      </button>
      {node === undefined ? (
        <span className={isError ? "error" : undefined}>{text}</span>
      ) : (
        <button type="button" onClick={() => reveal([node])}>
          {text}
        </button>
      )}
      {children}
    </div>
  );
}

/** The chain that led to an event, the nearest cause first. */
export function Causes({ entry }: { entry: LogEntry }): ReactNode {
  return (
    <div className="causes" role="group" aria-label="Causes">
      {useSession()
        .debug.causesOf(entry)
        .map((cause, index) => (
          <EventLine key={index} entry={cause} />
        ))}
    </div>
  );
}

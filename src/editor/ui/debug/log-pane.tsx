import { memo, type ReactNode, useLayoutEffect, useRef, useState } from "react";
import { NO_NODE } from "../../debugger/log.js";
import type { LogEntry } from "../../session.js";
import { useFrame, useSession, useStore } from "../session-context.js";

/** This near the end, in pixels, the log follows new lines. */
const FOLLOW_MARGIN = 8;

/** Recent messages, changes of state and errors. It fills the height it is given, and scrolls. */
export function LogPane(): ReactNode {
  const session = useSession();
  const { log } = useStore(session.debug.status);
  const selection = useStore(session.selection);
  const [filter, setFilter] = useState("");
  const [selectedOnly, setSelectedOnly] = useState(false);

  const wanted = filter.toLowerCase();
  const selected = new Set<string | undefined>(selection);
  const entries = log
    .filter(({ node, wire }) => !selectedOnly || selected.has(node) || selected.has(wire))
    .filter(({ text }) => text.toLowerCase().includes(wanted));
  return (
    <section className="log-pane" aria-label="Log">
      <div className="row">
        <input
          type="search"
          aria-label="Filter the log"
          placeholder="Filter"
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
        <button type="button" aria-pressed={selectedOnly} onClick={() => setSelectedOnly(!selectedOnly)}>
          Selected only
        </button>
      </div>
      {entries.length > 0 ? (
        <Lines entries={entries} />
      ) : (
        <p className="muted">{log.length > 0 ? "No line matches." : "Messages and changes of state appear here."}</p>
      )}
    </section>
  );
}

function Lines({ entries }: { entries: readonly LogEntry[] }): ReactNode {
  const list = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  const [keyOf] = useState(createKeys);

  const newest = entries.at(-1);
  useLayoutEffect(() => {
    if (following.current) list.current!.scrollTop = list.current!.scrollHeight;
  }, [newest]);

  function onScroll(): void {
    const { scrollTop, scrollHeight, clientHeight } = list.current!;
    following.current = scrollHeight - scrollTop - clientHeight < FOLLOW_MARGIN;
  }

  return (
    <div ref={list} className="log-lines mono" role="log" aria-live="off" onScroll={onScroll}>
      {entries.map((entry) => (
        <Line key={keyOf(entry)} entry={entry} />
      ))}
    </div>
  );
}

/** A line keeps its element as others come and go, so that only new ones are drawn. */
function createKeys(): (entry: LogEntry) => number {
  const keys = new WeakMap<LogEntry, number>();
  let next = 0;
  return (entry) => {
    if (!keys.has(entry)) keys.set(entry, next++);
    return keys.get(entry)!;
  };
}

const Line = memo(function Line({ entry: { tick, node, text } }: { entry: LogEntry }): ReactNode {
  const { debug } = useSession();
  const { reveal } = useFrame();
  return (
    <div className="log-line">
      <button type="button" className="muted" title="Show this tick" onClick={() => debug.scrub(tick)}>
        {tick}
      </button>
      {node === NO_NODE ? (
        <span className="error">{text}</span>
      ) : (
        <button type="button" onClick={() => reveal([node])}>
          {text}
        </button>
      )}
    </div>
  );
});

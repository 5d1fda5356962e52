import { memo, type ReactNode, useLayoutEffect, useMemo, useRef, useState } from "react";
import { LINES_SHOWN } from "../../debugger/log.js";
import type { LogEntry } from "../../session.js";
import { useSession, useStore } from "../session-context.js";
import { Causes, EventLine } from "./event-line.js";

/** This near the end, in pixels, the log follows new lines. */
const FOLLOW_MARGIN = 8;

/** Recent messages, changes of state and errors. It fills the height it is given, and scrolls. */
export function LogPane(): ReactNode {
  const { debug, selection } = useSession();
  const selected = useStore(selection);
  const [text, setText] = useState("");
  const [selectedOnly, setSelectedOnly] = useState(false);
  const [most, setMost] = useState(LINES_SHOWN);
  const keys = selectedOnly ? selected : undefined;
  const entries = useStore(useMemo(() => debug.searchLog({ text, keys, most }), [debug, text, keys, most]));
  const isFiltered = text !== "" || selectedOnly;

  return (
    <section className="log-pane" aria-label="Log">
      <div className="row">
        <input
          type="search"
          aria-label="Filter the log"
          placeholder="Filter"
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
        <button type="button" aria-pressed={selectedOnly} onClick={() => setSelectedOnly(!selectedOnly)}>
          Selected only
        </button>
      </div>
      {entries.length > 0 ? (
        <Lines entries={entries} onEarlier={entries.length < most ? undefined : () => setMost(2 * most)} />
      ) : (
        <p className="muted">{isFiltered ? "No line matches." : "Messages and changes of state appear here."}</p>
      )}
    </section>
  );
}

function Lines({ entries, onEarlier }: { entries: readonly LogEntry[]; onEarlier?: () => void }): ReactNode {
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
      {onEarlier && (
        <button type="button" className="quiet" onClick={onEarlier}>
          Show earlier lines
        </button>
      )}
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

const Line = memo(function Line({ entry }: { entry: LogEntry }): ReactNode {
  const [isAsked, setAsked] = useState(false);
  return (
    <>
      <EventLine entry={entry}>
        {!entry.isError && (
          <button type="button" className="log-why" aria-expanded={isAsked} onClick={() => setAsked(!isAsked)}>
            why
          </button>
        )}
      </EventLine>
      {isAsked && <Causes entry={entry} />}
    </>
  );
});

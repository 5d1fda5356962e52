import { type NodeProps, NodeResizeControl, type ResizeParams, useViewportStore } from "@xyflow/react";
import {
  type KeyboardEvent,
  type ReactNode,
  useCallback,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import type { Note } from "../../session.js";
import { COMMIT_TYPING } from "../../typing.js";
import { useFrame, useSession } from "../session-context.js";
import type { FlowNote } from "./flow-graph.js";

const LEAST_WIDTH = 80;
const LEAST_HEIGHT = 40;
/** From further than this a frame's title keeps its size, so that it can be read. */
const TITLE_ZOOM = 0.8;

type Size = Pick<Note, "width" | "height">;

/** A note, or a frame with its title. */
export function NoteNode({ id, data: { note }, selected }: NodeProps<FlowNote>): ReactNode {
  const { edits, graph } = useSession();
  const { attempt } = useFrame();
  const [writing, setWriting] = useState(selected && note.text === "");
  const [size, setSize] = useState<Size>();
  const root = useRef<HTMLDivElement>(null);
  const scale = useViewportStore(({ transform }) =>
    note.kind === "frame" ? Math.max(1, TITLE_ZOOM / transform[2]) : 1,
  );

  const change = useCallback(
    (to: Partial<Note>) => graph.get().notes.has(id) && attempt(() => edits.changeNote(id, to)),
    [graph, edits, attempt, id],
  );
  const resize = useCallback((_: unknown, { width, height }: ResizeParams) => setSize({ width, height }), []);
  const endResize = useCallback(
    (_: unknown, { width, height }: ResizeParams) => {
      setSize(undefined);
      change({ width: Math.round(width), height: Math.round(height) });
    },
    [change],
  );

  // It is xyflow's element around this one that takes the focus.
  useEffect(() => {
    const holder = root.current!.parentElement!;
    const listener = (event: globalThis.KeyboardEvent): void => {
      if (event.key !== "Enter" || event.target !== holder) return;
      event.preventDefault();
      setWriting(true);
    };
    holder.addEventListener("keydown", listener);
    return () => holder.removeEventListener("keydown", listener);
  }, []);

  return (
    <div ref={root} className={`canvas-${note.kind}`} style={size}>
      <div className="note-text" style={{ fontSize: `${scale}em` }} onDoubleClick={() => setWriting(true)}>
        {writing ? (
          <NoteField note={note} onChange={(text) => change({ text })} onEnd={() => setWriting(false)} />
        ) : (
          note.text || <span className="muted">Double-click to write</span>
        )}
      </div>
      {selected && (
        <NodeResizeControl minWidth={LEAST_WIDTH} minHeight={LEAST_HEIGHT} onResize={resize} onResizeEnd={endResize} />
      )}
    </div>
  );
}

interface NoteFieldProps {
  readonly note: Note;
  readonly onChange: (text: string) => void;
  readonly onEnd: () => void;
}

/** Takes its text however it ends, even by leaving the view, except on Escape. */
function NoteField({ note, onChange, onEnd }: NoteFieldProps): ReactNode {
  const field = useRef<HTMLTextAreaElement>(null);
  const take = useEffectEvent((text: string) => onChange(text));
  useLayoutEffect(() => {
    const box = field.current!;
    const commit = (): void => take(box.value);
    box.focus({ preventScroll: true });
    box.select();
    window.addEventListener(COMMIT_TYPING, commit);
    return () => {
      window.removeEventListener(COMMIT_TYPING, commit);
      commit();
    };
  }, []);

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    event.stopPropagation();
    if (event.key === "Escape") event.currentTarget.value = note.text;
    else if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    event.currentTarget.closest<HTMLElement>(".react-flow__node")!.focus({ preventScroll: true });
  }

  return (
    <textarea
      ref={field}
      className="nodrag nokey"
      aria-label={note.kind === "frame" ? "Frame title" : "Note text"}
      defaultValue={note.text}
      onKeyDown={onKeyDown}
      // The stage would take the focus.
      onPointerDown={(event) => event.stopPropagation()}
      onBlur={onEnd}
    />
  );
}

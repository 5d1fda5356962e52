import { type ReactNode, useCallback, useEffect, useMemo, useRef, useState } from "react";
import { messageOf } from "../../core/errors.js";
import type { Point } from "../session.js";
import { AddMenu, type AddRequest } from "./canvas/add-menu.js";
import { Canvas } from "./canvas/canvas.js";
import type { LooseEnd } from "./canvas/loose-end.js";
import { greatestHeight } from "./canvas/node-shape.js";
import { FindDialog } from "./canvas/pickers.js";
import { type Camera, useCamera } from "./canvas/use-camera.js";
import { keysOf, selectedNodes } from "./commands.js";
import { MakeCompositeDialog } from "./composites/make-composite-dialog.js";
import { RunBar } from "./debug/run-bar.js";
import { EditButtons } from "./edit-buttons.js";
import { Foot } from "./foot.js";
import { HelpSheet } from "./help-sheet.js";
import { IconButton } from "./icon.js";
import { Palette } from "./palette/palette.js";
import { type Frame, FrameContext, useSession } from "./session-context.js";
import { SideBar, type Tab } from "./side-bar.js";
import { useKeyboard } from "./use-keyboard.js";
import { useTheme } from "./use-theme.js";

const NOTICE_MILLISECONDS = 6000;

export interface EditorProps {
  /** Stands at the left of the top bar. */
  readonly toolbar?: ReactNode;
  /** The host's notices, beneath everything. */
  readonly notices?: ReactNode;
  /** More panes for the side bar. */
  readonly tabs?: readonly Tab[];
  /** Why nothing can be added, if nothing can. There is then no palette. */
  readonly fixed?: string;
}

export function Editor({ toolbar, notices, tabs, fixed }: EditorProps): ReactNode {
  const session = useSession();
  const camera = useCamera(session);
  const [frame, notice] = useNotices(camera);
  const [theme, toggleTheme] = useTheme();
  const [bars, setBars] = useState({ palette: true, side: true });
  const [helping, setHelping] = useState(false);
  const [finding, setFinding] = useState(false);
  const [adding, setAdding] = useState<AddRequest>();
  const [grouping, setGrouping] = useState<readonly string[]>([]);
  const root = useRef<HTMLDivElement>(null);
  const stage = useRef<HTMLDivElement>(null);
  const pointer = useRef<Point>(undefined);

  const addAt = useCallback(
    (at: Point, end?: LooseEnd) => (fixed === undefined ? setAdding({ at, end }) : frame.notify(fixed)),
    [fixed, frame],
  );
  const addFromPalette = (type: string) => frame.addNode(type, (position) => session.edits.add(type, position));
  const makeComposite = () => setGrouping(keysOf(selectedNodes(session)));
  const help = () => setHelping(true);
  const find = () => setFinding(true);
  function add(): void {
    const { x, y, width, height } = stage.current!.getBoundingClientRect();
    addAt(pointer.current ?? { x: x + width / 3, y: y + height / 3 });
  }
  useKeyboard(root, { session, camera, frame, pointer, add, find, makeComposite, help });

  return (
    <FrameContext value={frame}>
      <div ref={root} className="editor" data-theme={theme} tabIndex={-1}>
        <header className="top-bar">
          {toolbar && <div className="top-group top-host">{toolbar}</div>}
          <EditButtons camera={camera} onMakeComposite={makeComposite} />
          <div className="top-run">
            <RunBar />
          </div>
          <div className="top-group">
            {fixed === undefined && (
              <IconButton icon="left" label="Left bar" onClick={() => setBars({ ...bars, palette: !bars.palette })} />
            )}
            <IconButton icon="right" label="Right bar" onClick={() => setBars({ ...bars, side: !bars.side })} />
            <IconButton icon="theme" label={theme === "dark" ? "Light theme" : "Dark theme"} onClick={toggleTheme} />
            <IconButton icon="help" label="Shortcuts" hint="Shortcuts (?)" onClick={help} />
          </div>
        </header>
        <div className="editor-body">
          {bars.palette && fixed === undefined && (
            <aside className="palette-bar">
              <Palette onAdd={(type) => frame.attempt(() => addFromPalette(type))} />
            </aside>
          )}
          <div
            ref={stage}
            className="stage"
            onPointerMove={(event) => void (pointer.current = { x: event.clientX, y: event.clientY })}
            onPointerLeave={() => void (pointer.current = undefined)}
            // xyflow keeps a click from moving the focus, which would leave the keys with a field.
            onPointerDown={() => root.current?.focus({ preventScroll: true })}
          >
            <Canvas camera={camera} onAdd={addAt} onFind={find} />
            {notice !== undefined && (
              <div className="stage-notice" role="alert">
                {notice}
              </div>
            )}
          </div>
          {bars.side && <SideBar tabs={tabs} />}
        </div>
        <Foot>{notices}</Foot>
        {adding && <AddMenu {...adding} onClose={() => setAdding(undefined)} />}
        {grouping.length > 0 && <MakeCompositeDialog nodes={grouping} onClose={() => setGrouping([])} />}
        {finding && <FindDialog onClose={() => setFinding(false)} />}
        {helping && <HelpSheet onClose={() => setHelping(false)} />}
      </div>
    </FrameContext>
  );
}

/** The frame that the editor's parts talk to, and the notice that one of them last gave. */
function useNotices(camera: Camera): [Frame, string | undefined] {
  const session = useSession();
  const [notice, setNotice] = useState<{ text: string }>();
  useEffect(() => {
    const timer = setTimeout(() => setNotice(undefined), NOTICE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [notice]);
  const frame = useMemo<Frame>(
    () => ({
      notify: (text) => setNotice({ text }),
      attempt(edit) {
        try {
          return edit();
        } catch (error) {
          setNotice({ text: messageOf(error) });
          return undefined;
        }
      },
      place: camera.place,
      addNode(type, make) {
        const { definitions, palette } = session.graph.get();
        const definition = definitions.get(type) ?? palette.find(({ name }) => name === type);
        const key = make(camera.place(undefined, greatestHeight(definition)));
        camera.panTo(key);
        session.select([key]);
      },
      reveal(nodes) {
        session.select(nodes);
        camera.fit(nodes);
      },
    }),
    [session, camera],
  );
  return [frame, notice?.text];
}

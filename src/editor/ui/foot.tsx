import { type ReactNode, useSyncExternalStore } from "react";
import { nodesOf, type Misfit } from "../misfit.js";
import { nodeKey } from "../model/draft.js";
import { useFrame, useSession, useStore } from "./session-context.js";

const NOUNS = { wire: "wire", value: "value", slot: "slot", progress: "saved value" };

/** The notices that stay until they are dealt with. They take room at the editor's foot, and so cover nothing. */
export function Foot({ children }: { children: ReactNode }): ReactNode {
  return (
    <footer className="foot">
      <StopNotice />
      <MisfitNotices />
      {children}
    </footer>
  );
}

export function Notice({ texts, children }: { texts: readonly string[]; children: ReactNode }): ReactNode {
  return (
    <div className="row notice" role="alert">
      <div>
        {texts.map((text) => (
          <p key={text}>{text}</p>
        ))}
      </div>
      {children}
    </div>
  );
}

function StopNotice(): ReactNode {
  const { status } = useSession().debug;
  const stoppedBy = useSyncExternalStore(status.subscribe, () => status.get().stoppedBy);
  return (
    <div className="notice run-stopped" role="status">
      {stoppedBy}
    </div>
  );
}

/** One notice for all the misfits with one cause, such as every wire to a renamed slot. */
function MisfitNotices(): ReactNode {
  const { misfits } = useStore(useSession().graph);
  const groups = new Map<string, Misfit[]>();
  for (const misfit of misfits) {
    const cause = `${misfit.kept.kind} ${misfit.problem}`;
    if (!groups.has(cause)) groups.set(cause, []);
    groups.get(cause)!.push(misfit);
  }
  return Array.from(groups, ([cause, group]) => <MisfitNotice key={cause} group={group} />);
}

function MisfitNotice({ group }: { group: readonly Misfit[] }): ReactNode {
  const { edits, graph } = useSession();
  const { attempt, reveal } = useFrame();
  const [{ problem, fixes, kept }] = group;
  const place = graph.get().path.at(-1);
  const keys = group.map(({ key }) => key);
  const here = group.filter(({ composite }) => composite === place);
  const holders = [...new Set(group.flatMap(({ composite }) => composite ?? []))];
  const what = group.length === 1 ? `The ${NOUNS[kept.kind]} is` : `${group.length} ${NOUNS[kept.kind]}s are`;
  const where = holders.length > 0 ? ` (in ${holders.join(", ")})` : "";
  const show = (): void => reveal(here.flatMap((each) => nodesOf(each.kept).map((node) => nodeKey(place, node))));
  return (
    <Notice texts={[`${problem} ${what} kept${where}, but not in use.`]}>
      {here.length > 0 && <button onClick={show}>Show</button>}
      {fixes.length > 0 && (
        <select
          aria-label={`Mend: ${problem}`}
          value=""
          onChange={({ target }) => attempt(() => edits.settleMisfits(keys, fixes[Number(target.value)].change))}
        >
          <option value="">Change to…</option>
          {fixes.map(({ label }, index) => (
            <option key={label} value={index}>
              {label}
            </option>
          ))}
        </select>
      )}
      <button onClick={() => attempt(() => edits.settleMisfits(keys))}>Drop</button>
    </Notice>
  );
}

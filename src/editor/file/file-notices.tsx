import { type ReactNode, useState, useSyncExternalStore } from "react";
import { messageOf } from "../../core/errors.js";
import { toJson } from "../../persistence/formats/json-text.js";
import type { WritableStore } from "../model/store.js";
import { Notice } from "../ui/foot.js";
import { downloadGraph } from "./download.js";
import { describeTime } from "./drafts.js";
import type { GraphFile, Offer } from "./graph-file.js";
import type { UnknownKey } from "./unknown-keys.js";

export interface Notices {
  readonly texts: readonly string[];
  readonly saveFailed?: boolean;
}

interface FileNoticesProps {
  readonly file: GraphFile;
  /** What opening or saving had to say. */
  readonly said: WritableStore<Notices>;
  /** Loads the page again, for the same file. */
  readonly onReopen: () => void;
}

const AT_RISK = "The browser has no room to keep this work through a reload. Save it.";
const SHOWN_VALUES = 5;

/** What the user should know about the file, and the unsaved work and values that await a decision. */
export function FileNotices({ file, said, onReopen }: FileNoticesProps): ReactNode {
  const { path, atRisk, behind, diskProblem, unknownKeys, offers } = useSyncExternalStore(
    file.status.subscribe,
    file.status.get,
  );
  const notices = useSyncExternalStore(said.subscribe, said.get);
  const [putOff, setPutOff] = useState<readonly string[]>([]);
  const offered = offers.filter(({ key }) => !putOff.includes(key));

  async function attempt(action: () => unknown): Promise<void> {
    try {
      await action();
    } catch (error) {
      said.set({ texts: [messageOf(error)] });
    }
  }
  const download = <button onClick={() => downloadGraph(path, file.asJson())}>Download</button>;

  return (
    <>
      {notices.texts.length > 0 && (
        <Notice texts={notices.texts}>
          {notices.saveFailed && download}
          <button onClick={() => said.set({ texts: [] })}>Dismiss</button>
        </Notice>
      )}
      {atRisk && <Notice texts={[AT_RISK]}>{download}</Notice>}
      {diskProblem !== undefined && <Notice texts={[diskProblem]}>{download}</Notice>}
      {behind && (
        <Notice texts={[`Your positions are saved. ${path} is newer on disk, and was left as it is.`]}>
          <button onClick={onReopen}>Show it</button>
        </Notice>
      )}
      {offered.map((offer) => (
        <Notice key={offer.key} texts={[describeOffer(offer)]}>
          <button onClick={() => void attempt(() => file.chooseOffer(offer).then(onReopen))}>Restore</button>
          {offer.graph !== undefined && <button onClick={() => downloadGraph(path, offer.graph!)}>Download</button>}
          <button onClick={() => void file.discardOffer(offer)}>Delete</button>
          <button onClick={() => setPutOff([...putOff, offer.key])}>Later</button>
        </Notice>
      ))}
      {unknownKeys.map((unknown) => (
        <Notice key={`${unknown.owner}.${unknown.key}`} texts={[describeKey(unknown)]}>
          <select
            aria-label={`Move ${unknown.key} to`}
            value=""
            onChange={({ target }) => void attempt(() => file.settleUnknownKey(unknown, target.value))}
          >
            <option value="">Move to…</option>
            {unknown.choices.map((choice) => (
              <option key={choice}>{choice}</option>
            ))}
          </select>
          <button onClick={() => file.settleUnknownKey(unknown)}>Drop</button>
        </Notice>
      ))}
    </>
  );
}

function describeOffer({ graph, time, stale }: Offer): string {
  const what = graph === undefined ? "There are unsaved positions" : "There is unsaved work";
  return `${what} from ${describeTime(time)}.${stale ? " The file has changed since." : ""}`;
}

function describeKey({ owner, key, values }: UnknownKey): string {
  const texts = [...new Set(values.map(({ value }) => toJson(value)))];
  const shown = texts.slice(0, SHOWN_VALUES).join(", ") + (texts.length > SHOWN_VALUES ? ", …" : "");
  return `${owner} no longer has "${key}". ${values.length === 1 ? "Its value is" : "Its values are"} kept: ${shown}`;
}

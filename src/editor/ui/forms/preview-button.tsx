import { type ReactNode, use, useSyncExternalStore } from "react";
import type { PreviewStatus } from "../../view-tools.js";
import { ViewToolsContext } from "./view-tools-context.js";

const NEVER = { subscribe: () => () => {}, get: () => undefined };

/** The last preview, if it was of this node. */
export function usePreview(node: string): PreviewStatus | undefined {
  const { subscribe, get } = use(ViewToolsContext)?.previewer.status ?? NEVER;
  const status = useSyncExternalStore<PreviewStatus | undefined>(subscribe, get);
  return status?.node === node ? status : undefined;
}

/** It shows for a sequence or an effect, over a game. */
export function PreviewButton({ node }: { node: string }): ReactNode {
  const previewer = use(ViewToolsContext)?.previewer;
  const { state = "ended", problem } = usePreview(node) ?? {};
  if (!previewer?.canShow(node)) return null;
  return (
    <div className="preview" data-preview={state}>
      {state === "ended" ? (
        <button type="button" title="Plays it in a copy of the world" onClick={() => previewer.show(node)}>
          Preview
        </button>
      ) : (
        <button type="button" aria-pressed onClick={() => previewer.stop()}>
          {state === "loading" ? "Loading…" : "Stop preview"}
        </button>
      )}
      {problem && (
        <small className="error" role="alert">
          {problem}
        </small>
      )}
    </div>
  );
}

import type { ReactNode } from "react";
import { createRoot } from "react-dom/client";
import type { Session } from "./session.js";
import { SessionContext } from "./ui/session-context.js";
import theme from "./ui/theme.css?inline";

export interface EditorOptions {
  readonly session: Session;
  /** Stands at the left of the top bar. */
  readonly toolbar?: ReactNode;
  /** More panes for the side bar. */
  readonly tabs?: readonly { readonly title: string; readonly content: ReactNode }[];
}

/** Fills an element with the editor. */
export function mountEditor(element: HTMLElement, options: EditorOptions): { dispose(): void } {
  const root = createRoot(element);
  root.render(
    <SessionContext value={options.session}>
      <style>{theme}</style>
      <div className="editor">{options.toolbar}</div>
    </SessionContext>,
  );
  return { dispose: () => root.unmount() };
}

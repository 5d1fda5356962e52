import { ReactFlowProvider } from "@xyflow/react";
import flowStyles from "@xyflow/react/dist/base.css?inline";
import { createRoot } from "react-dom/client";
import type { Session } from "./session.js";
import { Editor, type EditorProps } from "./ui/editor.js";
import { ViewToolsContext } from "./ui/forms/view-tools-context.js";
import { SessionContext } from "./ui/session-context.js";
import theme from "./ui/theme.css?inline";
import type { ViewTools } from "./view-tools.js";

export interface EditorOptions extends EditorProps {
  readonly session: Session;
  readonly tools?: ViewTools | undefined;
}

/** Fills an element with the editor, in a shadow root, so that its styles and the page's never meet. */
export function mountEditor(element: HTMLElement, { session, tools, ...props }: EditorOptions): { dispose(): void } {
  const sheets = import.meta.glob<string>(["./ui/**/*.css", "!./ui/theme.css"], {
    query: "?inline",
    import: "default",
    eager: true,
  });
  const root = createRoot(element.shadowRoot ?? element.attachShadow({ mode: "open" }));
  root.render(
    <SessionContext value={session}>
      <style>{[flowStyles, theme, ...Object.values(sheets)].join("\n")}</style>
      <ReactFlowProvider>
        <ViewToolsContext value={tools}>
          <Editor {...props} />
        </ViewToolsContext>
      </ReactFlowProvider>
    </SessionContext>,
  );
  return { dispose: () => root.unmount() };
}

import { type ReactNode, useState } from "react";
import { LivePane } from "./debug/live-pane.js";
import { LogPane } from "./debug/log-pane.js";
import { WhyPane } from "./debug/why-pane.js";
import { Inspector } from "./forms/inspector.js";
import { useSession, useStore } from "./session-context.js";

export interface Tab {
  readonly title: string;
  readonly content: ReactNode;
}

export function SideBar({ tabs = [] }: { tabs?: readonly Tab[] }): ReactNode {
  const all = [
    { title: "Inspect", content: <Selected /> },
    { title: "Log", content: <LogPane /> },
    { title: "Why", content: <WhyPane /> },
    ...tabs,
  ];
  const [title, setTitle] = useState(all[0].title);
  const shown = all.find((tab) => tab.title === title) ?? all[0];
  return (
    <aside className="side-bar">
      <div className="side-tabs" role="tablist">
        {all.map((tab) => (
          <button key={tab.title} role="tab" aria-selected={tab === shown} onClick={() => setTitle(tab.title)}>
            {tab.title}
          </button>
        ))}
      </div>
      <div key={shown.title} className="side-pane" role="tabpanel" aria-label={shown.title}>
        {shown.content}
      </div>
    </aside>
  );
}

function Selected(): ReactNode {
  const session = useSession();
  const selection = useStore(session.selection);
  const { nodes } = useStore(session.graph);
  const node = selection.length === 1 ? nodes.find(({ key }) => key === selection[0]) : undefined;
  return (
    <>
      <Inspector />
      {node && !node.placeholder && <LivePane key={node.key} node={node} />}
    </>
  );
}

import { type ReactNode, useEffect, useState } from "react";
import type { Runtime } from "../../game/runtime.js";
import { type Holding, listHoldings, listOwners } from "./owners.js";

const REFRESH_MILLISECONDS = 300;

/** The state stack, and the live resources under their owners. */
export function GamePane({ game }: { game: Runtime }): ReactNode {
  const [, setRefreshes] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setRefreshes((count) => count + 1), REFRESH_MILLISECONDS);
    return () => clearInterval(timer);
  }, []);
  const { geometries, textures } = game.screen!.renderer.info.memory;

  return (
    <div style={{ padding: "0 12px 12px" }}>
      <h3>States, and what they own</h3>
      {listOwners(game.machine.root).map(({ name, depth, status, holdings }, index) => (
        <Holdings key={`${index} ${name}`} depth={depth} holdings={holdings}>
          <b>{name}</b> <span style={{ color: `var(--${status === "active" ? "success" : "warning"})` }}>{status}</span>
        </Holdings>
      ))}
      <h3>Shared</h3>
      <Holdings depth={0} holdings={listHoldings(game.scope)}>
        <b>game</b>
      </Holdings>
      <p className="muted">
        On the GPU: {geometries} geometries, {textures} textures
      </p>
    </div>
  );
}

function Holdings(props: { depth: number; holdings: readonly Holding[]; children: ReactNode }): ReactNode {
  const { depth, holdings, children } = props;
  const total = holdings.reduce((sum, { count }) => sum + count, 0);
  return (
    <details open={depth > 0} style={{ margin: `4px 0 4px ${depth * 12}px` }}>
      <summary>
        {children} <span className="muted">owns {total}</span>
      </summary>
      <ul className="mono" style={{ margin: "4px 0", paddingLeft: 14, listStyle: "none", overflowWrap: "anywhere" }}>
        {holdings.map(({ name, count }) => (
          <li key={name}>
            {name} {count > 1 && <span className="muted">×{count}</span>}
          </li>
        ))}
      </ul>
    </details>
  );
}

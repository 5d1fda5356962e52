import { type ReactNode, useState } from "react";
import type { World } from "../../world/world.js";
import { Notice } from "../ui/foot.js";

/** Lists the entries of a level's wiring file that did not fit as it loaded, as after a slot was renamed. */
export function WiringNotice({ world }: { world: World }): ReactNode {
  const [texts, setTexts] = useState(() => {
    const stale = world.warnings.filter(({ code }) => code === "stale-wiring" || code === "bad-wiring");
    return [...new Set(stale.map(({ message }) => message))];
  });
  if (texts.length === 0) return null;
  return (
    <Notice texts={[...texts, "The file keeps these entries, so they work again once they fit."]}>
      <button onClick={() => setTexts([])}>Dismiss</button>
    </Notice>
  );
}

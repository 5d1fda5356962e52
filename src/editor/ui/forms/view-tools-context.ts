import { createContext } from "react";
import type { ViewTools } from "../../view-tools.js";

/** Undefined where the editor is not over a level's picture. */
export const ViewToolsContext = createContext<ViewTools | undefined>(undefined);

import { createContext } from "react";

/** False while a large graph is seen from too far to read: then only outlines are drawn, and nothing is live. */
export const DetailContext = createContext(true);

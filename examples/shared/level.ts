/** The built-in level, which is among the examples' files. */
export const LEVEL = "maps/courtyard.bsp";

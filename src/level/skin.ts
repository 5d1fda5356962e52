// The tolerances of every trace, in map units. The walker relies on all kinds of level and all bodies sharing them.

/** How far short of a surface a move stops, so that rounding never starts the next move inside it. As in Quake. */
export const SKIN = 1 / 8;

/** A move that nears a plane by less than this runs along it: the difference is rounding, left by sliding. */
export const PARALLEL = 1e-7;

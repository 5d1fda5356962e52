/** Maps give angles in degrees. One, in radians. */
export const DEGREE = Math.PI / 180;

/** The two values of an entity's `angle` that are no compass directions. */
export const ANGLE_UP = -1;
export const ANGLE_DOWN = -2;

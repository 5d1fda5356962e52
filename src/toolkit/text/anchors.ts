/** A corner of a box, the middle of an edge, or its centre. */
export type Anchor = keyof typeof ANCHORS;

/** How far across and down its box each anchor lies. */
export const ANCHORS = {
  "top-left": { across: 0, down: 0 },
  top: { across: 0.5, down: 0 },
  "top-right": { across: 1, down: 0 },
  left: { across: 0, down: 0.5 },
  center: { across: 0.5, down: 0.5 },
  right: { across: 1, down: 0.5 },
  "bottom-left": { across: 0, down: 1 },
  bottom: { across: 0.5, down: 1 },
  "bottom-right": { across: 1, down: 1 },
} as const;

import type { ReactNode } from "react";

const PATHS = {
  run: "M2 1l9 5-9 5z",
  pause: "M2 1h3v10H2zM7 1h3v10H7z",
  step: "M1 1l7 5-7 5zM9 1h2v10H9z",
  reset: "M1.5 1.5h9v9h-9z",
};

export function RunIcon({ name }: { name: keyof typeof PATHS }): ReactNode {
  return (
    <svg width="12" height="12" viewBox="0 0 12 12" fill="currentColor" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

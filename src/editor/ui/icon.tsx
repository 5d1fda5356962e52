import type { ReactNode } from "react";

const PATHS = {
  undo: "M5.5 3 2.5 6l3 3M2.5 6H10a3.5 3.5 0 0 1 0 7H7",
  redo: "m10.5 3 3 3-3 3m3-3H6a3.5 3.5 0 0 0 0 7h3",
  arrange: "M1.5 6h4v4h-4zm9-4h4v4h-4zm0 8h4v4h-4zm-5-2H8m2.5-4H8v8h2.5",
  composite: "M8 2 1.5 5.5 8 9l6.5-3.5zM1.5 10 8 13.5l6.5-3.5",
  fit: "M2 6V2h4m4 0h4v4m0 4v4h-4m-4 0H2v-4",
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  theme: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2v12m2-11v10m2-8.5v7",
  help: "M5.5 5.5a2.5 2.5 0 1 1 4 2C8.5 8.2 8 8.8 8 10m0 2.8v.2",
  left: "M2 3h12v10H2zm4 0v10",
  right: "M2 3h12v10H2zm8 0v10",
  find: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9m3.3 7.8L14 14",
  frame: "M4.5 1.5v13m7-13v13M1.5 4.5h13m-13 7h13",
  note: "M2.5 2.5h11v7l-4 4h-7zm11 7h-4v4M5 5.5h6M5 8h2.5",
  lock: "M3.5 7.5h9v6h-9zm2 0V5a2.5 2.5 0 0 1 5 0v2.5",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): ReactNode {
  return (
    <svg className="icon" viewBox="0 0 16 16" aria-hidden>
      <path d={PATHS[name]} />
    </svg>
  );
}

interface IconButtonProps {
  readonly icon: IconName;
  readonly label: string;
  readonly hint?: string;
  readonly disabled?: boolean;
  readonly onClick: () => void;
}

export function IconButton({ icon, label, hint, disabled, onClick }: IconButtonProps): ReactNode {
  return (
    <button
      className="quiet icon-button"
      aria-label={label}
      title={hint ?? label}
      disabled={disabled}
      onClick={() => onClick()}
    >
      <Icon name={icon} />
    </button>
  );
}

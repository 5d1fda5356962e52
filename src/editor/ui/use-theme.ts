import { useState } from "react";

const STORAGE_KEY = "guff-editor-theme";

type Theme = "light" | "dark";

/** The theme and its toggle: the system's, until another is chosen. */
export function useTheme(): [Theme, () => void] {
  const [theme, setTheme] = useState(firstTheme);
  function toggle(): void {
    const next = theme === "dark" ? "light" : "dark";
    setTheme(next);
    try {
      localStorage.setItem(STORAGE_KEY, next);
    } catch {
      // Without storage the choice lasts as long as the page.
    }
  }
  return [theme, toggle];
}

function firstTheme(): Theme {
  try {
    const chosen = localStorage.getItem(STORAGE_KEY);
    if (chosen === "light" || chosen === "dark") return chosen;
  } catch {
    // A browser may forbid storage.
  }
  return matchMedia("(prefers-color-scheme: light)").matches ? "light" : "dark";
}

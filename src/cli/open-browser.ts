import { spawn } from "node:child_process";

/** Asks the system to show a page, without waiting for it. `BROWSER` names another program, or "none". */
export function openBrowser(url: string, onFailure: () => void): void {
  if (process.env.BROWSER === "none") return;
  const [program, ...args] = opener();
  // Detached, so that Ctrl+C stops the server and not a browser that has just started.
  const child = spawn(program, [...args, url], { stdio: "ignore", detached: true, windowsHide: true });
  child.once("error", onFailure);
  child.once("exit", (status) => {
    if (status) onFailure();
  });
  child.unref();
}

function opener(): string[] {
  if (process.env.BROWSER) return [process.env.BROWSER];
  if (process.platform === "darwin") return ["open"];
  if (process.platform === "win32") return ["rundll32", "url.dll,FileProtocolHandler"];
  return ["xdg-open"];
}

import type { Command } from "./command.js";

export function overview(commands: ReadonlyMap<string, { summary: string }>): string {
  return [
    "Usage: guff COMMAND [OPTIONS]",
    `Commands:\n${columns([...commands].map(([name, { summary }]) => [name, summary]))}`,
    `Options:\n${columns([
      ["-h, --help", "Show this, or after a command, that command's help"],
      ["-v, --version", "Show Guff's version"],
    ])}`,
  ].join("\n\n");
}

export function commandHelp(summary: string, { usage, description, options }: Command): string {
  const rows = Object.entries(options).map(([name, { value, help }]) => [`--${name} ${value ?? ""}`, help]);
  const listed = rows.length > 0 ? [`Options:\n${columns(rows)}`] : [];
  return [`Usage: ${usage}`, `${summary}.\n${description}`, ...listed].join("\n\n");
}

function columns(rows: string[][]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join("\n");
}

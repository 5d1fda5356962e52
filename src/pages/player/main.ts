import { createGame } from "guff";
import { Draft } from "./draft.js";
import { html } from "./html.js";
import { Intro } from "./intro.js";
import { Menu } from "./menu.js";
import { MENU_BINDINGS } from "./pad-focus.js";
import { Pause } from "./pause.js";
import { Play } from "./play.js";

interface Session {
  sources: string[];
  map?: string;
  watching?: boolean;
}

async function main(): Promise<void> {
  const response = await fetch("session.json");
  const { sources, map, watching } = (await response.json()) as Session;
  const draft = watching ? new Draft({ sources }) : undefined;
  await draft?.ready();

  class PlayWithDraft extends Play {
    protected override readonly draft = draft;
  }

  const game = await createGame({
    canvas: document.querySelector("canvas"),
    files: sources,
    states: { intro: Intro, menu: Menu, play: PlayWithDraft, pause: Pause },
    bindings: {
      noclip: ["KeyN", "GamepadY"],
      respawn: ["KeyR", "GamepadLB"],
      stats: ["KeyI", "GamepadBack"],
      ...MENU_BINDINGS,
    },
    args: { map },
  });
  await game.start();
}

main().catch((error: unknown) => {
  const message = error instanceof Error ? error.message : String(error);
  document.body.replaceChildren(html("p", { className: "screen centred", role: "alert" }, message));
});

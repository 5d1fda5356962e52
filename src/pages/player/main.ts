import { createGame, type States } from "guff";
import { menus, showFailure } from "guff/menus";
import { Draft } from "./draft.js";
import { Library } from "./library.js";
import { MapList } from "./map-list.js";
import { Pause } from "./pause.js";
import { Play } from "./play.js";
import { currentVisit, isNewPage } from "./visits.js";

interface Session {
  sources: string[];
  map?: string;
  watching?: boolean;
}

const ACTIONS = { noclip: "Fly through walls", respawn: "Next spawn point", stats: "Show figures" };

async function main(): Promise<void> {
  const response = await fetch("session.json");
  const { sources, map, watching } = (await response.json()) as Session;
  const draft = watching ? new Draft({ sources }) : undefined;
  await draft?.ready();

  class PlayWithDraft extends Play {
    protected override readonly draft = draft;
  }
  class Player extends Library {
    override states: States = { menu: MapList, play: PlayWithDraft, pause: Pause };
  }

  // A reload stays in the map that it was in, unless the command names one.
  const visit = currentVisit<{ map: string }>();
  const actions = ["moveY", "-moveY", "-moveX", "moveX", "jump", "crouch", "use", ...Object.keys(ACTIONS)];
  const game = await createGame({
    canvas: document.querySelector("canvas"),
    files: sources,
    plugins: [menus({ name: "guff-play", actions, words: { actions: ACTIONS } })],
    states: { player: Player },
    bindings: {
      noclip: ["KeyN", "GamepadY"],
      respawn: ["KeyR", "GamepadLB"],
      stats: ["KeyI", "GamepadBack"],
    },
    args: { map: isNewPage() || visit ? (map ?? visit?.map) : undefined },
  });
  await game.start();
}

main().catch(showFailure);

import { createGame, type KeyEvent, saveWorld, State, type World } from "guff";
import { LEVEL } from "../shared/level.js";
import { entities, furnish } from "./things.js";

let save: Uint8Array | undefined;

export class Yard extends State {
  world!: World;

  override async onLoad(): Promise<void> {
    this.world = await this.loadWorld(LEVEL, { entities, save });
    if (!save) furnish(this.world);
  }

  override onKeyDown({ code }: KeyEvent): void {
    // A save made while crates are in the air goes on with the very same fall.
    if (code === "KeyK") void saveWorld(this.world).then((bytes) => (save = bytes));
    if (code === "KeyL") this.parent.changeState("yard");
  }
}

const game = await createGame({ files: ["../files/"], states: { yard: Yard } });
Object.assign(window, { game }); // To try things in the console.
await game.start();

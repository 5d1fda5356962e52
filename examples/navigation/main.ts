import { createGame, defineEntity, State, type World } from "guff";
import { navigation, pathfinder, senses } from "guff/navigation";
import { Box3, BoxGeometry, CapsuleGeometry, Mesh, MeshStandardMaterial, Vector3 } from "three";
import { LEVEL } from "../shared/level.js";

const GUARDS = 5;

const Guard = defineEntity({
  name: "guard",
  with: [pathfinder({ speed: 4, keepDistance: 1.5 }), senses()],
  body: { box: new Box3(new Vector3(-0.4, -0.75, -0.4), new Vector3(0.4, 0.85, 0.4)), solid: true },
  states: ["wandering", "chasing"],
  on: {
    saw(self, player) {
      self.enter("chasing");
      self.send("follow", player);
    },
    lost(self, lastSeenAt) {
      self.enter("wandering");
      self.send("goTo", lastSeenAt);
    },
  },
  tick(self) {
    if (self.data.journey.order !== "none") return;
    const place = self.world.system(navigation).randomPoint(self.position, { within: 30 });
    if (place) self.send("goTo", place);
  },
  view(self, { object }) {
    const body = new Mesh(new CapsuleGeometry(0.4, 0.8), new MeshStandardMaterial());
    const visor = new Mesh(new BoxGeometry(0.5, 0.15, 0.2), new MeshStandardMaterial({ color: "black" }));
    visor.position.set(0, 0.45, -0.35);
    object.add(body, visor);
    return { update: () => void body.material.color.set(self.is("chasing") ? "tomato" : "steelblue") };
  },
});

class Chase extends State {
  world!: World;

  override async onLoad(): Promise<void> {
    const world = (this.world = await this.loadWorld(LEVEL, { entities: [Guard] }));
    while (world.all(Guard).length < GUARDS) {
      const position = world.system(navigation).randomPoint(world.player.position, { within: 20 })!;
      if (world.near(position, 1).length === 0) world.spawn(Guard, { position });
    }
  }
}

const game = await createGame({ files: ["../files/"], states: { chase: Chase } });
Object.assign(window, { game }); // To try things in the console.
await game.start();

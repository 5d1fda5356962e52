// What the page and the server share. None of it knows about the network.
import { defineEntity, Player, t, withLooks } from "guff";
import { defineMessages } from "guff/net";
import { Box3, BoxGeometry, CapsuleGeometry, Mesh, MeshStandardMaterial, TorusGeometry, Vector3 } from "three";

export const Coin = defineEntity({
  name: "coin",
  body: { box: new Box3(new Vector3(-0.3, -0.3, -0.3), new Vector3(0.3, 0.3, 0.3)) },
  touch(self, other) {
    if (self.world.players.includes(other)) self.world.remove(self);
  },
  view(_self, { object }) {
    const ring = new Mesh(new TorusGeometry(0.22, 0.08), new MeshStandardMaterial({ color: "gold" }));
    object.add(ring);
    return { update: (delta) => ring.rotateY(3 * delta) };
  },
});

const Runner = withLooks(Player, {
  view(_self, { object }) {
    const body = new Mesh(new CapsuleGeometry(0.4, 0.8), new MeshStandardMaterial({ color: "tomato" }));
    const visor = new Mesh(new BoxGeometry(0.5, 0.15, 0.2), new MeshStandardMaterial({ color: "black" }));
    visor.position.set(0, 0.45, -0.35);
    object.add(body, visor);
  },
});

export const entities = [Runner, Coin];
export const messages = defineMessages({ newRound: t.signal() });

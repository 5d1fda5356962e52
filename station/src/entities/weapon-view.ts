import type { Entity, EntityView, ViewContext } from "guff";
import { PointLight } from "three";

export const WEAPON_MODEL = "models/weapon.glb";
/** Shrunk and held close, it stays inside the player's box, and so out of the walls. */
const SCALE = 0.5;
const HELD_AT = { x: 0.13, y: -0.16, z: -0.24 };
const KICK_SECONDS = 0.15;

/** The gun in the player's hand: it sways with each step, and kicks and flashes with each shot. */
export function weaponView(player: Entity, context: ViewContext, countShots: () => number): EntityView {
  const gun = context.createModel(WEAPON_MODEL);
  gun.scale.setScalar(SCALE);
  context.eyes.add(gun);
  const flash = new PointLight(0x8fe8ff, 0, 7);
  context.addLight(flash);

  let shots = countShots();
  let kick = 0;
  let walked = 0;
  return {
    update(delta) {
      kick = countShots() === shots ? Math.max(0, kick - delta / KICK_SECONDS) : 1;
      shots = countShots();
      if (player.onGround) walked += player.velocity.length() * delta;

      gun.position.copy(HELD_AT);
      gun.position.x += 0.004 * Math.sin(walked * 1.2);
      gun.position.y += 0.003 * Math.sin(walked * 2.4);
      gun.position.z += 0.025 * kick;
      gun.rotation.x = 0.1 * kick;
      flash.visible = kick > 0;
      flash.intensity = 3 * kick;
      player.forward(flash.position).add(player.eye());
    },
  };
}

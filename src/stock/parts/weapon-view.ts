import { Box3, Group, PointLight, Vector3 } from "three";
import { type Entity, type EntityView, exact, type Vec3, type ViewContext } from "../../world/public.js";

/** How a weapon's model is held. */
export interface HeldModel {
  readonly path: string;
  /** From the eye, in metres: right, up and back. Default: 0.13, -0.16 and -0.26. */
  readonly position?: Vec3;
  /** Default: what makes it 0.3 metres long. So small and so near, it stays inside the holder's box and out of walls. */
  readonly scale?: number;
  /** The turn that points its muzzle along -Z, in radians. Default: as for an entity's `model`. */
  readonly yaw?: number;
  /** The colour of a light that each shot gives, such as `0xffc080`. */
  readonly flash?: number;
}

const HELD_AT: Vec3 = { x: 0.13, y: -0.16, z: -0.26 };
/** In metres: its length in the holder's own view. Others see it this many times as large and as far from the eye. */
const LENGTH = 0.3;
const TRUE_SIZE = 2;
const KICK_SECONDS = 0.15;

/** The weapon in hand: it sways with each step, and kicks and flashes with each shot. */
export function showWeapon(holder: Entity, context: ViewContext, name: string, held: HeldModel): EntityView {
  const { eyes, object, model: body } = context;
  const { position = HELD_AT } = held;
  const own = holdModel(context, held);
  eyes.add(own);
  // Others see it only in the hands of a body that they can see.
  const seen = body && holdModel(context, held);
  if (seen) object.add(seen);
  seen?.scale.setScalar(TRUE_SIZE);
  const flash = held.flash === undefined ? undefined : new PointLight(held.flash, 0, 7);
  if (flash) context.addLight(flash);
  const reducedMotion = globalThis.matchMedia?.("(prefers-reduced-motion: reduce)");

  const eye = new Vector3();
  let shots = holder.data.shots as number;
  let kick = 0;
  let walked = 0;
  return {
    update(delta) {
      const isInHand = holder.data.weapon === name && holder.state !== "dead";
      const hasFired = (holder.data.shots as number) > shots;
      shots = holder.data.shots as number;
      kick = hasFired && isInHand ? 1 : Math.max(0, kick - delta / KICK_SECONDS);
      if (holder.onGround && !reducedMotion?.matches) walked += holder.velocity.length() * delta;

      own.visible = isInHand;
      own.position.copy(position);
      own.position.x += 0.004 * exact.sin(walked * 1.2);
      own.position.y += 0.003 * exact.sin(walked * 2.4);
      own.position.z += 0.025 * kick;
      own.rotation.x = 0.1 * kick;
      const eyeHeight = holder.eye(eye).y - holder.position.y;
      if (seen) {
        seen.visible = isInHand && !eyes.visible;
        seen.position.copy(own.position).multiplyScalar(TRUE_SIZE).y += eyeHeight;
        seen.rotation.x = own.rotation.x + (holder.isPlayer ? holder.pitch : 0);
      }
      if (flash) {
        flash.visible = kick > 0;
        flash.intensity = 3 * kick;
        flash.position.set(0, eyeHeight, -1);
      }
    },
  };
}

function holdModel({ createModel }: ViewContext, { path, scale, yaw }: HeldModel): Group {
  const model = createModel(path);
  const { x, y, z } = new Box3().setFromObject(model).getSize(new Vector3());
  model.scale.setScalar(scale ?? LENGTH / (Math.max(x, y, z) || LENGTH));
  model.rotation.y = yaw ?? (model.format === "md3" ? Math.PI / 2 : Math.PI);
  return new Group().add(model);
}

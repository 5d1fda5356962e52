// A scene's sky, sun, fog and lamps, from its lights and its own properties. It needs no screen.
import { type Box3, Color, SRGBColorSpace, Vector3 } from "three";
import type { Warning } from "../core/errors.js";
import { exact } from "../core/exact.js";
import { withDecimalPoint } from "../core/decimal-comma.js";
import { DEGREE } from "../level/entity-keys.js";
import { pathBeside } from "./accessors.js";
import { findNames } from "./entities.js";
import { KeyReader } from "./marks.js";
import { itemOf } from "./scene-json.js";
import { complainOf, type GltfScene, type SceneNode } from "./scene.js";

/** One of the file's lights. A white surface that faces it shows `color` over pi, and for a point over the distance squared. */
export interface Lamp {
  readonly type: "point" | "spot" | "directional";
  readonly node: SceneNode;
  /** Its `targetname`; "" if it cannot be switched. */
  readonly name: string;
  readonly position: Vector3;
  /** The way that it shines. */
  readonly direction: Vector3;
  /** Times its strength. */
  readonly color: Color;
  /** In metres; 0 has no end. */
  readonly range: number;
  /** In radians from its axis. */
  readonly innerCone: number;
  readonly outerCone: number;
}

/** Colours are linear. */
export interface Lighting {
  /** `direction` is towards it. `lamp` is the file's own, if it has one. */
  readonly sun: { readonly direction: Vector3; readonly color: Color; readonly lamp?: Lamp };
  /** What the sky looks like overhead, all around and beneath. */
  readonly sky: Color;
  readonly horizon: Color;
  readonly ground: Color;
  readonly skyImage: string | undefined;
  /** The factor on the sky's light. */
  readonly ambient: number;
  /** What a white surface in the shade shows when it faces up, and down. */
  readonly shadeAbove: Color;
  readonly shadeBelow: Color;
  readonly shadows: boolean;
  /** In metres: where things have all but vanished. 0 is no fog. */
  readonly fog: number;
  readonly fogColor: Color;
  /** All but the sun. */
  readonly lamps: readonly Lamp[];
}

/** Blender's exporter multiplies watts by this, to give lumens. */
const LUMENS_PER_WATT = 683;
/** The most that a sun may have. Real daylight's 100,000 lux would burn everything out. */
const BRIGHTEST_SUN = 10;
const DEFAULTS = { sky: "#3f7fd6", horizon: "#c5dcef", sunColor: "#fff4e0", sun: 2.5, angle: 235, elevation: 50 };
/** The part of the sky's brightness that reaches a surface in the shade. */
const SHADE = 0.7;
/** Fog ends this many times the level's width away, and no nearer than the least, in metres. */
const FOG_WIDTHS = 3;
const LEAST_FOG = 400;
const IMAGE = /\.(png|jpe?g|webp|ktx2|tga|bmp)$/i;

export function readLighting(scene: GltfScene, bounds: Box3, warnings: Warning[]): Lighting {
  const keys = new KeyReader(scene.keys, complainOf(scene.path, "the scene", warnings));
  const colorOf = (key: string) => keys.read(key, 'It must be a colour, such as "#80b0ff".', parseColor);
  const isFromBlender = /blender/i.test(String(scene.json.asset?.generator));
  const lamps = findLamps(scene, (keys.number("light_scale") ?? 1) / (isFromBlender ? LUMENS_PER_WATT : 1));

  const lamp = lamps.find(({ type }) => type === "directional");
  const own = lamp?.color ?? new Color(DEFAULTS.sunColor).multiplyScalar(DEFAULTS.sun);
  const ownStrength = Math.max(own.r, own.g, own.b);
  const tint = colorOf("sun_color") ?? own.clone().multiplyScalar(1 / (ownStrength || 1));
  const color = tint.multiplyScalar(keys.number("sun") ?? Math.min(BRIGHTEST_SUN, ownStrength));
  const around = (keys.number("sun_angle", -Infinity) ?? DEFAULTS.angle) * DEGREE;
  const elevation = (keys.number("sun_elevation", -Infinity) ?? DEFAULTS.elevation) * DEGREE;
  const level = exact.cos(elevation);
  const direction =
    lamp?.direction.clone().negate() ??
    new Vector3(level * exact.cos(around), exact.sin(elevation), -level * exact.sin(around));

  const skyKey = scene.keys.sky?.trim() ?? "";
  const skyImage = IMAGE.test(skyKey) ? pathBeside(scene.path, skyKey) : undefined;
  const ownSky = skyImage ? undefined : colorOf("sky");
  const sky = ownSky ?? new Color(DEFAULTS.sky);
  // A night's sky must not keep the day's horizon.
  const paler = ownSky?.clone().lerp(greyOf(ownSky).multiplyScalar(3), 0.5);
  const horizon = colorOf("horizon") ?? paler ?? new Color(DEFAULTS.horizon);
  const ground = greyOf(horizon).lerp(horizon, 0.3).multiplyScalar(0.45);
  const ambient = keys.number("ambient") ?? 1;
  const overhead = sky.clone().lerp(horizon, 0.6);
  const width = Math.max(bounds.max.x - bounds.min.x, bounds.max.z - bounds.min.z);
  return {
    sun: { direction, color, lamp },
    sky,
    horizon,
    ground,
    skyImage,
    ambient,
    shadeAbove: overhead.lerp(greyOf(overhead), 0.5).multiplyScalar(SHADE * ambient),
    shadeBelow: ground.clone().multiplyScalar(SHADE * ambient),
    shadows: keys.switch("shadows") ?? true,
    fog: keys.number("fog") ?? Math.max(LEAST_FOG, width * FOG_WIDTHS),
    fogColor: colorOf("fog_color") ?? horizon,
    lamps: lamps.filter((each) => each !== lamp),
  };
}

function findLamps(scene: GltfScene, scale: number): Lamp[] {
  const names = findNames(scene);
  return scene.nodes.flatMap((node): Lamp[] => {
    const index = node.json.extensions?.KHR_lights_punctual?.light;
    if (index === undefined) return [];
    const light = itemOf(scene.json.extensions?.KHR_lights_punctual?.lights, index, "light", scene.path);
    const { type, color = [1, 1, 1], intensity = 1, range = 0, spot } = light;
    return [
      {
        type: type === "spot" || type === "directional" ? type : "point",
        node,
        name: names.get(node) ?? "",
        position: new Vector3().setFromMatrixPosition(node.matrix),
        direction: new Vector3(0, 0, -1).transformDirection(node.matrix),
        color: new Color().fromArray(color).multiplyScalar(intensity * scale),
        range,
        innerCone: spot?.innerConeAngle ?? 0,
        outerCone: spot?.outerConeAngle ?? Math.PI / 4,
      },
    ];
  });
}

/** "#rrggbb", a name from CSS, Blender's linear numbers from 0 to 1, or a paint program's from 0 to 255. */
function parseColor(text: string): Color | undefined {
  if (/^#?[\da-f]{6}([\da-f]{2})?$/.test(text)) return new Color(`#${text.replace("#", "").slice(0, 6)}`);
  if (/^#[\da-f]{3}$/.test(text) || Object.hasOwn(Color.NAMES, text)) return new Color(text);
  const spaced = text.split(/,?\s+/);
  const numbers = (spaced.length >= 3 ? spaced.map(withDecimalPoint) : text.split(",")).map(Number);
  if (numbers.length < 3 || numbers.length > 4 || !numbers.every((each) => each >= 0 && each <= 255)) return undefined;
  const [red, green, blue] = numbers;
  if (Math.max(red, green, blue) <= 1) return new Color(red, green, blue);
  return new Color().setRGB(red / 255, green / 255, blue / 255, SRGBColorSpace);
}

function greyOf({ r, g, b }: Color): Color {
  return new Color().setScalar(0.2126 * r + 0.7152 * g + 0.0722 * b);
}

// The `model(...)` of an FGD class, in TrenchBroom's expression language. TrenchBroom shows one unit of a model's file
// as one map unit, so a model in metres needs a `scale`.

import type { Fields } from "../../components/types/property-type.js";
import { UNITS_PER_METRE } from "../../level/map-units.js";
import type { EntityTraits } from "../../world/entity-traits.js";
import { mapKeyOf, quoted } from "./fgd-keys.js";

/** `x > ""` is false for a key that is missing, whichever of "", null and undefined TrenchBroom gives for one. */
const isSet = (key: string): string => `(${key} > "")`;

function endsIn(key: string, extensions: readonly string[]): string {
  const spellings = extensions.flatMap((extension) => [extension, extension.toUpperCase()]);
  return `(${spellings.map((end) => `(${key}[-${end.length}..-1] == "${end}")`).join(" || ")})`;
}

/** A `misc_model`, scaled as the compiler scales it. The language cannot multiply a glTF's `modelscale_vec` by 32. */
export function propModel(): string {
  const ofGltf = `{{ ${isSet("modelscale")} -> (modelscale * ${UNITS_PER_METRE}), ${UNITS_PER_METRE} }}`;
  const ofOthers = `${isSet("modelscale_vec")} -> modelscale_vec, ${isSet("modelscale")} -> modelscale, 1`;
  return `model({ "path": model, "scale": {{ ${endsIn("model", [".glb", ".gltf"])} -> ${ofGltf}, ${ofOthers} }} })`;
}

/** The model of a point entity, as the game shows it: an MD3 in map units, and any other kind in metres. */
export function entityModel({ model, map = {} }: EntityTraits, config: Fields): string | undefined {
  if (typeof model !== "function") return model ? fixedModel(model) : undefined;

  const defaults = Object.fromEntries(Object.entries(config).map(([name, type]) => [name, type.default]));
  const modelWith = (values: object): string | undefined => {
    try {
      return model({ config: { ...defaults, ...values } } as never);
    } catch {
      // It needs more of the entity than its config.
      return undefined;
    }
  };
  const usualPath = modelWith({});
  const usual = usualPath ? fixedModel(usualPath) : undefined;
  const probe = "models/probe.glb";
  const chooser = Object.keys(config).find((name) => modelWith({ [name]: probe }) === probe);
  const key = chooser && mapKeyOf(chooser, map);
  if (!key || !/^[a-z_]\w*$/i.test(key)) return usual;

  const chosen = `{ "path": ${key}, "scale": {{ ${endsIn(key, [".md3"])} -> 1, ${UNITS_PER_METRE} }} }`;
  return usualPath ? `model({{ ${isSet(key)} -> ${chosen}, ${specOf(usualPath)} }})` : `model(${chosen})`;
}

function fixedModel(path: string): string {
  return `model(${specOf(path)})`;
}

function specOf(path: string): string {
  return `{ "path": ${quoted(path)}, "scale": ${/\.md3$/i.test(path) ? 1 : UNITS_PER_METRE} }`;
}

import { Arguments, type Complain } from "./shader-arguments.js";
import type { ShaderDirective } from "./shader-script.js";
import type {
  AlphaSource,
  BlendFactor,
  ColorSource,
  CoordChange,
  CoordSource,
  StageSource,
  StageSpec,
} from "./shader-spec.js";

type Blend = NonNullable<StageSpec["blend"]>;

/** The game's limits. What a stage has beyond them is left out. */
const MOST_FRAMES = 8;
const MOST_COORD_CHANGES = 4;
const DEFAULT_PORTAL_RANGE = 256;

const NAMED_BLENDS: ReadonlyMap<string, Blend> = new Map([
  ["add", { source: "one", target: "one" }],
  ["filter", { source: "dst_color", target: "zero" }],
  ["blend", { source: "src_alpha", target: "one_minus_src_alpha" }],
]);

// OpenGL 1 lets neither side be multiplied by its own colour.
const EITHER_SIDE = ["zero", "one", "src_alpha", "one_minus_src_alpha", "dst_alpha", "one_minus_dst_alpha"] as const;
const SOURCE_FACTORS = glNames([...EITHER_SIDE, "dst_color", "one_minus_dst_color", "src_alpha_saturate"]);
const TARGET_FACTORS = glNames([...EITHER_SIDE, "src_color", "one_minus_src_color"]);

type Readers<Value> = Readonly<Record<string, (args: Arguments) => Value>>;

const COLORS: Readers<ColorSource> = {
  identity: () => ({ type: "constant", color: [1, 1, 1] }),
  identitylighting: () => ({ type: "constant", color: [1, 1, 1] }),
  const: (args) => ({ type: "constant", color: args.triple() }),
  constant: (args) => ({ type: "constant", color: args.triple() }),
  wave: (args) => ({ type: "wave", wave: args.wave() }),
  vertex: () => ({ type: "vertex" }),
  exactvertex: () => ({ type: "vertex" }),
  oneminusvertex: () => ({ type: "oneMinusVertex" }),
  entity: () => ({ type: "entity" }),
  oneminusentity: () => ({ type: "oneMinusEntity" }),
  lightingdiffuse: () => ({ type: "lightingDiffuse" }),
};

const ALPHAS: Readers<AlphaSource> = {
  identity: () => ({ type: "constant", alpha: 1 }),
  const: (args) => ({ type: "constant", alpha: args.number() }),
  constant: (args) => ({ type: "constant", alpha: args.number() }),
  wave: (args) => ({ type: "wave", wave: args.wave() }),
  portal: (args) => ({ type: "portal", range: args.rest.length > 0 ? args.number() : DEFAULT_PORTAL_RANGE }),
  vertex: () => ({ type: "vertex" }),
  oneminusvertex: () => ({ type: "oneMinusVertex" }),
  entity: () => ({ type: "entity" }),
  oneminusentity: () => ({ type: "oneMinusEntity" }),
  lightingspecular: () => ({ type: "lightingSpecular" }),
};

const COORDS: Readers<CoordSource> = {
  base: () => ({ type: "base" }),
  texture: () => ({ type: "base" }),
  lightmap: () => ({ type: "lightmap" }),
  environment: () => ({ type: "environment" }),
  vector: (args) => ({ type: "vector", s: args.triple(), t: args.triple() }),
};

const COORD_CHANGES: Readers<CoordChange | undefined> = {
  scroll: (args) => ({ type: "scroll", s: args.number(), t: args.number() }),
  scale: (args) => ({ type: "scale", s: args.number(), t: args.number() }),
  rotate: (args) => ({ type: "rotate", degreesPerSecond: args.number() }),
  stretch: (args) => ({ type: "stretch", wave: args.wave() }),
  turb: (args) => ({ type: "turb", wave: args.wave("sin") }),
  transform: (args) => ({
    type: "transform",
    matrix: [args.number(), args.number(), args.number(), args.number()],
    offset: [args.number(), args.number()],
  }),
  // Only the game's own code sets an entity's offset.
  entitytranslate: () => undefined,
};

/** Undefined for a stage that names no image. Of a keyword that is repeated, the last counts. */
export function readStageSpec(directives: readonly ShaderDirective[], complain: Complain): StageSpec | undefined {
  const stage: Partial<StageSpec> = {};
  const coordChanges: CoordChange[] = [];
  for (const directive of directives) {
    const args = new Arguments(directive, complain);
    if (directive.keyword !== "tcmod") Object.assign(stage, readSetting(directive.keyword, args));
    else {
      const change = args.lookUp(COORD_CHANGES)?.(args);
      if (change && !args.short) coordChanges.push(change);
    }
  }

  const { source, blend, alphaTest } = stage;
  if (!source) return undefined;
  return {
    source,
    blend,
    color: stage.color ?? { type: "constant", color: [1, 1, 1] },
    alpha: stage.alpha ?? (takesVertexAlpha(directives) ? { type: "vertex" } : { type: "constant", alpha: 1 }),
    coords: stage.coords ?? { type: source.type === "lightmap" ? "lightmap" : "base" },
    coordChanges: coordChanges.slice(0, MOST_COORD_CHANGES),
    alphaTest,
    depthTest: stage.depthTest ?? "lequal",
    depthWrite: stage.depthWrite ?? blend === undefined,
  };
}

function readSetting(keyword: string, args: Arguments): Partial<StageSpec> | undefined {
  switch (keyword) {
    case "map":
    case "clampmap":
      return { source: readImage(args, keyword === "clampmap") };
    case "animmap":
    case "clampanimmap":
      return { source: readAnimation(args, keyword === "clampanimmap") };
    case "videomap":
      args.complain("names a film, and films are not played");
      return undefined;
    case "blendfunc":
      return { blend: readBlend(args) };
    case "rgbgen":
      return { color: args.lookUp(COLORS)?.(args) };
    case "alphagen":
      return { alpha: args.lookUp(ALPHAS)?.(args) };
    case "tcgen":
    case "texgen":
      return { coords: args.lookUp(COORDS)?.(args) };
    case "alphafunc":
      return { alphaTest: args.choice(["gt0", "lt128", "ge128"]) };
    case "depthfunc":
      return { depthTest: args.choice(["lequal", "equal"]) };
    case "depthwrite":
      return { depthWrite: true };
    default:
      return undefined;
  }
}

function readImage(args: Arguments, clamp: boolean): StageSource | undefined {
  const name = args.word();
  if (name.toLowerCase() === "$lightmap") return { type: "lightmap" };
  if (["$whiteimage", "*white"].includes(name.toLowerCase())) return { type: "white" };
  return name === "" ? undefined : { type: "images", names: [name], rate: 0, clamp };
}

function readAnimation(args: Arguments, clamp: boolean): StageSource | undefined {
  const rate = args.number();
  const names = args.rest.slice(0, MOST_FRAMES);
  return names.length === 0 ? undefined : { type: "images", names, rate, clamp };
}

function readBlend(args: Arguments): Blend | undefined {
  const named = NAMED_BLENDS.get(args.rest.at(0)?.toLowerCase() ?? "");
  if (named) return { ...named };
  const source = args.lookUp(SOURCE_FACTORS) ?? "one";
  const target = args.lookUp(TARGET_FACTORS) ?? "one";
  return args.short || (source === "one" && target === "zero") ? undefined : { source, target };
}

/** `rgbGen vertex` brings the vertices' alpha along, and `exactVertex` does not. */
function takesVertexAlpha(directives: readonly ShaderDirective[]): boolean {
  return directives.some(({ keyword, args }) => keyword === "rgbgen" && args.at(0)?.toLowerCase() === "vertex");
}

function glNames(factors: readonly BlendFactor[]): Record<string, BlendFactor> {
  return Object.fromEntries(factors.map((factor) => [`gl_${factor}`, factor]));
}

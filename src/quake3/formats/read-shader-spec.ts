import type { Warning } from "../../core/errors.js";
import { readStageSpec } from "./read-stage-spec.js";
import { Arguments } from "./shader-arguments.js";
import { findDirective, type ShaderDirective, type ShaderScript } from "./shader-script.js";
import { SORT, type Deform, type ShaderSpec, type StageSpec } from "./shader-spec.js";

/** The game's limits. More stages make a script unusable, and further deforms are left out. */
const MOST_STAGES = 8;
const MOST_DEFORMS = 3;
/** What stands in for a length of zero, or "-". */
const DEFAULT_CLOUD_HEIGHT = 512;
const DEFAULT_WAVE_LENGTH = 0.01;

/** A script's `cull` names the side to keep. */
const CULL_MODES: Readonly<Record<string, ShaderSpec["cull"]>> = {
  front: "back",
  back: "front",
  backside: "front",
  backsided: "front",
  none: "none",
  disable: "none",
  twosided: "none",
};

const DEFORMS: Readonly<Record<string, (args: Arguments) => Deform | undefined>> = {
  wave: (args) => ({ type: "wave", spread: readSpread(args), wave: args.wave() }),
  normal: (args) => ({ type: "normal", amplitude: args.number(), frequency: args.number() }),
  bulge: (args) => ({ type: "bulge", width: args.number(), height: args.number(), speed: args.number() }),
  move: (args) => ({ type: "move", direction: args.triple(), wave: args.wave() }),
  autosprite: () => ({ type: "autosprite" }),
  autosprite2: () => ({ type: "autosprite2" }),
  // Only the game's own code casts shadows.
  projectionshadow: () => undefined,
};

/**
 * Works out what a script asks to be drawn. A script with faults gives one warning, for the first of them.
 * Undefined if it cannot be used, and the surface should be drawn as if it had none.
 */
export function readShaderSpec(script: ShaderScript, warn: (warning: Warning) => void): ShaderSpec | undefined {
  const report = (line: number, cause: string): void =>
    warn({ code: "bad-shader-script", message: `${script.file}:${line}: ${cause}.` });
  const slips: { line: number; cause: string }[] = [];
  const complain = (line: number, cause: string): void => void slips.push({ line, cause });

  if (script.stages.length > MOST_STAGES) {
    report(script.line, `the shader ${script.name} has more than ${MOST_STAGES} stages, and is ignored`);
    return undefined;
  }
  const stages: StageSpec[] = [];
  // A stage whose lines are all commented out is no fault.
  const written = script.stages.filter((directives) => directives.length > 0);
  for (const directives of written) {
    const stage = readStageSpec(directives, complain);
    if (stage) stages.push(isBareLightmap(stage, directives) ? asLightOver(stages, stage) : stage);
    else complain(directives[0].line, "a stage names no image");
  }
  if (stages.length === 0 && written.length > 0) {
    report(slips[0].line, `the shader ${script.name} has no stage with an image, and is ignored`);
    return undefined;
  }

  const spec: ShaderSpec = {
    name: script.name,
    stages,
    cull: "back",
    sort: 0,
    polygonOffset: false,
    mipmaps: true,
    deforms: [],
    portal: false,
    ignoresDynamicLights: false,
  };
  for (const directive of script.directives)
    applyDirective(spec, directive.keyword, new Arguments(directive, complain));
  spec.sort ||= defaultSort(spec);

  const slip = slips.toSorted((a, b) => a.line - b.line).at(0);
  if (slip) report(slip.line, `in the shader ${script.name}, ${slip.cause}`);
  return spec;
}

function isBareLightmap({ source }: StageSpec, directives: readonly ShaderDirective[]): boolean {
  return source.type === "lightmap" && findDirective(directives, "blendfunc") === undefined;
}

/** A lightmap that names no blend would hide the image before it. Its author means it to light that image. */
function asLightOver(earlier: readonly StageSpec[], lightmap: StageSpec): StageSpec {
  const first = earlier.at(0);
  if (!first || first.blend || earlier.some(({ source }) => source.type === "lightmap")) return lightmap;
  const depthTest = first.alphaTest ? "equal" : lightmap.depthTest;
  return { ...lightmap, blend: { source: "dst_color", target: "zero" }, depthTest, depthWrite: false };
}

function applyDirective(spec: ShaderSpec, keyword: string, args: Arguments): void {
  switch (keyword) {
    case "cull":
      spec.cull = args.lookUp(CULL_MODES) ?? spec.cull;
      break;
    case "sort":
      spec.sort = readSort(args);
      break;
    case "polygonoffset":
      spec.polygonOffset = true;
      break;
    case "nomipmaps":
      spec.mipmaps = false;
      break;
    case "portal":
      spec.portal = true;
      break;
    case "surfaceparm":
      if (args.rest.at(0)?.toLowerCase() === "nodlight") spec.ignoresDynamicLights = true;
      break;
    case "deformvertexes": {
      const deform = args.lookUp(DEFORMS)?.(args);
      if (deform && !args.short && spec.deforms.length < MOST_DEFORMS) spec.deforms.push(deform);
      break;
    }
    case "skyparms": {
      const [box = "-", height = "-"] = args.rest;
      const cloudHeight = Number.parseFloat(height);
      const usable = cloudHeight > 0 && Number.isFinite(Math.fround(cloudHeight));
      spec.sky = { box: box === "-" ? undefined : box, cloudHeight: usable ? cloudHeight : DEFAULT_CLOUD_HEIGHT };
      break;
    }
    case "fogparms":
      spec.fog = { color: args.triple(), opaqueAt: Math.max(args.number(), 1) };
      break;
  }
}

function readSpread(args: Arguments): number {
  const spread = 1 / args.number();
  return Number.isFinite(Math.fround(spread)) ? spread : 1 / DEFAULT_WAVE_LENGTH;
}

function readSort(args: Arguments): number {
  if (/^[-+.\d]/.test(args.rest.at(0) ?? "")) return args.number();
  return args.lookUp(Object.fromEntries(Object.entries(SORT).map(([name, sort]) => [name.toLowerCase(), sort]))) ?? 0;
}

function defaultSort({ portal, sky, polygonOffset, stages }: ShaderSpec): number {
  if (portal) return SORT.portal;
  if (sky) return SORT.sky;
  if (polygonOffset) return SORT.decal;
  const first = stages.at(0);
  if (!first?.blend) return SORT.opaque;
  return first.depthWrite ? SORT.seeThrough : SORT.additive;
}

import type { BlendFactor, StageSpec } from "../../formats/shader-spec.js";

/** Stages that one draw call can combine. */
export interface PassPlan {
  /**
   * `solid` hides what is behind it, so its stages may blend in any way. `over` adds to it and dims it evenly.
   * `filter` multiplies it. `single` is one stage of any other kind, left to the GPU's blending.
   */
  kind: "solid" | "over" | "filter" | "single";
  stages: StageSpec[];
  /** Whether pixels that fail the first stage's alpha test are left out of the whole pass. */
  cutout: boolean;
  depthTest: StageSpec["depthTest"];
  depthWrite: boolean;
}

const EVEN_FACTORS: ReadonlySet<BlendFactor> = new Set(["zero", "one", "src_alpha", "one_minus_src_alpha"]);

/** Folds stages into as few passes as give the same picture. `backed` says that they lie on a picture of their own. */
export function planPasses(stages: readonly StageSpec[], backed = false): PassPlan[] {
  const lastSolid = stages.findLastIndex((stage) => !stage.blend && !stage.alphaTest && stage.depthTest === "lequal");
  if (backed || lastSolid >= 0) {
    // Nothing shows of the stages beneath a solid one.
    const shown = stages.slice(Math.max(lastSolid, 0));
    return [{ kind: "solid", stages: shown, cutout: false, depthTest: "lequal", depthWrite: true }];
  }
  const passes: PassPlan[] = [];
  for (const stage of stages) {
    const last = passes.at(-1);
    if (last && canJoin(last, stage)) last.stages.push(stage);
    else {
      const { depthTest, depthWrite, alphaTest } = stage;
      const kind = kindOf(stage);
      const cutout = alphaTest !== undefined && (depthWrite || kind === "single");
      passes.push({ kind, stages: [stage], cutout, depthTest, depthWrite });
    }
  }
  return passes;
}

function kindOf({ blend }: StageSpec): PassPlan["kind"] {
  if (!blend) return "solid";
  const { source, target } = blend;
  if (EVEN_FACTORS.has(source) && EVEN_FACTORS.has(target)) return "over";
  if (source === "dst_color" && (target === "zero" || target === "one_minus_dst_alpha")) return "filter";
  return source === "zero" && target.endsWith("src_color") ? "filter" : "single";
}

function canJoin(pass: PassPlan, stage: StageSpec): boolean {
  if (pass.kind === "single" || (pass.kind !== "solid" && pass.kind !== kindOf(stage))) return false;
  if (stage.depthWrite && !pass.depthWrite) return false;
  // The stage must cover the same pixels. After a cutout, only an equal depth keeps it out of the holes.
  if (pass.cutout) return pass.depthWrite && stage.depthTest === "equal";
  return stage.depthTest === pass.depthTest || (pass.depthWrite && pass.depthTest === "lequal");
}

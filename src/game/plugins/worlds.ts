import { lazyCode } from "../../core/lazy-code.js";
import type { LevelKind } from "../../level/level.js";
import type { Plugin } from "../plugin.js";
import { Services } from "../services.js";
import type { Handover, SessionRequest } from "../world-session.js";

export const worldsPlugin: Plugin = {
  name: "guff:worlds",
  provides: [Services.levelKinds],
  start(context) {
    const levelKinds: LevelKind[] = [];
    context.provide(Services.levelKinds, levelKinds);
    const handovers = new Map<string, Handover>();

    context.addLoader<string, SessionRequest>("world", {
      weight: 8,
      async load({ path, options, scope, onProgress }) {
        // A game with no world downloads no world code.
        const { WorldSession } = await lazyCode("worlds", import("../world-session.js"));
        const warn = context.warn.bind(context);
        return WorldSession.open({ ...options!, map: path, scope, onProgress, warn, handovers, levelKinds });
      },
    });
  },
};

import { defineEntity, type Entity, t } from "../../world/public.js";
import { checkPart, redeclare } from "./options.js";

const config = { team: t.string({ doc: "The team that it starts in. Empty for none" }) };

/** Puts an entity in a team, whose members' shots and blasts spare one another. */
export const Team = defineEntity({
  name: "team",
  config,
  data: { team: t.string({ doc: "The team that it is in now" }) },
  carry: ["team"],
  start(self) {
    self.data.team = self.config.team;
  },
});

/** `Team` with the name of the team to start in, for a `with`. */
export function team(options: { readonly name: string }): typeof Team {
  checkPart(options, { name: "string" }, "team", ["name"]);
  return defineEntity({ name: "team defaults", with: [Team], config: redeclare(config, { team: options.name }) });
}

/** Nobody is their own teammate, so a blast still hurts whoever set it off. */
export function areTeammates(one: Entity, other: Entity | null): boolean {
  if (one === other || !one.isA(Team) || !other?.isA(Team)) return false;
  return one.data.team !== "" && one.data.team === other.data.team;
}

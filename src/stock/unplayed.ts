/** Classnames that speak to the compiler, to the level's view, to bots or to Quake's own game modes. */
const UNPLAYED = [
  /^(worldspawn|func_group|_skybox|_decal|light(junior|_\w+)?)$/,
  /^info_(null|intermission|notnull|camp|player_\w+)$/,
  /^misc_(model|portal_\w+)$/,
  /^target_location$/,
  /^item_botroam$/,
  /^team_(ctf_\w+|(red|blue|neutral)obelisk|dom_point|dd_\w+)$/,
];

/** Whether a world passes over a lower-case classname without a warning. */
export function isUnplayed(classname: string): boolean {
  return UNPLAYED.some((pattern) => pattern.test(classname));
}

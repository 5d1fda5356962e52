export { Bot, type BotOrders } from "../navigation/bot.js";
export { addBots, type BotOptions, type Bots } from "../navigation/bots.js";
export type { LinkKind } from "../navigation/mesh.js";
export { type Navigation, navigation, type NavigationOptions } from "../navigation/navigation.js";
export type { PathPoint } from "../navigation/navigator.js";
export { Pathfinder, pathfinder, type PathfinderOptions } from "../navigation/pathfinder.js";
export { Senses, senses, type SensesOptions } from "../navigation/senses.js";

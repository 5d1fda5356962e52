// All that is downloaded with a game's first font, fontkit and libtess among it.
export { readDefaultFont } from "./default-font.js";
export { Font } from "./font.js";
export { Typesetter } from "./typesetter.js";

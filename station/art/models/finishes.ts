export interface Finish {
  readonly color: number;
  readonly glows?: boolean;
}

export const YELLOW: Finish = { color: 0xe8a826 };
export const RED: Finish = { color: 0xd03a28 };
export const TEAL: Finish = { color: 0x3a9894 };
export const WHITE: Finish = { color: 0xece8dc };
export const STEEL: Finish = { color: 0x9aa4ac };
export const IRON: Finish = { color: 0x485058 };
export const RUBBER: Finish = { color: 0x22252a };
export const BRASS: Finish = { color: 0xd0a050 };
export const COPPER: Finish = { color: 0xc07848 };
export const RED_LIGHT: Finish = { color: 0xff3818, glows: true };
export const AMBER_LIGHT: Finish = { color: 0xffc040, glows: true };
export const BLUE_LIGHT: Finish = { color: 0x58e8ff, glows: true };

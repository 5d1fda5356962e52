/** The media type under which a drag from the palette carries a definition's name. */
export const PALETTE_DRAG = "application/x-guff-component";

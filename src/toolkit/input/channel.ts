// An analogue control counts as a button from halfway.
const DOWN_FROM = 0.5;

export const isDown = (value: number): boolean => Math.abs(value) >= DOWN_FROM;

/** One control or action: what devices have said since the last tick, and the snapshot that the tick sees. */
export class Channel {
  value = 0;
  /** The part of `value` that came from a mouse that was neither dragging nor locked. */
  hovered = 0;
  down = false;
  pressed = false;
  released = false;

  /** Whether the game has ever asked about it. */
  read = false;
  sensitivity = 1;

  held = 0;
  /** The movement that held controls, such as a stick, added to the last tick. */
  drift = 0;
  hoverMotion = 0;
  /** Relative movement, such as a mouse's, that no tick has seen. */
  motion = 0;
  /** The value of a press that no tick has seen, kept even if the control is up again. */
  unseenPress = 0;

  hold(value: number): void {
    if (isDown(value) && !isDown(this.held)) this.unseenPress = value;
    this.held = value;
  }

  takeSnapshot(): void {
    const wasDown = this.down;
    const level = isDown(this.held) ? this.held : this.unseenPress || this.held;
    this.value = level + this.motion;
    this.down = isDown(level);
    this.pressed = this.unseenPress !== 0;
    this.released = wasDown && (!this.down || this.pressed);
    this.hovered = this.hoverMotion;
    this.discardMotion();
    this.unseenPress = 0;
  }

  discardMotion(): void {
    this.motion = 0;
    this.hoverMotion = 0;
  }
}

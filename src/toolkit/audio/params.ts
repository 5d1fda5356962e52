/** A jump in level clicks. This time constant hides it, and is too short to hear as a fade. */
const GLIDE_SECONDS = 0.01;

export function glide(context: BaseAudioContext, param: AudioParam, value: number): void {
  param.setTargetAtTime(value, context.currentTime, GLIDE_SECONDS);
}

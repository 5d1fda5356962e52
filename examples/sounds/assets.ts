import { bell, piano, synthesise } from "../playlist/synthesiser.js";

export default function (): Record<string, Uint8Array> {
  const chime = [72, 79].map((pitch, index) => ({ instrument: bell, pitch, start: index * 0.07, length: 0.9 }));
  const tune = [64, 67, 72, 67, 69, 67, 62, 67].map((pitch, index) => {
    return { instrument: piano, pitch, start: index * 0.25, length: 0.8 };
  });
  return { "sounds/chime.wav": synthesise(chime, 1), "sounds/tune.wav": synthesise(tune, 2) };
}

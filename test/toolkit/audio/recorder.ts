const WORKLET = `registerProcessor("recorder", class extends AudioWorkletProcessor {
  process([[left = new Float32Array(128), right = left]]) {
    this.port.postMessage({ frame: currentFrame, left, right });
    return true;
  }
});`;

/** Taps a node on the audio thread, so that a busy page loses no sample. Time is the context's own. */
export async function createRecorder(node) {
  const { context } = node;
  await context.audioWorklet.addModule(URL.createObjectURL(new Blob([WORKLET], { type: "text/javascript" })));
  const tap = new AudioWorkletNode(context, "recorder", { numberOfOutputs: 0 });
  node.connect(tap);
  tap.port.start();

  /** The next stretch of both channels. It begins a little later, once changes of level have settled. */
  return (seconds, skip = 0.1) => {
    const first = (context.currentTime + skip) * context.sampleRate;
    const heard = { left: [], right: [], rate: context.sampleRate };
    return new Promise((resolve) => {
      tap.port.addEventListener("message", function listen({ data }) {
        if (data.frame < first) return;
        heard.left.push(...data.left);
        heard.right.push(...data.right);
        if (heard.left.length < seconds * heard.rate) return;
        tap.port.removeEventListener("message", listen);
        resolve(heard);
      });
    });
  };
}

/** The amplitude of one frequency, through a Hann window. */
export function levelOf(samples, hertz, rate) {
  let [real, imaginary] = [0, 0];
  for (const [index, sample] of samples.entries()) {
    const windowed = sample * (1 - Math.cos((2 * Math.PI * index) / samples.length));
    real += windowed * Math.cos((2 * Math.PI * hertz * index) / rate);
    imaginary += windowed * Math.sin((2 * Math.PI * hertz * index) / rate);
  }
  return (2 * Math.hypot(real, imaginary)) / samples.length;
}

export function peakOf(samples) {
  return samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
}

export function largestStep(samples) {
  return peakOf(samples.slice(1).map((sample, index) => sample - samples[index]));
}

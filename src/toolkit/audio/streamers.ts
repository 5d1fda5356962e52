import type { Scope } from "../../core/scope.js";

interface Streamer {
  readonly element: HTMLAudioElement;
  readonly node: MediaElementAudioSourceNode;
}

/** Lends media elements with their nodes. Chromium frees no such node while its context runs, so each is used again. */
export class Streamers {
  readonly #context: AudioContext;
  readonly #idle: Streamer[] = [];

  constructor(context: AudioContext) {
    this.#context = context;
  }

  /** It is emptied and taken back when the scope ends. */
  borrow(scope: Scope): Streamer {
    const streamer = this.#idle.pop() ?? this.#create();
    const { element, node } = streamer;
    scope.defer(() => {
      node.disconnect();
      element.pause();
      // Only loading nothing frees the decoder and ends the download.
      element.removeAttribute("src");
      element.load();
      this.#idle.push(streamer);
    });
    return streamer;
  }

  #create(): Streamer {
    // Without CORS, Web Audio hears another origin's file as silence.
    const element = Object.assign(new Audio(), { crossOrigin: "anonymous", preload: "auto" });
    return { element, node: this.#context.createMediaElementSource(element) };
  }
}

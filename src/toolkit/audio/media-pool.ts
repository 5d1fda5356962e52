import type { Scope } from "../../core/scope.js";

interface MediaNode {
  readonly element: HTMLAudioElement;
  readonly node: MediaElementAudioSourceNode;
}

/** Lends media elements with their nodes. Chromium frees no such node while its context runs, so each is used again. */
export class MediaPool {
  readonly #context: AudioContext;
  readonly #idle: MediaNode[] = [];

  constructor(context: AudioContext) {
    this.#context = context;
  }

  /** It is emptied and taken back when the scope ends. */
  borrow(scope: Scope): MediaNode {
    const media = this.#idle.pop() ?? this.#create();
    const { element, node } = media;
    scope.defer(() => {
      node.disconnect();
      element.pause();
      // Only loading nothing frees the decoder and ends the download.
      element.removeAttribute("src");
      element.load();
      this.#idle.push(media);
    });
    return media;
  }

  #create(): MediaNode {
    // Without CORS, Web Audio hears another origin's file as silence.
    const element = Object.assign(new Audio(), { crossOrigin: "anonymous", preload: "auto" });
    return { element, node: this.#context.createMediaElementSource(element) };
  }
}

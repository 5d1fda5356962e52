import type { Camera } from "three";
import { messageOf, type Warning } from "../../core/errors.js";
import type { Scope } from "../../core/scope.js";
import type { LevelKind } from "../../level/level.js";
import { AudioEngine } from "../../toolkit/audio/engine.js";
import { loadPlaylist, loadSound } from "../../toolkit/audio/playables.js";
import type { Files } from "../../toolkit/files/types.js";
import { Textures } from "../../toolkit/graphics/textures.js";
import { ModelLibrary } from "../../toolkit/models/library.js";
import type { Model } from "../../toolkit/models/model.js";
import type { Media } from "./media.js";

interface OwnMediaOptions {
  files: Files;
  scope: Scope;
  kind: LevelKind;
  camera: () => Camera | undefined;
  onWarning: (warning: Warning) => void;
}

/** Libraries for a view that stands in a plain three.js app, with no game to borrow them from. */
export async function openOwnMedia({ files, scope, kind, camera, onWarning }: OwnMediaOptions): Promise<Media> {
  const common = { files, headless: false, onWarning };
  const textures = scope.own(new Textures(common));
  const scripts = kind.loadModelScripts && (await scope.adopt(kind.loadModelScripts(common)));
  const library = scope.own(new ModelLibrary({ ...common, textures, scripts }));
  const volume = { master: 1, music: 1, effects: 1 };
  const report = (error: unknown): void => onWarning({ code: "bad-asset", message: messageOf(error) });
  const engine = scope.own(new AudioEngine({ files, headless: false, volume, camera, report }));
  const owner = { active: true, watch(): void {} };

  const models = new Set<Model>();
  const enrol = (model: Model): Scope => {
    const own = scope.child();
    models.add(model);
    own.defer(() => models.delete(model));
    return own;
  };

  return {
    files,
    audio: engine,
    model: (path) => library.load({ path, options: undefined, scope, enrol }),
    texture: async (path) => (await scope.adopt(textures.load(path))).value.clone(),
    sound: (path) => loadSound({ engine, owner, scope: scope.child() }, path),
    music: (path) => loadPlaylist({ engine, owner, scope: scope.child() }, [path], { crossfade: 0 }),
    update(delta) {
      for (const model of models) model.advance(delta * model.timeScale);
      engine.update();
    },
  };
}

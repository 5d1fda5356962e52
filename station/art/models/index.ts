import type { Scene } from "three";
import { GLTFExporter } from "three/addons/exporters/GLTFExporter.js";
import { writeAsset } from "../output.js";
import { key, medkit, weapon } from "./items.js";
import { pump, valve } from "./machines.js";
import { robot } from "./robot.js";

/** As much of the browser's FileReader as three.js's exporter uses. */
class BlobReader {
  result?: ArrayBuffer;
  onloadend?: () => void;

  async readAsArrayBuffer(blob: Blob): Promise<void> {
    this.result = await blob.arrayBuffer();
    this.onloadend?.();
  }
}

export async function makeModels(): Promise<void> {
  for (const [name, build] of Object.entries({ robot, valve, pump, key, medkit, weapon })) {
    await writeAsset(`models/${name}.glb`, await toGlb(build()));
  }
}

export async function toGlb(model: Scene): Promise<Uint8Array> {
  Object.assign(globalThis, { FileReader: BlobReader });
  const file = await new GLTFExporter().parseAsync(model, { binary: true, animations: model.animations });
  return new Uint8Array(file as ArrayBuffer);
}

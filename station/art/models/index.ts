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
  Object.assign(globalThis, { FileReader: BlobReader });
  for (const [name, build] of Object.entries({ robot, valve, pump, key, medkit, weapon })) {
    const model = build();
    const file = await new GLTFExporter().parseAsync(model, { binary: true, animations: model.animations });
    await writeAsset(`models/${name}.glb`, new Uint8Array(file as ArrayBuffer));
  }
}

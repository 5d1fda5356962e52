import type { ShaderLibrary } from "../quake3/formats/shader-library.js";
import type { Files } from "../toolkit/files/types.js";
import { findImage } from "../toolkit/graphics/images.js";

/** A script's definition, or an image. */
export interface Place {
  file: string;
  /** Null for an image. */
  line: number | null;
  /** The archive or folder. Null if the source does not list its files. */
  source: string | null;
}

export interface ShaderOrigin extends Place {
  name: string;
  /** The other definitions of this name, which are not used. */
  overrides: Place[];
}

/** A path that several sources hold. */
export interface ShadowedFile {
  path: string;
  /** The source whose copy is used. */
  source: string;
  /** The sources whose copies are not. */
  shadows: string[];
}

/** Sorted by name. Names with neither a script nor an image are left out. */
export async function shaderOrigins(
  files: Files,
  library: ShaderLibrary,
  names: readonly string[],
): Promise<ShaderOrigin[]> {
  const place = (file: string, line: number | null): Place => ({
    file,
    line,
    source: files.origins(file).at(0) ?? null,
  });
  const origins: ShaderOrigin[] = [];
  for (const name of [...new Set(names)].sort()) {
    const definitions = library.definitions(name).map(({ file, line }) => place(file, line));
    if (definitions.length > 0) origins.push({ name, ...definitions[0], overrides: definitions.slice(1) });
    else {
      const image = await findImage(files, name);
      if (image !== undefined) origins.push({ name, ...place(image, null), overrides: [] });
    }
  }
  return origins;
}

/** Those of `paths` that several sources hold, sorted. */
export function shadowedFiles(files: Files, paths: readonly string[]): ShadowedFile[] {
  return [...new Set(paths)].sort().flatMap((path) => {
    const [source, ...shadows] = files.origins(path);
    return shadows.length > 0 ? [{ path, source, shadows }] : [];
  });
}

export function formatShaderOrigin(origin: ShaderOrigin): string[] {
  const overrides = origin.overrides.map((place) => `  overrides ${formatPlace(place)}`);
  return [`${origin.name}: ${formatPlace(origin)}`, ...overrides];
}

export function formatShadowedFile({ path, source, shadows }: ShadowedFile): string {
  return `${path}: ${shortName(source)} shadows ${shadows.map(shortName).join(", ")}`;
}

function formatPlace({ file, line, source }: Place): string {
  return file + (line === null ? "" : `:${line}`) + (source === null ? "" : ` in ${shortName(source)}`);
}

/** An archive is known by its file name. */
function shortName(source: string): string {
  return /[^\\/]+\.(pk3|zip)$/i.exec(source)?.[0] ?? source;
}

import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { isEditorFile } from "../../../src/editor/file/graph-paths.js";
import { projectFiles } from "../../../src/editor/file/project-files.js";
import { fileApi } from "../../../src/editor/server/file-api.js";
import { writeFiles } from "../../support/commands.js";

/** A project behind the file API, inside a folder that is not the project's. Both last for one test. */
export async function servedFolder(content = {}, options = {}) {
  const outside = mkdtempSync(join(tmpdir(), "guff edit "));
  const root = join(outside, "project");
  mkdirSync(root);
  writeFiles(root, content);
  const api = fileApi({ root, accepts: isEditorFile, ...options });
  const server = createServer((request, response) => api(request, response, () => response.writeHead(404).end()));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close().closeAllConnections();
    rmSync(outside, { recursive: true });
  });
  const origin = `http://127.0.0.1:${server.address().port}`;
  const text = (path) => readFileSync(join(root, path), "utf8");
  return { outside, root, origin, server, text, files: projectFiles(root, origin) };
}

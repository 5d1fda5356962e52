/** Hands a graph to the user as a JSON file, through the browser and without the server. */
export function downloadGraph(path: string | undefined, json: string): void {
  const name = (path ?? "untitled").replace(/^.*\//, "").replace(/\.[^.]*$/, "");
  download(`${name}.json`, json);
}

export function download(name: string, json: string | Uint8Array<ArrayBuffer>): void {
  const href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

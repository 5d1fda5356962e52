/** The folder that holds the built-in level and what every `assets.ts` makes. */
export function exampleFiles(): URL {
  return new URL("../files/", document.baseURI);
}

/** Shows the page's title and description, unless the gallery around it already does. */
export function showCaption(): void {
  if (window.frameElement) return;
  const description = document.querySelector<HTMLMetaElement>("meta[name=description]")?.content;
  const caption = Object.assign(document.createElement("header"), { className: "caption" });
  caption.append(
    Object.assign(document.createElement("h1"), { textContent: document.title }),
    Object.assign(document.createElement("p"), { textContent: description }),
  );
  document.body.append(caption);
}

// Shows the page's title and description, unless the gallery around it already does. No example depends on this.
if (!window.frameElement) {
  const description = document.querySelector<HTMLMetaElement>("meta[name=description]")?.content;
  const caption = Object.assign(document.createElement("header"), { className: "caption" });
  caption.append(
    Object.assign(document.createElement("h1"), { textContent: document.title }),
    Object.assign(document.createElement("p"), { textContent: description }),
  );
  document.body.append(caption);
}

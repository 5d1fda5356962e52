type Tag = keyof HTMLElementTagNameMap;

/** Makes an element. Strings become text, never markup, so that file names are safe to show. */
export function html<T extends Tag>(
  tag: T,
  properties: Partial<HTMLElementTagNameMap[T]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[T] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** What an element or a page may hold. False, null and undefined are left out, so that a part can be conditional. */
export type Content = Node | string | false | null | undefined;

/** Makes an element. Strings become text, never markup, so that names from files and players are safe to show. */
export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Content[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => child !== false && child !== null && child !== undefined));
  return element;
}

/** Assigning the same text would still lay the page out again, and be read aloud again. */
export function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

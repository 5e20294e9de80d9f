/** The element of index.html with this id, which must be of this type. */
export function getElement<T extends HTMLElement>(id: string, type: new () => T): T {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new TypeError(`#${id} is not an ${type.name}`);
}

export const getButton = (id: string): HTMLButtonElement => getElement(id, HTMLButtonElement);
export const getContainer = (id: string): HTMLElement => getElement(id, HTMLElement);

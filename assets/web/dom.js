// Finding and filling the page's elements.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 */
export function find(selector, type) {
  const element = document.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`The page has no ${selector}`);
}

export const canvas = find("canvas", HTMLCanvasElement);

/** @param {string} id */
export const button = (id) => find(`#${id}`, HTMLButtonElement);

/** Leaves equal text alone, which a screen reader would say again. @param {string} id @param {string} text */
export function write(id, text) {
  const element = find(`#${id}`, HTMLElement);
  if (element.textContent !== text) element.textContent = text;
}

/** @param {Element} element @param {boolean} isPressed */
export function press(element, isPressed) {
  element.setAttribute("aria-pressed", String(isPressed));
}

/** @param {number | bigint} number */
export const grouped = (number) => number.toLocaleString("en");

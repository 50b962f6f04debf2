/** @typedef {Node | string | false | 0 | null | undefined} Child Anything falsy is left out. */
/** @typedef {Child | (Child | Child[])[]} Children */
/** @typedef {keyof HTMLElementTagNameMap} Tag */

/** @param {Children[]} children */
function nodesOf(children) {
  return children.flat(2).flatMap((child) => child || []);
}

/**
 * Makes an element from a tag and classes, such as `button.pill`. Strings become text nodes, never markup.
 * @template {Tag} T
 * @param {T | `${T}.${string}`} selector
 * @param {Partial<HTMLElementTagNameMap[NoInfer<T>]>} properties
 * @param {...Children} children
 * @returns {HTMLElementTagNameMap[T]}
 */
export function el(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(/** @type {T} */ (tag));
  Object.assign(element, properties);
  if (classes.length > 0) element.className = classes.join(" ");
  element.append(...nodesOf(children));
  return element;
}

/** @param {string} id One that index.html has. */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/**
 * Replaces an element's children, and keeps the keyboard's place among its buttons.
 * @param {HTMLElement} parent
 * @param {...Children} children
 */
export function refill(parent, ...children) {
  const focused = [...parent.querySelectorAll("button")].indexOf(
    /** @type {HTMLButtonElement} */ (document.activeElement),
  );
  parent.replaceChildren(...nodesOf(children));
  parent.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
}

/** @param {string} seat */
export function avatar(seat) {
  const face = el("span.avatar", { ariaHidden: "true" }, seat === "admin" ? "A" : seat.toUpperCase());
  face.dataset.seat = seat;
  return face;
}

/** @param {unknown} error */
export function wordsOf(error) {
  return error instanceof Error ? error.message : String(error);
}

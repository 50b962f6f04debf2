/**
 * Makes an element from a tag and classes, such as `button.pill`. Strings become text nodes, never markup.
 * @param {string} selector
 * @param {Record<string, unknown>} [properties]
 * @param {...unknown} children Anything falsy is left out.
 */
export function el(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = Object.assign(document.createElement(tag), properties);
  if (classes.length > 0) element.className = classes.join(" ");
  element.append(...children.flat(2).filter(Boolean));
  return element;
}

/** @param {string} id */
export function byId(id) {
  return document.getElementById(id);
}

/**
 * Replaces an element's children, and keeps the keyboard's place among its buttons.
 * @param {HTMLElement} parent
 * @param {...unknown} children
 */
export function refill(parent, ...children) {
  const focused = [...parent.querySelectorAll("button")].indexOf(document.activeElement);
  parent.replaceChildren(...children.flat(2).filter(Boolean));
  parent.querySelectorAll("button")[focused]?.focus({ preventScroll: true });
}

/** @param {string} seat */
export function avatar(seat) {
  const face = el("span.avatar", { ariaHidden: "true" }, seat === "admin" ? "A" : seat.toUpperCase());
  face.dataset.seat = seat;
  return face;
}

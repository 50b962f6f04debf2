/** @import { FormBody, FormField, Menu, MenuOption } from "../../discord/schemas.ts" */
/** @import { Children } from "./dom.js" */
import { el, wordsOf } from "./dom.js";
import { markdown } from "./markdown.js";
import { state } from "./state.js";

/**
 * @param {`dialog.${string}`} selector
 * @param {string} label
 * @param {...Children} children
 */
function show(selector, label, ...children) {
  const dialog = el(selector, { ariaLabel: label, onclose: () => dialog.remove() }, ...children);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * A form in a dialog, which stays open with the reason if `submit` rejects.
 * @param {string} title
 * @param {HTMLElement[]} fields
 * @param {(data: FormData) => Promise<unknown>} submit
 */
export function askFor(title, fields, submit) {
  const problem = el("p.problem", { role: "alert" });
  const send = el("button.button.primary", {}, "Submit");
  const cancel = el("button.button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const form = el("form", {}, el("h2", {}, title), fields, problem, el("div.choices", {}, cancel, send));
  form.onsubmit = async (event) => {
    event.preventDefault();
    send.disabled = true;
    try {
      await submit(new FormData(form));
      dialog.close();
    } catch (error) {
      problem.textContent = wordsOf(error);
      send.disabled = false;
    }
  };
  const dialog = show("dialog.sheet", title, form);
}

/**
 * @param {Menu} menu
 * @returns {MenuOption[]}
 */
function optionsOf(menu) {
  return "options" in menu ? menu.options : state.people.map(({ id, name }) => ({ label: name, value: id }));
}

/** @param {FormField["component"]} component */
function input(component) {
  const { custom_id: name, required = true, placeholder = "" } = component;
  if ("style" in component) {
    const { style, value = "", min_length: minLength = 0, max_length: maxLength = 4000 } = component;
    return el(style === 1 ? "input" : "textarea", { name, required, placeholder, value, minLength, maxLength });
  }
  const multiple = (component.max_values ?? 1) > 1;
  const options = optionsOf(component).map((it) => new Option(it.label, it.value, it.default, it.default));
  return el("select", { name, required, multiple }, !multiple && new Option(placeholder, ""), options);
}

/**
 * @param {FormBody} form
 * @param {(values: Record<string, string | string[]>) => Promise<unknown>} submit
 */
export function openForm({ title, components }, submit) {
  const fields = components.map((part) => {
    if ("content" in part) return el("div.text", {}, markdown(part.content));
    const { label, description, component } = part;
    return el("label", {}, el("strong", {}, label), description && el("small", {}, description), input(component));
  });
  const inputs = components.flatMap((part) => ("component" in part ? part.component : []));
  /** @type {(data: FormData, it: FormField["component"]) => string | string[]} */
  const read = (data, it) =>
    "style" in it ? String(data.get(it.custom_id)) : data.getAll(it.custom_id).map(String).filter(Boolean);
  askFor(title, fields, (data) => submit(Object.fromEntries(inputs.map((it) => [it.custom_id, read(data, it)]))));
}

/**
 * @param {Menu} menu
 * @param {(values: string[]) => Promise<unknown>} choose
 */
export function openMenu(menu, choose) {
  const title = menu.placeholder ?? "Make a selection";
  /** @param {MenuOption} option */
  const words = ({ emoji, label, description }) =>
    el("span", {}, el("strong", {}, emoji && `${emoji.name} `, label), description && el("small", {}, description));

  if ((menu.max_values ?? 1) > 1) {
    /** @param {MenuOption} it */
    const box = (it) => el("input", { type: "checkbox", name: "chosen", value: it.value, checked: it.default });
    const boxes = optionsOf(menu).map((it) => el("label.option", {}, box(it), words(it)));
    askFor(title, boxes, (data) => choose(data.getAll("chosen").map(String)));
    return;
  }
  const options = optionsOf(menu).map((it) => el("button.option", { onclick: () => choose([it.value]) }, words(it)));
  const dialog = show("dialog.sheet", title, el("div", {}, el("h2", {}, title), options));
  dialog.onclick = () => dialog.close();
}

/** @param {{ src: string, alt: string }} picture */
export function enlarge({ src, alt }) {
  const close = el("button.button", {}, "Close");
  const dialog = show("dialog.lightbox", "Picture", close, el("img", { src, alt }));
  dialog.onclick = () => dialog.close();
}

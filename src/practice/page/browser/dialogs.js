/** @import { Chooser, FormBody, FormField, Menu, MenuOption } from "../../discord/schemas.ts" */
/** @import { Children } from "./dom.js" */
import { Type } from "./component-types.js";
import { el, wordsOf } from "./dom.js";
import { emojiOf, markdown } from "./markdown.js";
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
 * @param {Chooser} menu
 * @returns {MenuOption[]}
 */
function optionsOf(menu) {
  return "options" in menu ? menu.options : state.people.map(({ id, name }) => ({ label: name, value: id }));
}

/** @param {Omit<MenuOption, "value">} option */
function words({ emoji, label, description }) {
  return el(
    "span",
    {},
    el("strong", {}, emoji && [emojiOf(emoji), " "], label),
    description && el("small", {}, description),
  );
}

/**
 * @param {"radio" | "checkbox"} type
 * @param {string} name
 * @param {MenuOption} option
 */
function tick(type, name, option) {
  return el(
    "label.option",
    {},
    el("input", { type, name, value: option.value, checked: option.default }),
    words(option),
  );
}

/** @param {FormField} field */
function fieldOf({ label, description, component: it }) {
  const name = it.custom_id;
  if (it.type === Type.checkbox)
    return tick("checkbox", name, { label, description, value: "yes", default: it.default });
  const heading = [el("strong", {}, label), description && el("small", {}, description)];
  const { required = true } = it;
  if (it.type === Type.textInput) {
    const { style, placeholder = "", value = "", min_length: minLength = 0, max_length: maxLength = 4000 } = it;
    const properties = { name, required, placeholder, value, minLength, maxLength };
    return el("label", {}, heading, el(style === 1 ? "input" : "textarea", properties));
  }
  if (it.type === Type.radioGroup || it.type === Type.checkboxGroup || (it.max_values ?? 1) > 1) {
    const ticks = optionsOf(it).map((option) => tick(it.type === Type.radioGroup ? "radio" : "checkbox", name, option));
    return el("fieldset", {}, el("legend", {}, heading), ticks);
  }
  const options = optionsOf(it).map((option) => new Option(option.label, option.value, option.default, option.default));
  return el("label", {}, heading, el("select", { name, required }, new Option(it.placeholder, ""), options));
}

/**
 * @param {FormData} data
 * @param {FormField["component"]} input
 */
function entryOf(data, { type, custom_id: name }) {
  if (type === Type.checkbox) return data.has(name);
  return type === Type.textInput ? String(data.get(name)) : data.getAll(name).map(String).filter(Boolean);
}

/**
 * @param {FormBody} form
 * @param {(values: Record<string, string | string[] | boolean>) => Promise<unknown>} submit
 */
export function openForm({ title, components }, submit) {
  const fields = components.map((part) =>
    "content" in part ? el("div.text", {}, markdown(part.content)) : fieldOf(part),
  );
  const inputs = components.flatMap((part) => ("component" in part ? part.component : []));
  askFor(title, fields, (data) => submit(Object.fromEntries(inputs.map((it) => [it.custom_id, entryOf(data, it)]))));
}

/**
 * @param {Menu} menu
 * @param {string[]} chosen
 * @param {(values: string[]) => Promise<unknown>} choose
 */
export function openMenu(menu, chosen, choose) {
  const title = menu.placeholder ?? "Make a selection";

  if ((menu.max_values ?? 1) > 1) {
    const boxes = optionsOf(menu).map((it) =>
      tick("checkbox", "chosen", { ...it, default: chosen.includes(it.value) }),
    );
    askFor(title, boxes, (data) => choose(data.getAll("chosen").map(String)));
    return;
  }
  const options = optionsOf(menu).map((it) =>
    el(
      "button.option",
      { ariaCurrent: String(chosen.includes(it.value)), onclick: () => choose([it.value]) },
      words(it),
    ),
  );
  const dialog = show("dialog.sheet", title, el("div", {}, el("h2", {}, title), options));
  dialog.onclick = () => dialog.close();
}

/** @param {{ src: string, alt: string }} picture */
export function enlarge({ src, alt }) {
  const close = el("button.button", {}, "Close");
  const dialog = show("dialog.lightbox", "Picture", close, el("img", { src, alt }));
  dialog.onclick = () => dialog.close();
}

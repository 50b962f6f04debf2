import { ComponentType } from "discord-api-types/v10";
import type { Message } from "./chat.ts";
import { InputError } from "./errors.ts";
import { everybody } from "./people.ts";
import type { Control, FormBody, FormField, Menu, MenuOption } from "./schemas.ts";

export function controlsOf({ components }: Message): Control[] {
  return components.flatMap((row) => row.components);
}

export function fieldsOf({ components }: FormBody): FormField[] {
  return components.filter((part) => part.type === ComponentType.Label);
}

export function labelOf(control: Control): string {
  if (control.type === ComponentType.Button) return control.label ?? control.emoji?.name ?? "";
  return control.placeholder ?? "Make a selection";
}

export function optionsOf(menu: Menu): MenuOption[] {
  return "options" in menu ? menu.options : everybody.map(({ seat, id }) => ({ label: `@${seat}`, value: id }));
}

/** The options with these values, if the menu allows that selection. */
export function selected(menu: Menu, values: readonly string[]): MenuOption[] {
  const { min_values: min = 1, max_values: max = 1 } = menu;
  const chosen = values.flatMap((value) => optionsOf(menu).find((option) => option.value === value) ?? []);
  if (chosen.length < values.length) throw new InputError(`"${labelOf(menu)}" has no such option.`);
  if (chosen.length < min || chosen.length > max) {
    throw new InputError(`Choose ${min === max ? min : `${min} to ${max}`} from "${labelOf(menu)}".`);
  }
  return chosen;
}

/** One field of a submitted form. Left out, it holds what the bot put there. */
export function filledIn({ label, component }: FormField, given: string | readonly string[] | undefined): object {
  const { type, custom_id, required = true } = component;
  if (component.type !== ComponentType.TextInput) {
    const preset = optionsOf(component).flatMap((option) => (option.default ? option.value : []));
    const values = given === undefined ? preset : [given].flat();
    if (required || values.length > 0) selected({ ...component, placeholder: label }, values);
    return { type, custom_id, values };
  }
  const { min_length: min = 0, max_length: max = 4000 } = component;
  const value = String(given ?? component.value ?? "");
  if (required && value.trim() === "") throw new InputError(`The form needs "${label}".`);
  if (value !== "" && (value.length < min || value.length > max)) {
    throw new InputError(`"${label}" takes ${min} to ${max} characters.`);
  }
  return { type, custom_id, value };
}

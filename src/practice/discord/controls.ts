import { ComponentType } from "discord-api-types/v10";
import { InputError } from "./errors.ts";
import { flatten } from "./layout.ts";
import { everybody } from "./people.ts";
import type { Chooser, Control, FormBody, FormField, MenuOption, Part } from "./schemas.ts";

/** What a person puts in one field of a form: text, the values chosen, or whether a box is ticked. */
export type Entry = string | readonly string[] | boolean;

/** A message's buttons and menus, in reading order. */
export function controlsOf({ components }: { readonly components: readonly Part[] }): Control[] {
  return flatten(components).filter((it) => it.type === ComponentType.Button || "custom_id" in it);
}

export function fieldsOf({ components }: FormBody): FormField[] {
  return components.filter((part) => part.type === ComponentType.Label);
}

export function labelOf(control: Control): string {
  if (control.type === ComponentType.Button) return control.label ?? control.emoji?.name ?? "";
  return control.placeholder ?? "Make a selection";
}

export function optionsOf(menu: Chooser): MenuOption[] {
  return "options" in menu ? menu.options : everybody.map(({ seat, id }) => ({ label: `@${seat}`, value: id }));
}

function limitsOf(menu: Chooser): [min: number, max: number] {
  if (menu.type === ComponentType.RadioGroup) return [1, 1];
  return [
    menu.min_values ?? 1,
    menu.max_values ?? (menu.type === ComponentType.CheckboxGroup ? menu.options.length : 1),
  ];
}

/** The options with these values, if the menu allows that selection. */
export function selected(menu: Chooser, label: string, values: readonly string[]): MenuOption[] {
  const [min, max] = limitsOf(menu);
  const chosen = values.flatMap((value) => optionsOf(menu).find((option) => option.value === value) ?? []);
  if (chosen.length < values.length) throw new InputError(`"${label}" has no such option.`);
  if (chosen.length < min || chosen.length > max) {
    throw new InputError(`Choose ${min === max ? min : `${min} to ${max}`} from "${label}".`);
  }
  return chosen;
}

/** One field of a submitted form. Left out, it holds what the bot put there. */
export function filledIn({ label, component }: FormField, given: Entry | undefined): object {
  const { type, custom_id } = component;
  if (component.type === ComponentType.Checkbox)
    return { type, custom_id, value: (given ?? component.default) === true };
  const { required = true } = component;
  if (component.type !== ComponentType.TextInput) {
    const preset = optionsOf(component).flatMap((option) => (option.default ? option.value : []));
    const values = given === undefined ? preset : [given].flat().map(String);
    if (required || values.length > 0) selected(component, label, values);
    return type === ComponentType.RadioGroup
      ? { type, custom_id, value: values[0] ?? null }
      : { type, custom_id, values };
  }
  const { min_length: min = 0, max_length: max = 4000 } = component;
  const value = String(given ?? component.value ?? "");
  if (required && value.trim() === "") throw new InputError(`The form needs "${label}".`);
  if (value !== "" && (value.length < min || value.length > max)) {
    throw new InputError(`"${label}" takes ${min} to ${max} characters.`);
  }
  return { type, custom_id, value };
}

import { ApplicationCommandOptionType, ComponentType } from "discord-api-types/v10";
import type { Message } from "./chat.ts";
import { readCommandLine, unquote } from "./command-line.ts";
import { controlsOf, type Entry, fieldsOf, labelOf, optionsOf } from "./controls.ts";
import { InputError } from "./errors.ts";
import type { Upload } from "./files.ts";
import type { Answer, Form } from "./interactions.ts";
import { readBoolean } from "./option-values.ts";
import type { Chooser, Control, FormField } from "./schemas.ts";
import type { Visitor } from "./visitor.ts";

export interface LineContext {
  /** The form that this person has open. */
  readonly form?: Form;
  /** Turns the value of an attachment option into a file. */
  readonly upload: (name: string) => Upload;
  /** Look for the button on this message alone. */
  readonly on?: Message;
  /** Whether a final `?` on an option with autocomplete asks for its suggestions. */
  readonly probes?: boolean;
}

/** Those with exactly that label, or else those whose label begins so. */
function matching<Item>(items: readonly Item[], wanted: string, labels: (item: Item) => string[]): Item[] {
  const text = wanted.trim().toLowerCase();
  const exact = items.filter((item) => labels(item).some((label) => label.toLowerCase() === text));
  if (exact.length > 0) return exact.slice(0, 1);
  return items.filter((item) => labels(item).some((label) => label.toLowerCase().startsWith(text)));
}

function only<Item>(items: readonly Item[], wanted: string, labels: (item: Item) => string[]): Item {
  const found = matching(items, wanted, labels);
  if (found[0] && found.length === 1) return found[0];
  const list = (found.length > 0 ? found : items).map((item) => `"${labels(item)[0]}"`).join(", ");
  throw new InputError(`"${wanted.trim()}" ${found.length > 0 ? "could be any of" : "is none of"} ${list}.`);
}

function namesOf(it: { label?: string; emoji?: { name?: string | null } }): string[] {
  return [it.label, it.emoji && `${it.emoji.name} ${it.label ?? ""}`.trim()].filter((name) => name !== undefined);
}

function controlNames(control: Control): string[] {
  return control.type === ComponentType.Button ? namesOf(control) : [labelOf(control)];
}

/** Several options are written `A | B`, as the transcript prints them. */
function valuesFor(menu: Chooser, labels: string): string[] {
  return labels.split(" | ").map((label) => only(optionsOf(menu), label, namesOf).value);
}

function press(visitor: Visitor, text: string, on?: Message): Promise<Answer> {
  const [, inside, back = "1"] = /^\[(.+)\](?:\^([1-9]\d*))?$/s.exec(text) ?? [];
  if (!inside) throw new InputError("Write a press as [Label], [Label]^2 or [Menu > Option].");
  const [, placeholder, choice] = /^(.*?)\s*> (.+)$/s.exec(inside) ?? [];
  const wanted = placeholder ?? inside;
  const usable = (message: Message): Control[] =>
    controlsOf(message).filter((it) => !it.disabled && (it.type === ComponentType.Button) === !choice);

  const newestFirst = on ? [on] : visitor.messages().reverse();
  const message = newestFirst.filter((it) => matching(usable(it), wanted, controlNames).length > 0)[Number(back) - 1];
  if (!message) {
    const latest = newestFirst.map(controlsOf).find((controls) => controls.length > 0) ?? [];
    const labels = latest.map((it) => `[${labelOf(it)}${it.disabled ? " (disabled)" : ""}]`).join(" ");
    throw new InputError(`${visitor.person.seat} sees no ${text} here.${labels && ` The latest are ${labels}.`}`);
  }
  const control = only(usable(message), wanted, controlNames);
  if (!control.custom_id) throw new InputError(`[${labelOf(control)}] is a link.`);
  const values = control.type === ComponentType.Button ? [] : valuesFor(control, choice ?? "");
  return visitor.press(message, control.custom_id, values);
}

/** A checkbox takes yes or no, and a choice left blank is cleared. */
function entryFor({ label, component }: FormField, text: string): Entry {
  if (component.type === ComponentType.TextInput) return unquote(text);
  if (component.type === ComponentType.Checkbox) return readBoolean({ name: `"${label}"` }, text.trim());
  return text.trim() === "" ? [] : valuesFor(component, text);
}

/** Reads `{Name: Jack; Stats: agility 3}`. A semicolon ends a value only where another field's label follows. */
function submit(visitor: Visitor, text: string, form?: Form): Promise<Answer> {
  if (!form) throw new InputError(`${visitor.person.seat} has no form open.`);
  if (!text.endsWith("}")) throw new InputError("Write a form as {Label: value; Other label: value}.");
  const fields = fieldsOf(form);
  const names = ({ label, component }: FormField): string[] => [label, component.custom_id];

  const entries = new Map<FormField, string>();
  let current = fields.length === 1 ? fields[0] : undefined;
  for (const piece of text.length > 2 ? text.slice(1, -1).split(";") : []) {
    const [, label, value = ""] = /^\s*([^:]+):(.*)$/s.exec(piece) ?? [];
    const named = label && fields.find((field) => names(field).some((it) => it.toLowerCase() === label.toLowerCase()));
    const [guessed, rival] = label ? matching(fields, label, names) : [];
    const field = named || (rival ? undefined : guessed);
    if (field && !entries.has(field)) {
      current = field;
      entries.set(field, value);
    } else {
      current ??= only(fields, label ?? piece, names);
      entries.set(current, entries.has(current) ? `${entries.get(current)};${piece}` : piece);
    }
  }
  const values = [...entries].map(([field, value]) => [field.component.custom_id, entryFor(field, value)]);
  return visitor.submit(form, Object.fromEntries(values));
}

function command(visitor: Visitor, text: string, { upload, probes }: LineContext): Promise<Answer> {
  const { runnable, typed } = readCommandLine(text, visitor.commands);
  const values = Object.fromEntries(
    typed.map(({ option, value }) => [
      option.name,
      option.type === ApplicationCommandOptionType.Attachment && value ? upload(value) : value,
    ]),
  );
  const last = typed.at(-1);
  if (!probes || !last?.option.autocomplete || !text.endsWith("?")) return visitor.command(runnable.name, values);
  const { name } = last.option;
  return visitor.autocomplete(runnable.name, { ...values, [name]: last.value.slice(0, -1) }, name);
}

/** Does what a line says: `/command`, `/command option:te?`, `[Button]`, `[Menu > Option]` or `{Field: value}`. */
export async function perform(visitor: Visitor, text: string, context: LineContext): Promise<Answer> {
  if (text.startsWith("/")) return command(visitor, text, context);
  if (text.startsWith("[")) return press(visitor, text, context.on);
  if (text.startsWith("{")) return submit(visitor, text, context.form);
  throw new InputError(
    "The bot reads no ordinary chat. Begin with / for a command, or write [Label] to press a button.",
  );
}

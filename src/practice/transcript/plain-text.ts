import { ComponentType } from "discord-api-types/v10";
import type { Message } from "../discord/chat.ts";
import { labelOf, optionsOf } from "../discord/controls.ts";
import { fileAt, mediaOf } from "../discord/layout.ts";
import { personNamed, personWithId } from "../discord/people.ts";
import type { Control, Embed, FormBody, FormField, Part } from "../discord/schemas.ts";
import type { StandIn } from "../discord/stand-in.ts";

const markup =
  /```.*?```|`[^`]+`|\\([^\p{L}\p{N}\s])|<@!?(\d+)>|<#(\d+)>|<t:(-?\d+)(?::(\w))?>|<(\/[^:<>]+):\d+>|<a?:(\w+):\d+>/gsu;
const relativeFormat = new Intl.RelativeTimeFormat("en-GB");
const units = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

function timestamp(seconds: number, style: string | undefined, now: number): string {
  if (style !== "R") return `${new Date(seconds * 1000).toJSON()?.slice(0, 16).replace("T", " ")} UTC`;
  const ahead = Math.round((seconds - now / 1000) / 60) * 60;
  const unit = units.find(([, length]) => Math.abs(ahead) >= length);
  return unit ? relativeFormat.format(Math.round(ahead / unit[1]), unit[0]) : "now";
}

/** An emoji whose name holds a digit, as a die's face does, prints as the last such digit. */
function emojiText(name: string): string {
  return name.match(/\d/g)?.at(-1) ?? `:${name}:`;
}

/** Resolves escapes, mentions, emoji and timestamps, and leaves code and emphasis as they are written. People go by their seats. */
function readable(text: string, { channels, now }: StandIn): string {
  return text
    .replace(
      markup,
      (
        whole,
        escaped?: string,
        user?: string,
        channel?: string,
        time?: string,
        style?: string,
        command?: string,
        emoji?: string,
      ) => {
        if (emoji) return emojiText(emoji);
        if (user) return `@${personWithId(user)?.seat ?? "unknown-user"}`;
        if (channel) return `#${channels.all().find(({ id }) => id === channel)?.path ?? "unknown"}`;
        if (time) return timestamp(Number(time), style, now());
        return escaped ?? command ?? whole;
      },
    )
    .replace(/@(?:GM|Admin|Player \d)\b/g, (name) => `@${personNamed(name).seat}`)
    .replaceAll("\u200b", "");
}

function printEmbed({ author, title, description, fields, footer }: Embed, standIn: StandIn): string[] {
  const printedFields = (fields ?? []).map((field) => {
    const [name, value] = [readable(field.name, standIn).trim(), readable(field.value, standIn)];
    return name ? `${name}:${value.includes("\n") ? "\n" : " "}${value}` : value;
  });
  const parts = [
    author?.name,
    title && readable(title, standIn),
    description && readable(description.trim(), standIn),
    ...printedFields,
    footer?.text,
  ];
  return parts.flatMap((part) => (part ? part.split("\n") : [])).map((line) => `| ${line}`.trimEnd());
}

function printControl(control: Control): string {
  const state = control.disabled ? " (disabled)" : "";
  if (control.type === ComponentType.Button) return `[${labelOf(control)}${state}]`;
  const labels = optionsOf(control).map(({ label }) => label);
  return `[${labelOf(control)}${state} > ${labels.join(" | ")}]`;
}

/** A container's text is set off by a bar, as an embed's is. Files and rows of buttons stand at the margin. */
function printParts(parts: readonly Part[], message: Message, standIn: StandIn, controls: boolean, bar = ""): string[] {
  const lines = (text: string): string[] =>
    readable(text.trim(), standIn)
      .split("\n")
      .map((line) => `${bar}${line}`.trimEnd());
  const files = (part: Part): string[] =>
    mediaOf([part])
      .flatMap(({ url }) => fileAt(url, message.attachments) ?? [])
      .map(({ name }) => `(file: ${name})`);

  return parts.flatMap((part, i) => {
    switch (part.type) {
      case ComponentType.Container: {
        const gap = parts[i - 1]?.type === ComponentType.Container ? ["|"] : [];
        return [...gap, ...printParts(part.components, message, standIn, controls, "| ")];
      }
      case ComponentType.TextDisplay:
        return lines(part.content);
      case ComponentType.Section: {
        const { components, accessory } = part;
        const text = components.flatMap(({ content }) => lines(content)).join("\n");
        const button = controls && accessory.type === ComponentType.Button ? ` ${printControl(accessory)}` : "";
        return [`${text}${button}`, ...files(part)];
      }
      case ComponentType.ActionRow:
        return controls ? part.components.map(printControl).join(" ") : [];
      case ComponentType.Separator:
        return bar.trim();
      default:
        return files(part);
    }
  });
}

/** A message as text, with or without its buttons and menus. */
export function printMessage(message: Message, standIn: StandIn, { controls = true } = {}): string {
  if (message.thinking) return "(thinking...)";
  const embeds = message.embeds.map((embed) => printEmbed(embed, standIn).join("\n"));
  const files = message.laidOut ? [] : message.attachments.map(({ name }) => `(file: ${name})`);
  const parts = printParts(message.components, message, standIn, controls);
  return [readable(message.content, standIn), embeds.filter(Boolean).join("\n|\n"), ...files, ...parts]
    .filter(Boolean)
    .join("\n");
}

/** What a field holds or offers. A tick marks an option that is chosen already. */
function printInput(input: FormField["component"]): string {
  if (input.type === ComponentType.TextInput) return input.value?.replaceAll("\n", "\\n") ?? "...";
  if (input.type === ComponentType.Checkbox) return input.default ? "yes" : "no";
  return optionsOf(input)
    .map((it) => (it.default ? `${it.label} ✓` : it.label))
    .join(" | ");
}

export function printForm({ title, components }: FormBody, standIn: StandIn): string {
  const lines = components.map((part) =>
    part.type === ComponentType.TextDisplay
      ? readable(part.content, standIn)
      : `{${part.label}: ${printInput(part.component)}}`,
  );
  return [`(form: ${title})`, ...lines].join("\n");
}

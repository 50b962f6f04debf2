import { ComponentType } from "discord-api-types/v10";
import type { Message } from "../discord/chat.ts";
import { labelOf, optionsOf } from "../discord/controls.ts";
import { personWithId } from "../discord/people.ts";
import type { Control, Embed, FormBody } from "../discord/schemas.ts";
import type { StandIn } from "../discord/stand-in.ts";

const markup = /```.*?```|`[^`]+`|\\([^\p{L}\p{N}\s])|<@!?(\d+)>|<#(\d+)>|<t:(-?\d+)(?::(\w))?>|<(\/[^:<>]+):\d+>/gsu;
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

/** Resolves escapes, mentions and timestamps, and leaves code and emphasis as they are written. */
function readable(text: string, { channels, now }: StandIn): string {
  return text
    .replace(
      markup,
      (whole, escaped?: string, user?: string, channel?: string, time?: string, style?: string, command?: string) => {
        if (user) return `@${personWithId(user)?.seat ?? "unknown-user"}`;
        if (channel) return `#${channels.all().find(({ id }) => id === channel)?.path ?? "unknown"}`;
        if (time) return timestamp(Number(time), style, now());
        return escaped ?? command ?? whole;
      },
    )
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

/** A message without its buttons and menus. */
export function printBody(message: Message, standIn: StandIn): string {
  if (message.thinking) return "(thinking...)";
  const embeds = message.embeds.map((embed) => printEmbed(embed, standIn).join("\n"));
  const files = message.attachments.map(({ name }) => `(file: ${name})`);
  return [readable(message.content, standIn), embeds.filter(Boolean).join("\n|\n"), ...files]
    .filter(Boolean)
    .join("\n");
}

export function printMessage(message: Message, standIn: StandIn): string {
  const rows = message.components.map((row) => row.components.map(printControl).join(" "));
  return [printBody(message, standIn), ...rows].filter(Boolean).join("\n");
}

export function printForm({ title, components }: FormBody, standIn: StandIn): string {
  const lines = components.map((part) => {
    if (part.type === ComponentType.TextDisplay) return readable(part.content, standIn);
    const { label, component } = part;
    if (component.type !== ComponentType.TextInput)
      return `{${label}: ${optionsOf(component)
        .map((it) => it.label)
        .join(" | ")}}`;
    return `{${label}: ${component.value?.replaceAll("\n", "\\n") ?? "..."}}`;
  });
  return [`(form: ${title})`, ...lines].join("\n");
}

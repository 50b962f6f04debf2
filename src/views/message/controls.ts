import { type APIButtonComponentWithCustomId, ButtonStyle, ComponentType } from "discord-api-types/v10";
import { clipped, emojiByName } from "./markdown.ts";
import { type Press, writePress } from "./presses.ts";
import type { Row } from "./reply.ts";

export const MOST_ROWS = 5;
export const BUTTONS_A_ROW = 5;
export const OPTIONS_A_MENU = 25;

const STYLES = {
  main: ButtonStyle.Primary,
  plain: ButtonStyle.Secondary,
  good: ButtonStyle.Success,
  risky: ButtonStyle.Danger,
} as const;

/** A button, or an option in a menu. Discord shows its words as they are, so they are not escaped. */
export interface Control {
  label: string;
  press: Press;
  /** Shown under the label in a menu. */
  detail?: string;
  style?: keyof typeof STYLES;
}

/** Each control by its id. Of two that do the same, the first is kept. */
function distinct(controls: readonly Control[]): [id: string, control: Control][] {
  const byId = new Map<string, Control>();
  for (const control of controls) {
    const id = writePress(control.press);
    if (!byId.has(id)) byId.set(id, control);
  }
  return [...byId];
}

export function buttonOf({ label, press, style = "plain" }: Control): APIButtonComponentWithCustomId {
  return {
    type: ComponentType.Button,
    style: STYLES[style],
    label: clipped(emojiByName(label), 80),
    custom_id: writePress(press),
  };
}

export function buttonRows(controls: readonly Control[]): Row[] {
  const buttons = distinct(controls).map(([, control]) => buttonOf(control));
  // Rows of even length wrap less on a phone: eight buttons go four and four.
  const length = Math.ceil(buttons.length / Math.ceil(buttons.length / BUTTONS_A_ROW));
  const rows: Row[] = [];
  while (buttons.length > 0) rows.push({ type: ComponentType.ActionRow, components: buttons.splice(0, length) });
  return rows;
}

/** A menu's own id means nothing: each option's value is a whole press. `key` only keeps it apart from its neighbours. */
export function menuRows(key: string, placeholder: string, controls: readonly Control[]): Row[] {
  const options = distinct(controls)
    .slice(0, OPTIONS_A_MENU)
    .map(([id, { label, detail }]) => ({
      label: clipped(emojiByName(label), 100),
      value: id,
      ...(detail ? { description: clipped(emojiByName(detail), 100) } : {}),
    }));
  if (options.length === 0) return [];
  return [
    {
      type: ComponentType.ActionRow,
      components: [
        { type: ComponentType.StringSelect, custom_id: `menu:${key}`, placeholder: clipped(placeholder, 150), options },
      ],
    },
  ];
}

/** It types a command for whoever presses it. */
export function runButton(label: string, command: string, option = "", value = ""): Control {
  return { label, press: { kind: "run", command, option, value } };
}

/** A menu of the server's members. The one who is picked is given to the command as that option. */
export function peopleRow(placeholder: string, command: string, option: string): Row {
  const custom_id = writePress({ kind: "run", command, option, value: "" });
  return { type: ComponentType.ActionRow, components: [{ type: ComponentType.UserSelect, custom_id, placeholder }] };
}

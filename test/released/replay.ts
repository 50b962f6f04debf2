import { readFileSync } from "node:fs";
import { ButtonStyle, ComponentType, Routes } from "discord.js";
import { expect } from "vitest";
import { controlsOf } from "../../src/practice/discord/controls.ts";
import { type Club, DAY } from "../play/club.ts";

/** A line as it was played. A press also has the id that it sent, since its label may have been reworded. */
interface Step {
  line: string;
  /** `{game}` stands for the id of the channel's game, which differs from run to run. */
  id?: string;
  /** The option chosen, if it is a menu. */
  value?: string;
}

/** What a release's own program was told, and what it had stored by the end. */
interface Recording {
  steps: Step[];
  /** Every handful in the journals, in order. */
  dice: string;
  characters: object[];
}

export const readRecording = (path: string): Recording => JSON.parse(readFileSync(path, "utf8"));

/** Presses the newest control with the step's id. If no message has one, it is posted as the release would have. */
async function press(club: Club, step: Step) {
  const [, who = "", seat = "", where] = /^((\w+)(?: in (\S+))?):/.exec(step.line) ?? [];
  const visitor = club.standIn.as(seat, where);
  const [game] = club.query("select id from games where channel_id = ? and is_current", visitor.channel.id);
  const [id, value] = [step.id, step.value].map((text) => text?.replace("{game}", String(game?.id)));
  const offered = visitor.messages().flatMap((message) => controlsOf(message).map((control) => ({ message, control })));
  for (const { message, control } of offered.reverse()) {
    if (control.custom_id !== id || control.disabled) continue;
    if (control.type === ComponentType.Button) return club.press(`${who}: [${control.label}]`, message);
    const option = "options" in control && control.options.find((it) => it.value === value);
    if (option) return club.press(`${who}: [${control.placeholder} > ${option.label}]`, message);
  }
  const control = value
    ? { type: ComponentType.StringSelect, placeholder: "Old", options: [{ label: "Old", value }] }
    : { type: ComponentType.Button, style: ButtonStyle.Secondary, label: "Old" };
  const components = [{ type: ComponentType.ActionRow, components: [{ ...control, custom_id: id }] }];
  await club.service.bot.client.rest.post(Routes.channelMessages(visitor.channel.id), { body: { components } });
  club.transcript.news();
  return club.press(`${who}: ${value ? "[Old > Old]" : "[Old]"}`, visitor.messages().at(-1));
}

/** Plays the steps, and gives back the conversation as `cliffhanger play` prints it. A `#` line lets a day pass. */
export async function replay(club: Club, { steps }: Recording) {
  let printed = "";
  for (const step of steps) {
    const { line, id } = step;
    const answer = await (id ? press(club, step) : line.startsWith("#") ? club.wait(DAY) : club.play(line));
    printed += `${line}\n${answer.replace(/^(?=.)/gm, "  ")}\n\n`;
    // A GM who plays a side is now asked before pressing for another, and in the recordings they meant to.
    if (!answer.includes("[Yes, play for them]")) continue;
    const yes = `${line.split(":")[0]}: [Yes, play for them]`;
    printed += `${yes}\n${(await club.transcript.play(yes)).replace(/^(?=.)/gm, "  ")}\n\n`;
  }
  return printed;
}

const BY_GAME = "join games on games.id = game_id order by channel_id, is_current";

/** Where the release gave a wrong result, the two games part: they are compared for the `handfuls` before it. */
export function expectSameOutcome(club: Club, { dice, characters }: Recording, corrected?: { handfuls: number }) {
  const journal = club.query(`select events from journal ${BY_GAME}, number`).map(({ events }) => events);
  const handfuls = [...journal.join().matchAll(/"faces":\[([\d,]*)\]/g)].map(([, faces]) => faces?.replaceAll(",", ""));
  const compared = (all: unknown[]) => all.slice(0, corrected?.handfuls).join(" ");
  expect(compared(handfuls)).toBe(compared(dice.split(" ")));
  if (corrected) return;

  const rows = club.query(`select c.name, vitality, luck, points, sheet from characters as c ${BY_GAME}, c.id`);
  expect(rows.map((row) => ({ ...row, sheet: JSON.parse(String(row.sheet)) }))).toMatchObject(characters);
}

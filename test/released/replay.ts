import { readFileSync } from "node:fs";
import { ButtonStyle, ComponentType, Routes } from "discord.js";
import { expect } from "vitest";
import { controlsOf } from "../../src/practice/discord/controls.ts";
import type { Visitor } from "../../src/practice/discord/visitor.ts";
import type { Expectation } from "../../src/records/table.ts";
import { buttonRows } from "../../src/views/message/controls.ts";
import { type Press, type Shortcut, writePress } from "../../src/views/message/presses.ts";
import { type Club, DAY } from "../play/club.ts";

/** A line as it was played. A press also has the id that the release gave its button, which says what it meant. */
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

/** Presses today's button with this meaning, which is posted first if no message has it. */
async function pressToday(club: Club, who: string, visitor: Visitor, press: Press) {
  const id = writePress(press);
  for (const message of visitor.messages().toReversed()) {
    const button = controlsOf(message).find((control) => control.custom_id === id && !control.disabled);
    if (button?.type === ComponentType.Button) return club.press(`${who}: [${button.label}]`, message);
  }
  const body = { components: buttonRows([{ label: "Same", press }]) };
  await club.service.bot.client.rest.post(Routes.channelMessages(visitor.channel.id), { body });
  club.transcript.news();
  return club.press(`${who}: [Same]`, visitor.messages().at(-1));
}

/** Posts a button with an id that a release wrote, and presses it. */
export async function pressOld(club: Club, seat: string, id: string, where = "#table") {
  const button = { type: ComponentType.Button, style: ButtonStyle.Secondary, label: "Old", custom_id: id };
  const body = { components: [{ type: ComponentType.ActionRow, components: [button] }] };
  await club.service.bot.client.rest.post(Routes.channelMessages(club.standIn.as(seat, where).channel.id), { body });
  club.transcript.news();
  return club.play(`${seat} in ${where}: [Old]`);
}

/** The command that means what a move's button did, from the parts of the release's id. */
function commandFor(kind: string, [character, second, flags = "", weapon]: string[]) {
  const options = {
    character,
    ...(kind === "move" && { to: second?.replace(/^cell |(?<=^towards )model /, "") }),
    ...(kind === "attack" && {
      target: second,
      with: weapon,
      approach: flags.includes("a") && "True",
      luck: flags.includes("l") && "True",
    }),
  };
  return [`/${kind}`, ...Object.entries(options).flatMap(([name, value]) => (value ? `${name}:${value}` : []))].join(
    " ",
  );
}

/** Plays a press as today's command or answer, and gives back the line that it played with what came of it. */
async function playPress(club: Club, { line, id = "", value = id }: Step) {
  const [, who = "", seat = "", where] = /^((\w+)(?: in (\S+))?):/.exec(line) ?? [];
  const [family, , age = "", kind = "", ...parts] = value.split(":");
  // A form that was opened and never sent changed nothing.
  if (family === "form") return [line, ""];
  if (family !== "do") return [line, await club.play(line)];

  const visitor = club.standIn.as(seat, where);
  const [game] = club.query("select id, ledger from games where channel_id = ? and is_current", visitor.channel.id);
  const [gameId, count] = [String(game?.id), Number(age.slice(1))];
  const today = async (expected: Expectation, shortcut: Shortcut) => [
    line,
    await pressToday(club, who, visitor, { kind: "do", expected, shortcut }),
  ];
  if (kind === "answer") return today({ gameId, question: count }, { kind, question: count, choice: parts.join(":") });
  // No command only picks who goes next.
  if (kind === "activate") return today({ gameId, revision: count }, { kind, character: Number(parts[0]?.slice(1)) });
  if (count !== JSON.parse(String(game?.ledger)).revision) return [line, "(on an old card, so it did nothing)"];

  const nameOf = (model: string) =>
    String(club.query("select name from characters where game_id = ? and id = ?", gameId, model)[0]?.name);
  const typed = `${who}: ${commandFor(
    kind,
    parts.map((part) => (/^#\d+$/.test(part) ? nameOf(part.slice(1)) : part)),
  )}`;
  return [typed, await club.play(typed)];
}

/** Plays the steps, and gives back the conversation as `cliffhanger play` prints it. A `#` line lets a day pass. */
export async function replay(club: Club, { steps }: Recording) {
  let printed = "";
  for (const step of steps) {
    const [line = "", answer = ""] = step.id
      ? await playPress(club, step)
      : [step.line, await (step.line.startsWith("#") ? club.wait(DAY) : club.play(step.line))];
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
  const now = rows.map((row) => ({ ...row, sheet: JSON.parse(String(row.sheet)) }));
  // The release left a Pulp Action sheet's pistol unsaid, and had one list for all that was carried.
  const listing = ({ sheet, ...rest }, unsaid: string[]) => {
    if (!sheet) return rest;
    const carried = [...(sheet.weapons ?? []), ...(sheet.items ?? []).map(({ name }) => name)];
    const weapons = (carried.length > 0 ? carried : unsaid).filter((name) => name !== "Fists").sort();
    return { ...rest, sheet: sheet.weapons ? { ...sheet, weapons } : sheet };
  };
  expect(now.map((each) => listing(each, []))).toMatchObject(characters.map((each) => listing(each, ["Pistol"])));
}

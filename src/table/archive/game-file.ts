import { parse as parseLeniently, visit } from "jsonc-parser";
import { z } from "zod";
import { eventSchema } from "../../records/journal.ts";
import { adventureSchema } from "../../rules/referee/adventure-format.ts";
import { decodeText } from "../../rules/roster-files/decode.ts";
import { nameSchema } from "../../rules/text/limits.ts";
import { DEEPEST, lineTooDeep } from "../../rules/text/nesting.ts";
import { attempt, quoted, Refusal, refuse } from "../../rules/text/refusal.ts";

export const GAME_FORMAT = "cliffhanger-game";
export const HISTORY_FORMAT = "cliffhanger-history";
/** Files that people have saved are a promise: a change that they do not fit raises this, and keeps reading them. */
export const FILE_VERSION = 1;

const AS_SAVED = "Use the file as /game export saved it.";

/** Up to the year 9999, so that it can be written as a date. */
export const timeSchema = z.int().min(0).max(253_402_300_799_999);
const ordinal = z.int().positive();

const fileEntrySchema = z.object({
  at: timeSchema,
  seat: ordinal.nullable(),
  undone: z.boolean(),
  imported: z.boolean(),
  events: z.array(eventSchema),
});
/** A public journal entry. It has no number, since a gap would show where a secret roll was made. */
export type FileEntry = z.infer<typeof fileEntrySchema>;

const partSchema = z.object({
  /** The same in all of a game's files. */
  id: z.string(),
  part: ordinal,
  /** How many public entries come before this file's. */
  after: z.int().nonnegative(),
  journal: z.array(fileEntrySchema),
});
export type HistoryFile = z.infer<typeof partSchema>;

const gameFileSchema = partSchema.extend({
  parts: ordinal,
  name: nameSchema,
  seats: z.int().min(0).max(1_000_000),
  rolls: z.int().nonnegative(),
  game: z.looseObject({}),
  /** The game's own, in a GM's full export. */
  adventure: adventureSchema.optional(),
  /** How the scenes ended that this file's journal does not reach back to. */
  earlierScenes: z.array(fileEntrySchema),
});
export type GameFile = z.infer<typeof gameFileSchema>;

export function refuseFile(fault: string): never {
  return refuse(`That game file cannot be used: ${fault}. ${AS_SAVED}`);
}

/** Parses, or refuses with the place of the first fault, such as `game.models[2].vitality`. */
export function shaped<T>(parse: () => T, within: string[] = []): T {
  try {
    return parse();
  } catch (error) {
    const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
    if (!issue) throw error;
    return refuseFile(`${z.core.toDotPath([...within, ...issue.path])} is wrong (${issue.message.slice(0, 200)})`);
  }
}

/** Takes comments and trailing commas, as a file that was edited by hand has them. */
function jsonOf(text: string): unknown {
  const deep = lineTooDeep(text);
  if (deep) refuseFile(`its brackets are nested more than ${DEEPEST} deep, on line ${deep}`);
  try {
    return JSON.parse(text);
  } catch {
    if (!text.includes('"format"')) return null;
  }
  // The lenient parser would carry on past mistakes, so a first pass stops at one.
  const onError = (_: unknown, offset: number, __: number, line: number): void => {
    const near = text.slice(offset, offset + 30).split("\n")[0];
    refuseFile(`its JSON breaks ${near ? `at ${quoted(near)}` : "off"} on line ${line + 1}`);
  };
  const options = { allowTrailingComma: true };
  visit(text, { onError }, options);
  return parseLeniently(text, [], options);
}

const headSchema = z.looseObject({ format: z.string(), version: z.unknown().optional() });

/** The JSON of a file in that format and in a version that this bot reads. */
export function openFile(bytes: Uint8Array, wanted: typeof GAME_FORMAT | typeof HISTORY_FORMAT): unknown {
  const text = attempt(() => decodeText(bytes));
  // The decoder's advice is about rosters, so only its finding is kept.
  if (text instanceof Refusal) refuse(`${text.message.split(/(?<=\.) [A-Z]/)[0]} ${AS_SAVED}`);
  if (text.trim() === "") refuseFile("it is empty");
  const head = headSchema.safeParse(jsonOf(text)).data;
  if (head?.format === "cliffhanger-roster") refuse("That is a roster, not a whole game. /team import reads it.");
  if (head?.format === HISTORY_FORMAT && wanted === GAME_FORMAT)
    refuse("That file holds only older history. Use part 1 of the export, whose name has no “history” in it.");
  if (head?.format !== wanted) refuse(`That is not a game file. ${AS_SAVED} A roster goes to /team import.`);
  const { version } = head;
  if (typeof version !== "number") refuseFile("its version is missing, or is not a number");
  if (version !== FILE_VERSION)
    refuse(`The game file's version is ${version}, and this bot reads version ${FILE_VERSION}. Update the bot.`);
  return head;
}

export function readGameFile(json: unknown): GameFile {
  return shaped(() => gameFileSchema.parse(json));
}

export function readHistoryFile(json: unknown): HistoryFile {
  return shaped(() => partSchema.parse(json));
}

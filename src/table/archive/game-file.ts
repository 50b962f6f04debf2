import { z } from "zod";
import { eventSchema } from "../../records/journal.ts";
import { adventureSchema } from "../../rules/adventures/format.ts";
import { nameSchema, textSchema } from "../../rules/text/limits.ts";
import { fold, oneLine } from "../../rules/text/names.ts";
import { NOTE_LIMITS, pictureIdSchema } from "../../rules/text/notes.ts";
import { refuse } from "../../rules/text/refusal.ts";

export const GAME_FORMAT = "cliffhanger-game";
export const HISTORY_FORMAT = "cliffhanger-history";
/** Files that people have saved are a promise: a change that they do not fit raises this, and keeps reading them. */
export const FILE_VERSION = 2;

export const AS_SAVED = "Use the file as /game export saved it.";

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

export const MOST_NOTES = 2000;

const fileNoteSchema = z.object({
  /** With room for the number that sets it apart from a namesake. */
  title: textSchema(NOTE_LIMITS.title + 5).refine(
    (title) => fold(title) !== "" && title === oneLine(title),
    "Not a title",
  ),
  text: textSchema(NOTE_LIMITS.text),
  picture: pictureIdSchema.nullable(),
  at: timeSchema,
  /** The teams whose players may read it, beside the GM; or null for everyone. */
  teams: z.array(ordinal).max(1000).nullable(),
});
export type FileNote = z.infer<typeof fileNoteSchema>;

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
  notes: z.array(fileNoteSchema).max(MOST_NOTES).default([]),
  /** As data addresses. The rest of the file names each by its digest. */
  pictures: z.array(z.string()).max(MOST_NOTES).default([]),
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

export function readGameFile(json: unknown): GameFile {
  return shaped(() => gameFileSchema.parse(json));
}

export function readHistoryFile(json: unknown): HistoryFile {
  return shaped(() => partSchema.parse(json));
}

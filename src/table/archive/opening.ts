import { parse as parseLeniently, visit } from "jsonc-parser";
import { z } from "zod";
import { completeEvents, eventsSchema } from "../../../migrations/010-stored-facts.ts";
import { decodeText } from "../../rules/roster-files/decode.ts";
import { DEEPEST, lineTooDeep } from "../../rules/text/nesting.ts";
import { quoted, refuse } from "../../rules/text/refusal.ts";
import { AS_SAVED, FILE_VERSION, GAME_FORMAT, HISTORY_FORMAT, refuseFile } from "./game-file.ts";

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

const headSchema = z.looseObject({ format: z.string().trim().toLowerCase(), version: z.unknown().optional() });

const entriesSchema = z.array(z.looseObject({ undone: z.boolean(), events: eventsSchema }));
const version1Schema = z.looseObject({
  game: z.looseObject({ models: z.array(z.looseObject({ id: z.int(), name: z.string(), team: z.int() })) }).optional(),
  earlierScenes: entriesSchema.optional(),
  journal: entriesSchema,
});

/** Its events are completed as the database's were. A file of another shape is left for its schema to refuse. */
function fromVersion1(json: unknown): unknown {
  const file = version1Schema.safeParse(json).data;
  if (file) completeEvents([...(file.earlierScenes ?? []), ...file.journal], file.game?.models ?? []);
  return file ?? json;
}

/** The JSON of a file in that format, upgraded to today's version. */
export function openFile(bytes: Uint8Array, wanted: typeof GAME_FORMAT | typeof HISTORY_FORMAT): unknown {
  const text = decodeText(bytes, AS_SAVED);
  if (text.trim() === "") refuseFile("it is empty");
  const head = headSchema.safeParse(jsonOf(text)).data;
  if (head?.format === "cliffhanger-roster") refuse("That is a roster, not a whole game. /team import reads it.");
  if (head?.format === HISTORY_FORMAT && wanted === GAME_FORMAT)
    refuse("That file holds only older history. Use part 1 of the export, whose name has no “history” in it.");
  if (head?.format !== wanted) refuse(`That is not a game file. ${AS_SAVED} A roster goes to /team import.`);
  const { version } = head;
  if (typeof version !== "number") refuseFile("its version is missing, or is not a number");
  if (version === 1) return fromVersion1(head);
  if (version !== FILE_VERSION)
    refuse(`The game file's version is ${version}, and this bot reads up to version ${FILE_VERSION}. Update the bot.`);
  return head;
}

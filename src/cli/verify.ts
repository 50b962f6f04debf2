import { readdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { attempt, Refusal, refuse } from "../rules/text/refusal.ts";
import {
  type FileEntry,
  GAME_FORMAT,
  type GameFile,
  HISTORY_FORMAT,
  type HistoryFile,
  readGameFile,
  readHistoryFile,
} from "../table/archive/game-file.ts";
import { openFile } from "../table/archive/opening.ts";
import { type Seal, type Verdict, verifyJournal } from "../table/archive/verifying.ts";
import { counted } from "../views/message/markdown.ts";
import { HostError } from "./config.ts";

/** A roll whose counter has been cut out is a fault in that roll, to be named as such, and not in the file's shape. */
function withCounters(json: unknown): unknown {
  for (const pending = [json]; pending.length > 0; ) {
    const value = pending.pop();
    if (typeof value !== "object" || value === null) continue;
    if ("faces" in value && "sides" in value && !("n" in value)) Object.assign(value, { n: null });
    for (const inner of Object.values(value)) pending.push(inner);
  }
  return json;
}

function bytesOf(path: string): Promise<Uint8Array> {
  return readFile(path).catch((error: NodeJS.ErrnoException) =>
    refuse(`Cannot read ${path} (${error.code}). Give the file that /game export saved.`),
  );
}

/** The game's history files in that folder. Of two copies of a part, the later export has more in it. */
async function historyIn(folder: string, { id }: GameFile): Promise<HistoryFile[]> {
  const found: HistoryFile[] = [];
  for (const name of (await readdir(folder)).filter((name) => /history.*\.json$/i.test(name))) {
    const bytes = await bytesOf(join(folder, name));
    const json = attempt(() => openFile(bytes, HISTORY_FORMAT));
    if (json instanceof Refusal) continue;
    const file = readHistoryFile(withCounters(json));
    if (file.id === id) found.push(file);
  }
  return found.sort((a, b) => b.journal.length - a.journal.length);
}

async function wholeJournal(folder: string, game: GameFile): Promise<FileEntry[]> {
  const history = game.parts > 1 ? await historyIn(folder, game) : [];
  const older: FileEntry[][] = [];
  for (let part = 2; part <= game.parts; part++) {
    const { journal, after } =
      history.find((file) => file.part === part) ??
      refuse(`Part ${part} of ${game.parts} is not in ${folder}. /game export part:${part} saves it.`);
    // A part that was saved after more play runs on into what the game file already has.
    older.push(journal.slice(0, Math.max(0, game.after - after)));
  }
  return [...older.flat(), ...game.journal];
}

function report({ seals, imported }: Verdict): string {
  const rollsUnder = (some: Seal[]): number => some.reduce((sum, { from, to }) => sum + to - from, 0);
  const checked = rollsUnder(seals.filter(({ retired }) => retired));
  const waiting = rollsUnder(seals) - checked;
  return [
    ...seals.map(
      (seal) =>
        `Seal ${seal.hash}: ${counted(rollsUnder([seal]), "roll")}, ${seal.retired ? "checked" : "secret not revealed"}`,
    ),
    checked > 0 ? `Checked ${counted(checked, "roll")}: every face is as its secret gives.` : "No roll was checked.",
    waiting > 0 &&
      `${counted(waiting, "roll")} cannot be checked yet. The GM reveals the secret with /game dice retire:true.`,
    imported > 0 && `${counted(imported, "roll")} came with an import, unchecked. Verify the game that they came from.`,
    "Compare each seal with the one that the bot posted in the channel.",
  ]
    .filter(Boolean)
    .join("\n");
}

/** Makes every public roll of an exported game again. Its history files are looked for beside it. */
export async function runVerify(file: string): Promise<void> {
  try {
    const game = readGameFile(withCounters(openFile(await bytesOf(file), GAME_FORMAT)));
    console.log(report(verifyJournal(await wholeJournal(dirname(file), game), game.rolls)));
  } catch (error) {
    throw error instanceof Refusal ? new HostError(error.message) : error;
  }
}

import { existsSync, statSync } from "node:fs";
import { dirname, join, parse } from "node:path";
import { backUp, restore } from "../store/backup.ts";
import { resumeFromBackup } from "../table/archive/restoring.ts";
import { realChance } from "../table/core/chance.ts";
import { Tables } from "../table/core/tables.ts";
import { counted } from "../views/message/markdown.ts";
import type { Config } from "./config.ts";

/** Windows allows no colon in a file's name. */
function stamp(): string {
  return new Date().toISOString().replace(/[:.]/g, "-");
}

function isFolder(path: string): boolean {
  return /[/\\]$/.test(path) || (existsSync(path) && statSync(path).isDirectory());
}

export function runBackup({ databasePath }: Config, target = join(dirname(databasePath), "backups/")): void {
  const copy = isFolder(target) ? join(target, `${parse(databasePath).name}-${stamp()}.db`) : target;
  backUp(databasePath, copy);
  console.log(`Backed up ${databasePath} to ${copy}`);
}

export async function runRestore({ databasePath }: Config, backup: string): Promise<void> {
  const aside = `${databasePath}.replaced-${stamp()}`;
  const { resumed, unreadable } = await restore(databasePath, { backup, aside }, (db) =>
    resumeFromBackup(new Tables(db, Date.now, realChance())),
  );
  console.log(`Restored ${databasePath} from ${backup}.`);
  console.log(`New dice secrets for ${counted(resumed, "live game")}, to be announced when the bot starts.`);
  if (unreadable > 0) console.log(`${counted(unreadable, "game")} could not be read: see cliffhanger doctor.`);
  if (existsSync(aside)) console.log(`The database that was there is now ${aside}`);
}

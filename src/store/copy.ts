import { existsSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type Database from "better-sqlite3";

/** Copies a database as it is at one moment. The copy is whole or absent, and only its owner can read it. */
export function copyDatabase(file: Database.Database, copy: string): void {
  const partial = `${copy}.partial`;
  try {
    mkdirSync(dirname(copy), { recursive: true });
    writeFileSync(partial, "", { mode: 0o600 });
    file.prepare("vacuum into ?").run(partial);
    renameSync(partial, copy);
  } catch (error) {
    for (const scrap of [partial, `${partial}-journal`].filter(existsSync)) rmSync(scrap);
    throw error;
  }
}

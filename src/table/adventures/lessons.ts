import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { packageFile } from "../../package-files.ts";
import { parseAdventure } from "../../rules/adventures/file.ts";
import type { Adventure } from "../../rules/adventures/format.ts";
import { candidates, fold } from "../../rules/text/names.ts";
import { quoted, refuse } from "../../rules/text/refusal.ts";

/** An adventure of one scene. Its `id` is its file's name, such as `pulp-2`. */
export interface Lesson extends Adventure {
  id: string;
}

let lessons: Lesson[] | undefined;

/** Each game's ladder, in order. SuperSystem's is first. */
export function readyLessons(): Lesson[] {
  lessons ??= readdirSync(packageFile("adventures", "lessons"))
    .map((file) => ({
      ...parseAdventure(readFileSync(packageFile("adventures", "lessons", file), "utf8")),
      id: basename(file, ".json"),
    }))
    .sort((a, b) => b.rules.localeCompare(a.rules) || a.id.localeCompare(b.id));
  return lessons;
}

/** By its id or its name. A game's name alone means its first, and a number alone SuperSystem's. */
export function lessonMeant(typed: string): Lesson {
  const [, game = "", number] =
    /^(?:(super ?system|pulp)(?: action)?)?[ -]*(?:lesson ?)?(\d)?$/.exec(fold(typed)) ?? [];
  const id = (game || number) && `${game === "pulp" ? game : "supersystem"}-${number ?? 1}`;
  return (
    readyLessons().find((lesson) => lesson.id === id) ??
    candidates(readyLessons(), typed)[0] ??
    refuse(`There is no lesson called ${quoted(typed)}. Each game has five: type supersystem 1, or pulp 1.`)
  );
}

export function lessonAfter(id: string): Lesson | undefined {
  const all = readyLessons();
  const index = all.findIndex((lesson) => lesson.id === id);
  return all[index + 1]?.rules === all[index]?.rules ? all[index + 1] : undefined;
}

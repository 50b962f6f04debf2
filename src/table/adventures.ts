import { readdirSync, readFileSync } from "node:fs";
import { packageFile } from "../package-files.ts";
import { type Adventure, type AdventureScene, adventureSchema, staging } from "../rules/referee/adventure.ts";
import { play, type Visit } from "./sitting.ts";

let adventures: Adventure[] | undefined;

/** The adventures that ship with the bot: every JSON file in `adventures`. */
export function readyAdventures(): Adventure[] {
  adventures ??= readdirSync(packageFile("adventures"))
    .filter((file) => file.endsWith(".json"))
    .map((file) => adventureSchema.parse(JSON.parse(readFileSync(packageFile("adventures", file), "utf8"))));
  return adventures;
}

export function stageScene(visit: Visit, adventure: Adventure, scene: AdventureScene): void {
  const { table, events } = visit;
  play(visit, ...staging(table.game, adventure, scene));
  // The shifting of scenery is no part of the story, and the cast's sheets would give it away.
  const story = events.filter(({ kind }) => kind !== "noted" && kind !== "sheet");
  events.splice(0, events.length, ...story);
}

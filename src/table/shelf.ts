import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { packageFile } from "../package-files.ts";
import { type Battlefield, openField, readSize } from "../rules/battlefield/field.ts";
import { readMap } from "../rules/battlefield/map-text.ts";
import { candidates, fold } from "../rules/text/names.ts";
import { listed, quoted, refuse } from "../rules/text/refusal.ts";

export interface ReadyMap {
  /** The name of its file, which is what people type. */
  name: string;
  field: Battlefield;
}

let maps: ReadyMap[] | undefined;

/** The battlefields that ship with the bot: every text file in `maps`. */
export function readyMaps(): ReadyMap[] {
  maps ??= readdirSync(packageFile("maps"))
    .filter((file) => file.endsWith(".txt"))
    .map((file) => {
      const name = basename(file, ".txt");
      return { name, field: readMap(readFileSync(packageFile("maps", file), "utf8"), name) };
    });
  return maps;
}

/** SuperSystem's 3′ table. */
export function usualField(): Battlefield {
  return openField(36, 36);
}

/** A ready-made battlefield, a size such as `24x24`, or `none`. */
export function readField(typed: string): Battlefield | null {
  if (fold(typed) === "none") return null;
  const size = readSize(typed);
  if (size) return openField(size.width, size.height);
  const byFile = candidates(readyMaps(), typed).map(({ field }) => field);
  const [only, other] =
    byFile.length > 0
      ? byFile
      : candidates(
          readyMaps().map(({ field }) => field),
          typed,
        );
  if (only && !other) return structuredClone(only);
  return refuse(
    `There is no map called ${quoted(typed)}. Choose ${listed([...readyMaps().map(({ name }) => name), "a size such as 24x24", "none"], "or")}.`,
  );
}

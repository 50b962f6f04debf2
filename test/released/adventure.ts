import { readFileSync } from "node:fs";
import { packageFile } from "../../src/package-files.ts";
import type { Club } from "../play/club.ts";

/** The Jade Heron as it was released, which begins in free play. */
export const RELEASED_ADVENTURE = readFileSync(packageFile("test/released/jade-heron.json"), "utf8");

export const openReleasedAdventure = (club: Club) =>
  `gm: /gm adventure file:${club.file("jade-heron.json", RELEASED_ADVENTURE)}`;

import type { SheetFormat } from "../../roster-files/sheet-format.ts";
import { buildSheet } from "./build.ts";
import { pulpColumns } from "./columns.ts";
import { PULP_SAMPLES } from "./samples.ts";
import { lineKind, scanSheet } from "./scan.ts";
import type { PulpSheet } from "./sheet.ts";
import { writeSheet } from "./write.ts";

export { skillNamed } from "./skills.ts";

export const pulpSheets: SheetFormat<PulpSheet> = {
  game: { key: "pulp", name: "Pulp Action" },
  read: (text, options = {}) => buildSheet(scanSheet(text), options),
  write: writeSheet,
  lineKind,
  columns: pulpColumns,
  example: "agility 3, intuition 4, luck 2, driving 1, carries whip and pistol",
  samples: PULP_SAMPLES,
};

import { fold } from "../text/names.ts";
import { quoted, refuse } from "../text/refusal.ts";
import type { Cell } from "./sheet-format.ts";

/** A heading's words, whatever their case and punctuation, without a remark in brackets or a number as in "Power 2". */
export function headingWords(heading: string): string {
  const spaced = heading.replace(/(?<=\p{Ll})(?=\p{Lu}\p{Ll})/gu, " ");
  return fold(spaced)
    .replace(/(?<=.)[([].*/, "")
    .replace(/[-_.:*?"'\s]+/g, " ")
    .replace(/(?<=\p{L}) ?\d+ ?$/u, "")
    .trim();
}

/** What a cell that is ticked or not says, if it is one. */
export function tickOf(value: string): boolean | undefined {
  if (/^(?:yes|y|true|x|1|[✓✔☑✅*]\ufe0f?)$/iu.test(value)) return true;
  return /^(?:no|n|false|0|)$/i.test(value) ? false : undefined;
}

export function refuseColumn({ heading, value }: Cell): never {
  return refuse(
    `The column ${quoted(heading)} holds ${quoted(value)}, which is no stat. Mend its heading, or call it Notes to have it passed over.`,
  );
}

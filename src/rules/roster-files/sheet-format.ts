import { fold } from "../text/names.ts";
import { quoted, refuse } from "../text/refusal.ts";

export interface SheetOptions<Sheet> {
  /** Pulp Action's rank, where the text does not say. */
  rank?: "hero" | "sidekick" | "extra" | undefined;
  /** The sheet being edited: what the text leaves out stays as it is here. */
  base?: Sheet | undefined;

  /** A sheet is being edited, even if all of it is typed afresh. */
  edited?: boolean;
}

/** What a spreadsheet holds for one model under one heading. */
export interface Cell {
  heading: string;
  value: string;
  /** Its column is written only if some model has a value in it. */
  rare?: true;
}

export interface SheetColumns<Sheet> {
  /** A cell for every column, in order. */
  write(sheet: Sheet): Cell[];
  /** Reads cells that are not empty, in any order, or refuses with the cause. */
  read(cells: readonly Cell[]): Sheet;
  knows(heading: string): boolean;
  /** What a column that it does not know became on these sheets, if anything: "a special skill, which costs 6 points". */
  became?(heading: string, sheets: readonly Sheet[]): string | undefined;
}

/** How one game's sheets are typed, printed and laid out in a spreadsheet. */
export interface SheetFormat<Sheet> {
  /** The game, as files and as people name it. */
  readonly game: { key: string; name: string };
  /** Reads stats as people write or paste them, or refuses with the cause. */
  read(text: string, options?: SheetOptions<Sheet>): Sheet;
  /** Text that `read` turns back into the same sheet. */
  write(sheet: Sheet): string;
  /** How a sheet's bracketed lines, and what it carries, were read in a game with these `weapons`, in plain sentences. */
  readings?(sheet: Sheet, weapons?: readonly string[]): string[];
  /** Whether a line begins as a sheet may, begins as a later part of one does, or neither, and so may be a name. */
  lineKind(line: string): "opening" | "later" | undefined;
  readonly columns: SheetColumns<Sheet>;
  /** One line of stats, shown as a hint. */
  readonly example: string;
  readonly samples: readonly { name: string; sheet: Sheet }[];
  /** Powers that the character form offers, each as it is typed. */
  readonly readyPowers?: readonly string[];
}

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

// A spreadsheet may begin a cell after any comma or semicolon, whichever the file meant as its separator.
const CELL_START = `((?:^|[,;])[ "]*)`;
const RISKY = `(?=[-=+@＝＋－＠'‘’])`;
const UNGUARDED = new RegExp(`${CELL_START}${RISKY}`, "g");
const GUARDED = new RegExp(`${CELL_START}['‘’]${RISKY}`, "g");

/** Puts an apostrophe before whatever could start a formula, and before an apostrophe, so that it can be undone. */
export function guardFormulas(text: string): string {
  return text.replace(UNGUARDED, "$1'");
}

export function unguardFormulas(text: string): string {
  return text.replace(GUARDED, "$1");
}

import type { Cell } from "../../rules/battlefield/cells.ts";
import { sameCell } from "../../rules/battlefield/cells.ts";
import type { Look } from "../../rules/state/things.ts";

/** A thing as a map shows it. */
export interface ThingMark {
  name: string;
  look: Look;
  /** One block, in reading order. */
  cells: Cell[];
  /** Such as "a locked door at C3". */
  about: string;
}

const SIGNS: Record<Look, string> = {
  shut: "=",
  locked: "=",
  open: "/",
  prize: "*",
  carried: "*",
  zone: "~",
  prop: "?",
  spent: "?",
};

/** What stands for a thing in this cell of a map in text. Anything else lies on top of a zone. */
export function signAt(things: readonly ThingMark[], cell: Cell): string | undefined {
  const here = things.filter(({ cells }) => cells.some((own) => sameCell(own, cell)));
  const top = here.find(({ look }) => look !== "zone") ?? here[0];
  return top && signOf(top);
}

export function signOf({ look }: ThingMark): string {
  return SIGNS[look];
}

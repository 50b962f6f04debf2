import type { Cell } from "../../rules/battlefield/cells.ts";
import type { Battlefield } from "../../rules/battlefield/field.ts";
import type { Sketch } from "../../rules/plans/sketch.ts";
import type { ConditionName } from "../../rules/state/conditions.ts";
import type { ThingMark } from "./things.ts";

export interface Token {
  name: string;
  cell: Cell;
  /** An index into the picture's `sides`. */
  side: number;
  vitality: number;
  maxVitality: number;
  active: boolean;
  /** It may be picked to act, or owes an answer. */
  up?: boolean;
  acted: boolean;
  conditions?: ConditionName[];
}

/** All that a map shows, as plain data that can be sent to another thread. */
export interface MapPicture {
  field: Battlefield;
  /** The bytes of the field's picture, which are added only as it goes to be drawn. */
  backdrop?: Uint8Array | undefined;
  title: string;
  /** Such as "1 cell = 1″". */
  scale: string;
  sides: string[];
  tokens: Token[];
  things?: ThingMark[];
  /** Where the active model can go. */
  reach: Cell[];
  /** The part of `reach` that leaves it enough to attack. */
  reachAndAttack: Cell[];
  /** Cells to choose from, each with a character or two. */
  spots?: { cell: Cell; label: string }[];
  /** On a private map: where plans go, and whom they attack. */
  sketches?: Sketch[];
  lastMove: Cell[] | null;
  lastShot: { from: Cell; to: Cell; hit: boolean } | null;
  /** A cell to centre on, or the whole field, each with a legend; or null for a card's picture, which is only the action. */
  around: Cell | "all" | null;
}

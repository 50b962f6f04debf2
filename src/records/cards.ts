import type { TableEvent } from "./journal.ts";
/** The part of the journal that one message tells. */
export interface Told {
  entries: number[];
  /** It gives the outcomes alone, as in a scene, and keeps the dice behind a button. */
  brief: boolean;
}

/** The same, with the events that those entries hold. */
export interface Story extends Told {
  events: TableEvent[];
}

/** A turn card in the channel that still has its buttons. A game's latest is its live card. */
export interface PostedCard extends Told {
  messageId: string;
  /** Of the last announcement that it carries. */
  number: number;
  /** Of the turn and the questions that it shows. */
  revision: number;
  /** The seats that it called, and whether that was to remind them. */
  pings: number[];
  reminder: boolean;
  /** Its message has yet to be edited: into the card, or to add the map. */
  owed: boolean;
  /** It is being posted afresh, and the new message may be in the channel already. */
  moving: boolean;
  /** How often editing, moving or retiring it has failed. */
  attempts: number;
}

import { createHash } from "node:crypto";
import { z } from "zod";
import { pictureIdSchema } from "../rules/text/notes.ts";
import type { Seat, Table } from "./table.ts";

const seat = z.int().positive();

/** A seat, or whoever is GM at the time of asking. */
const partySchema = z.union([seat, z.literal("gm")]);
export type Party = z.infer<typeof partySchema>;

export const noteSchema = z.object({
  id: z.string(),
  title: z.string(),
  text: z.string(),
  picture: pictureIdSchema.nullable(),
  /** Who may change it: the player who wrote it, or else the GM. */
  keeper: partySchema,
  /** Who else may read it, or null for everyone. */
  readers: z.array(partySchema).nullable(),
  /** What the GM tells a player, their teams know too, so whoever takes one over reads it. */
  teams: z.array(z.int()),
  /** Whose words it holds. Null for a clue, a handout, or what came in a file. */
  author: seat.nullable(),
  /** The journal entry that gave it, whose undo takes it back. */
  entry: z.int().nullable(),
  /** When it was last written or shared, and how many public entries the journal had then. */
  at: z.int(),
  after: z.int(),
});
export type Note = z.infer<typeof noteSchema>;

export type Audience = Pick<Note, "readers" | "teams">;

export const EVERYONE: Audience = { readers: null, teams: [] };
export const KEEPER_ALONE: Audience = { readers: [], teams: [] };

/** For a button. It is no count, whose gaps would show where somebody else has a note. */
export function noteId(...parts: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("base64url").slice(0, 10);
}

export function partyAt({ seat, role }: Seat): Party {
  return role === "gm" ? "gm" : seat;
}

function isParty(seat: Seat | undefined, party: Party): boolean {
  return party === "gm" ? seat?.role === "gm" : seat?.seat === party;
}

export function teamsAt({ game }: Table, party: Party): number[] {
  return party === "gm" ? [] : game.teams.flatMap(({ id, owner }) => (owner === party ? id : []));
}

/** A note's audience, with one more in it. */
export function withReader(table: Table, note: Audience & Pick<Note, "keeper">, reader: Party): Audience {
  const { keeper, readers, teams } = note;
  if (readers === null || reader === keeper || readers.includes(reader)) return { readers, teams };
  return { readers: [...readers, reader], teams: keeper === "gm" ? [...teams, ...teamsAt(table, reader)] : teams };
}

export function keeps(seat: Seat | undefined, { keeper }: Note): boolean {
  return isParty(seat, keeper);
}

/** Someone with no seat reads what everyone does. */
export function reads(table: Table, seat: Seat | undefined, note: Note): boolean {
  if (note.readers === null || [note.keeper, ...note.readers].some((party) => isParty(seat, party))) return true;
  return seat !== undefined && teamsAt(table, seat.seat).some((team) => note.teams.includes(team));
}

/** Of a note that they read. What the GM has told them is theirs to pass on, but another player's confidence is not. */
export function mayShare(seat: Seat | undefined, note: Note): boolean {
  return seat !== undefined && (keeps(seat, note) || note.keeper === "gm" || note.readers === null);
}

/** Of a note that they read. The GM may remove any, and a player can be rid of one that another has sent them. */
export function mayRemove(seat: Seat | undefined, note: Note): boolean {
  return keeps(seat, note) || seat?.role === "gm" || (note.keeper !== "gm" && note.readers !== null);
}

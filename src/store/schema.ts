import type { Kysely } from "kysely";
import type { BattleChallenge } from "../records/challenge.ts";

/** SQLite has no booleans. */
type Flag = 0 | 1;
type Json = string;
/** Milliseconds since 1970. */
type Time = number;

export interface GameRow {
  id: string;
  channel_id: string;
  guild_id: string | null;
  /** A channel keeps its ended games, and has one that commands reach. */
  is_current: Flag;
  is_challenge: Flag;
  name: string;
  rules: string;
  status: string;
  secret: string;
  rolls: number;
  trouble: string | null;
  ledger: Json;
  /** The rules' state, but for its models, which are the rows of `characters`. */
  state: Json;
}

export interface CharacterRow {
  game_id: string;
  id: number;
  name: string;
  team: number;
  vitality: number;
  luck: number;
  points: number;
  sheet: Json;
  details: Json;
}

export interface SeatRow {
  game_id: string;
  seat: number;
  user_id: string | null;
  name: string | null;
  role: string;
  away_until: Time | null;
  last_entry: number;
  waiting: Json | null;
  /** When it is next looked at: no later than its next reminder or its deadline. */
  due_at: Time | null;
}

export interface JournalRow {
  game_id: string;
  number: number;
  at: Time;
  seat: number | null;
  audience: Json | null;
  undone: Flag;
  imported: Flag;
  ends_scene: Flag;
  /** It holds words of its author's own, which an erasure must find. */
  has_words: Flag;
  events: Json;
}

interface SnapshotRow {
  game_id: string;
  /** In the game's ring of snapshots. */
  place: number;
  entry: number;
  last_entry: number;
  seat: number | null;
  rolled: Flag;
  state: Json;
  seating: Json;
}

export interface OutboxRow {
  game_id: string;
  number: number;
  attempts: number;
  /** Null while it is parked. */
  next_at: Time | null;
  /** The journal entry that it tells, if any. */
  entry: number | null;
  /** The channel that it tells a challenge's result to, in place of the game's own. */
  home: string | null;
  /** The rest of the announcement. */
  body: Json;
  /** The token of the interaction whose reply was to carry it. Discord honours one for 15 minutes. */
  reply_token: string | null;
}

interface SavedTeamRow {
  user_id: string;
  id: number;
  rules: string;
  favourite: string | null;
  roster: Json;
}

export interface ChallengeRow {
  /** Of the interaction that made it. */
  id: string;
  at: Time;
  challenger: string;
  opponent: string;
  state: BattleChallenge["state"];
  /** Null if its card's place is not known. */
  guild_id: string | null;
  channel_id: string | null;
  terms: Json;
  answer: Json | null;
}

/** How someone did with one team in the battle that a journal entry finished. It counts only while that entry stands. */
interface ResultRow {
  game_id: string;
  entry: number;
  place: number;
  team: string;
  seat: number;
  side: string;
  won: Flag;
  /** The channel that a challenge's thread hung from. */
  home: string | null;
  /** Which of its player's teams it was, whatever that is called. Null where that is not known. */
  origin: string | null;
}

interface CardRow {
  game_id: string;
  message_id: string;
  number: number;
  revision: number;
  entries: Json;
  brief: Flag;
  pings: Json;
  reminder: Flag;
  moving: Flag;
  attempts: number;
  /** Null once Discord is known to show it as it should. */
  due_at: Time | null;
}

export interface Schema {
  games: GameRow;
  characters: CharacterRow;
  seats: SeatRow;
  journal: JournalRow;
  snapshots: SnapshotRow;
  outbox: OutboxRow;
  cards: CardRow;
  adventures: { game_id: string; file: Json };
  notes: { game_id: string; id: string; author: number | null; entry: number | null; at: Time; body: Json };
  /** `author` is the seat that uploaded it, or null if it came in a file. */
  pictures: { game_id: string; id: string; author: number | null; at: Time; bytes: Buffer };
  interactions: { id: string; at: Time };
  /** The row with no end holds when the bot was last known to be up. */
  downtimes: { began: Time; ended: Time | null };
  /** Servers that the bot is not in. Where its commands still work, `since` is their latest use. */
  absences: { guild_id: string; since: Time; has_commands: Flag };
  deleted_channels: { game_id: string };
  saved_teams: SavedTeamRow;
  results: ResultRow;
  /** What a challenge, named by the id of its own game, added to the record of a team in this one. */
  outings: { game_id: string; team: number; challenge: string; outing: Json };
  challenges: ChallengeRow;
  /** `due_at` is when it next has a battle to open or something to say, if it may have. */
  leagues: { id: string; guild_id: string; channel_id: string; due_at: Time | null; body: Json };
  league_people: { user_id: string; league_id: string };
  /** Those who have asked not to be challenged. */
  unchallengeable: { user_id: string };
}

/** The database, or a transaction on it. Inside a transaction, using the outer handle deadlocks. */
export type Db = Kysely<Schema>;

export function flag(value: boolean): Flag {
  return value ? 1 : 0;
}

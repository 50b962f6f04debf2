import type { Owner } from "../rules/dice/dice.ts";
import { seenBy } from "../rules/referee/seen.ts";
import type { Game, Team } from "../rules/state/game.ts";
import { membersOf, ownerOf, owns } from "../rules/state/lookup.ts";
import { fighters, isInPlay, pieceOf, sideOf } from "../rules/state/pieces.ts";
import type { Actor } from "../rules/state/rule-set.ts";
import { ANYONE } from "../rules/state/secrets.ts";
import { refuse } from "../rules/text/refusal.ts";
import { awaited } from "../rules/waits/awaited.ts";
import type { PublicTable, Seat, SeenTable, Table } from "./table.ts";

export interface Person {
  id: string;
  /** Null when only their id is known. */
  name: string | null;
  bot: boolean;
}

/** Everyone who has rolled or played in a game has a seat in it, and every move stores them all. */
export const MOST_SEATS = 1000;

export function seatOf(table: Table, userId: string): Seat | undefined {
  return table.seats.find((seat) => seat.userId === userId);
}

export function seatNumbered(table: Table, number: Owner | null): Seat | undefined {
  return table.seats.find(({ seat }) => seat === number);
}

/** Finds someone's seat, or gives them one. */
export function takeSeat(table: Table, person: Person): Seat {
  if (person.bot) refuse("A bot can be neither GM nor player. Choose a person.");
  let seat = seatOf(table, person.id);
  if (!seat) {
    if (table.guildId === null && table.seats.some(({ userId }) => userId !== null)) {
      refuse("Nobody else can see this direct message. To play with others, start a game in a server's channel.");
    }
    if (table.seats.length >= MOST_SEATS)
      refuse(
        `A game seats at most ${MOST_SEATS} people, onlookers who roll included. Play or roll in another channel.`,
      );
    const number = Math.max(0, ...table.seats.map((other) => other.seat)) + 1;
    seat = {
      seat: number,
      userId: person.id,
      name: null,
      role: "player",
      awayUntil: null,
      lastEntry: 0,
      waiting: null,
    };
    table.seats.push(seat);
  }
  seat.name = person.name ?? seat.name;
  return seat;
}

export function actorAt({ seat, role }: Seat): Actor {
  return { owner: seat, gm: role === "gm" };
}

/** Somebody without a seat looks on: they own nothing. */
export function actorOf(table: Table, userId: string): Actor {
  const seat = seatOf(table, userId);
  return seat ? actorAt(seat) : { owner: Number.MAX_SAFE_INTEGER, gm: false };
}

export function gms(table: Table): Seat[] {
  return table.seats.filter((seat) => seat.role === "gm" && seat.userId !== null);
}

export function isVacant(seat: Seat | undefined): boolean {
  return !seat || seat.userId === null || seat.role === "left";
}

/** Only an owner's own people give its plans, so the bot and an empty seat have none. */
export function givesPlans(table: Table, owner: Owner): boolean {
  return owner === "gm" || !isVacant(seatNumbered(table, owner));
}

export function hasTeam(table: Table, seat: Seat): boolean {
  return table.game.teams.some((team) => team.owner === seat.seat);
}

/** A GM, or a player with a team. Anyone else only looks on. */
export function takesPart(table: Table, seat: Seat): boolean {
  return seat.role === "gm" || (seat.role === "player" && hasTeam(table, seat));
}

/**
 * Notes that someone has played in the scene of this game, in person or by a plan. It is the teams that they first
 * played with that count, so no later change of hands moves a result to or from them.
 */
export function notePlayed({ ledger }: Table, game: Game, seat: number): void {
  if (ledger.challenge || ledger.played.some((player) => player.seat === seat)) return;
  const own = game.teams.filter(
    (team) => team.owner === seat && membersOf(game, team).some((model) => pieceOf(game, model)),
  );
  ledger.played = [...ledger.played, ...own.map(({ id }) => ({ seat, team: id }))];
}

/** The people who answer for an owner. The GM stands in for an empty seat. */
export function seatsFor(table: Table, owner: Owner): Seat[] {
  if (owner === "bot") return [];
  const seat = seatNumbered(table, owner);
  return seat && !isVacant(seat) ? [seat] : gms(table);
}

/** Teams that still stand in the scene, though their player has left the game. */
export function abandonedTeams(table: Table): Team[] {
  const { game } = table;
  return game.teams.filter(
    (team) =>
      seatNumbered(table, team.owner)?.role === "left" && membersOf(game, team).some((model) => isInPlay(game, model)),
  );
}

/** Of those, the ones that someone's own models stand against. */
export function abandonedFoes(table: Table, seat: Seat): Team[] {
  const { game } = table;
  const standing = fighters(game);
  const own = isVacant(seat) ? [] : standing.filter((model) => owns(actorAt(seat), ownerOf(game, model)));
  const sides = new Set(own.map((model) => sideOf(game, model)));
  return abandonedTeams(table).filter(
    ({ id }) => own.length > 0 && standing.some((model) => model.team === id && !sides.has(sideOf(game, model))),
  );
}

/** Away until further notice. */
export const INDEFINITELY = Number.MAX_SAFE_INTEGER;

export function isAway(seat: Seat, now: number): boolean {
  return seat.awayUntil !== null && seat.awayUntil > now;
}

/** How much of a challenge's allowance of time away someone has had so far. */
export function timeAwayUsed({ ledger }: Table, { seat, awayUntil }: Seat, now: number): number {
  return Math.max(0, (ledger.challenge?.away[seat] ?? 0) - Math.max(0, (awayUntil ?? 0) - now));
}

/** Whose consent a pause that has been asked for in a challenge still needs. */
export function askedToPause({ ledger, game, seats }: Table): Seat | undefined {
  const by = game.scene && ledger.challenge?.pauseAsked;
  return by ? seats.find(({ seat }) => seat !== by && game.teams.some(({ owner }) => owner === seat)) : undefined;
}

/** In a challenge, a deadline costs the battle to whoever is holding it up. */
export function concedesAtDeadline({ ledger, game }: Table, { waiting, awayUntil }: Seat): boolean {
  if (!ledger.challenge || !waiting?.deadlineAt || (awayUntil ?? 0) > waiting.deadlineAt) return false;
  return awaited(game).some(({ key, question }) => waiting.keys.includes(key) && (!question || question.holdsTurn));
}

function tableAs(table: Table, viewer: Actor): SeenTable {
  return { ...table, game: seenBy(table.game, viewer), ledger: { ...table.ledger, secretSteps: [] } };
}

export function tableSeenBy(table: Table, userId: string): SeenTable {
  return tableAs(table, actorOf(table, userId));
}

export function publicView(table: Table): PublicTable {
  return tableAs(table, ANYONE) as PublicTable;
}

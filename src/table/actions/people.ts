import { gms, hasTeam, isVacant, type Person, seatNumbered, takeSeat, takesPart } from "../../records/seats.ts";
import type { Seat } from "../../records/table.ts";
import type { IntentOf } from "../../rules/state/intents.ts";
import { findTeam, membersOf } from "../../rules/state/lookup.ts";
import { isInPlay } from "../../rules/state/pieces.ts";
import { refuse } from "../../rules/text/refusal.ts";
import { applyIntents, play, type Update, type Visit } from "../core/update.ts";

function tell({ events }: Update, { seat }: Seat, change: "gm" | "co-gm" | "left" | "claimed"): void {
  events.push({ kind: "seat", seat, change, until: null });
}

/** The seat of someone who is being given a part in the game. */
export function welcome({ table }: Visit, person: Person): number {
  const seat = takeSeat(table, person);
  if (seat.role === "left") seat.role = "player";
  return seat.seat;
}

/** The GM hands over or adds a co-GM. Someone with Manage Channels can replace an absent one. */
export function appointGm(visit: Visit, person: Person, alongside: boolean): void {
  const { table, seat, manager } = visit;
  if (seat.role !== "gm" && !manager && gms(table).length > 0) {
    refuse("Only the GM can appoint another. If they are absent, someone with Manage Channels can replace them.");
  }
  const heir = takeSeat(table, person);
  if (heir.role === "gm" && (alongside || gms(table).length === 1))
    refuse(`${heir.name ?? "That person"} is GM already. Name someone else.`);
  if (!alongside) for (const old of table.seats) if (old.role === "gm") old.role = "player";
  heir.role = "gm";
  tell(visit, heir, alongside ? "co-gm" : "gm");
}

export function leaveGame(visit: Visit): void {
  const { table, seat } = visit;
  if (!takesPart(table, seat)) refuse("You are not playing in this game, so there is nothing to leave.");
  if (seat.role === "gm" && gms(table).length === 1)
    refuse("You are the only GM. Hand over with /game gm, or /game end the game.");
  tell(visit, seat, "left");
  if (hasTeam(table, seat)) play(visit, { kind: "retire" });
  seat.role = "left";
  seat.awayUntil = null;
}

/** Takes up a team whose seat is empty: one that came with an imported game, or whose player has gone. */
export function claimTeam(visit: Visit, typed: string): void {
  const { table, seat } = visit;
  const team = findTeam(table.game, { owner: seat.seat, gm: false }, typed);
  if (typeof team.owner === "string" || !isVacant(seatNumbered(table, team.owner))) {
    refuse(`${team.name} has a player. They or the GM can hand it over with /team edit.`);
  }
  if (seat.role === "left") seat.role = "player";
  applyIntents(visit, { owner: team.owner, gm: false }, [{ kind: "edit-team", team: team.name, owner: seat.seat }]);
  tell(visit, seat, "claimed");
  const { game } = table;
  if (game.scene && !membersOf(game, team).some((model) => isInPlay(game, model))) {
    const text = `A scene is under way: /scene join brings ${team.name} into it.`;
    visit.events.push({ kind: "noted", topic: "waiting", text });
  }
}

/** Edits a team and hands it to a person. The rules know only seats, so the table says who that is. */
export function handTeamTo(visit: Visit, person: Person, edit: IntentOf<"edit-team">): void {
  play(visit, { ...edit, owner: welcome(visit, person) });
  tell(visit, takeSeat(visit.table, person), "claimed");
}

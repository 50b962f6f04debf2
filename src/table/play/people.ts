import {
  abandonedFoes,
  abandonedTeams,
  gms,
  isVacant,
  notePlayed,
  type Person,
  seatNumbered,
  takeSeat,
  takesPart,
} from "../../records/seats.ts";
import type { Seat } from "../../records/table.ts";
import type { IntentOf } from "../../rules/state/intents.ts";
import { findTeam, membersOf } from "../../rules/state/lookup.ts";
import { isInPlay } from "../../rules/state/pieces.ts";
import { namesOf } from "../../rules/text/names.ts";
import { listed, referToGm, refuse } from "../../rules/text/refusal.ts";
import { applyIntents, markStep, play, type Update, type Visit } from "../core/update.ts";
import { admitsGm } from "../core/without-gm.ts";
import { endGame } from "./lifecycle.ts";

export const MOST_GMS = 10;

/** A change of seats is a step of its own, so that undo takes back that and not the move before it. */
function tell(update: Update, { seat }: Seat, change: "gm" | "co-gm" | "left" | "claimed"): void {
  markStep(update);
  update.events.push({ kind: "seat", seat, change, until: null });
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
  if (!admitsGm(table)) referToGm("No GM can be named here.", "");
  if (seat.role !== "gm" && !manager && gms(table).length > 0) {
    refuse("Only the GM can appoint another. If they are absent, someone with Manage Channels can replace them.");
  }
  const heir = takeSeat(table, person);
  if (heir.role === "gm" && (alongside || gms(table).length === 1))
    refuse(`${heir.name ?? "That person"} is GM already. Name someone else.`);
  if (alongside && gms(table).length >= MOST_GMS)
    refuse(`A game has at most ${MOST_GMS} GMs. One of them can /game leave, to make room.`);
  const replaced = alongside ? [] : gms(table).filter((old) => old !== heir);
  for (const old of replaced) old.role = "player";
  heir.role = "gm";
  tell(visit, heir, alongside ? "co-gm" : "gm");
  if (replaced.length > 1)
    visit.events.push({ kind: "noted", topic: "table", text: `The other ${replaced.length} GMs step down.` });
}

export function leaveGame(visit: Visit): void {
  const { table, seat } = visit;
  if (!takesPart(table, seat)) refuse("You are not playing in this game, so there is nothing to leave.");
  if (table.ledger.challenge)
    refuse(
      table.game.scene
        ? "Nobody can take your place in a challenge. /scene concede gives it up, and /away stops your clock for a while."
        : "The battle is over, so nothing waits for you. /game end closes it for good.",
    );
  if (seat.role === "gm" && gms(table).length === 1)
    refuse("You are the only GM. Hand over with /game gm, or /game end the game.");
  if (table.game.selfRun && !table.seats.some((other) => other !== seat && takesPart(table, other))) {
    endGame(visit);
    return;
  }
  tell(visit, seat, "left");
  const teams = namesOf(table.game.teams.filter(({ owner }) => owner === seat.seat));
  if (teams.length > 0) {
    play(visit, { kind: "retire" });
    visit.events.push({ kind: "noted", topic: "roster", text: `/game claim takes up ${listed(teams, "or")}.` });
  }
  seat.role = "left";
  seat.awayUntil = null;
}

/** An opponent will wait no longer for someone to claim the team that was left in the battle, so it concedes. */
export function takeWin(visit: Visit): void {
  const { table, seat } = visit;
  if (abandonedTeams(table).length === 0)
    refuse("No team waits to be claimed in this scene. /turn shows how things stand.");
  const beaten = abandonedFoes(table, seat);
  if (beaten.length === 0)
    referToGm(
      "Only an opponent can take the win.",
      "/game claim takes the team up, and the GM can /scene end the battle.",
    );
  notePlayed(table, table.game, seat.seat);
  for (const { owner, name } of beaten)
    if (table.game.scene) applyIntents(visit, { owner, gm: false }, [{ kind: "concede", team: name }]);
}

/** Takes up a team whose seat is empty: one that came with an imported game, or whose player has gone. */
export function claimTeam(visit: Visit, typed: string): void {
  const { table, seat } = visit;
  if (table.ledger.challenge) refuse("A challenge is between its two players. /team challenge makes one of your own.");
  const team = findTeam(table.game, { owner: seat.seat, gm: false }, typed);
  if (typeof team.owner === "string" || !isVacant(seatNumbered(table, team.owner))) {
    refuse(`${team.name} has a player. They or the GM can hand it over with /team edit.`);
  }
  if (seat.role === "left") seat.role = "player";
  applyIntents(visit, { owner: team.owner, gm: false }, [{ kind: "edit-team", team: team.name, owner: seat.seat }]);
  tell(visit, seat, "claimed");
  const { game } = table;
  if (game.scene && !membersOf(game, team).some((model) => isInPlay(game, model)))
    visit.events.push({ kind: "may-join", name: team.name });
}

/** Edits a team and hands it to a person. The rules know only seats, so the table says who that is. */
export function handTeamTo(visit: Visit, person: Person, edit: IntentOf<"edit-team">): void {
  play(visit, { ...edit, owner: welcome(visit, person) });
  tell(visit, takeSeat(visit.table, person), "claimed");
}

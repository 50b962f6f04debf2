import type { TableEvent, Undone } from "../../records/journal.ts";
import { gms, isVacant, seatNumbered, seatsFor, takesPart } from "../../records/seats.ts";
import type { Seat, Table } from "../../records/table.ts";
import { publicNumber } from "../../records/table.ts";
import type { Owner } from "../../rules/dice/dice.ts";
import { changesUndone, plansAfter } from "../../rules/plans/changes.ts";
import { stoppedFor } from "../../rules/plans/plans.ts";
import type { Game } from "../../rules/state/game.ts";
import { ownerOf } from "../../rules/state/lookup.ts";
import { isBystander, pieceOf, sideOf } from "../../rules/state/pieces.ts";
import { listed, refuse } from "../../rules/text/refusal.ts";
import { entryNumbered, markUndone } from "../../store/journal.ts";
import { hasLeague } from "../../store/leagues.ts";
import { dropSnapshots, lastSnapshot, type Snapshot, UNDO_REACH } from "../../store/snapshots.ts";
import { takeNotesBack } from "../core/given-notes.ts";
import { freePlace } from "../core/snapshot.ts";
import { ENDED } from "../core/tables.ts";
import { requirePlayer, type Update, type Visit, welcomeBack } from "../core/update.ts";
import { isAbsent } from "../core/waits.ts";
import { admitsGm, closedWords } from "../core/without-gm.ts";
import { commitSecret } from "./lifecycle.ts";
import { keepSecrets, undoSecretStep } from "./secrets.ts";

type UndoEvent = Extract<TableEvent, { kind: "undo" }>;

/** These come with a step, and do not say what it was. */
const ASIDES = new Set<TableEvent["kind"]>(["on-behalf", "seat", "status"]);

/** The people on other sides than this seat's, if it plays one. */
function opponents(table: Table, game: Game, seat: Seat): Owner[] {
  const models = game.models.filter((model) => pieceOf(game, model) && !isBystander(game, model));
  const sides = models.filter((model) => ownerOf(game, model) === seat.seat).map((model) => sideOf(game, model));
  if (sides.length === 0) return [];
  const owners = models.filter((model) => !sides.includes(sideOf(game, model))).map((model) => ownerOf(game, model));
  return [...new Set(owners)].filter((owner) => owner !== seat.seat && !isVacant(seatNumbered(table, owner)));
}

/** Whose consent an undo needs: nobody's for one's own last step without dice, else the GM's, or a playing GM's opponents'. */
function consentNeeded({ table, seat, now }: Visit, snapshot: Snapshot): Owner[] {
  // People who sit round one table can simply ask each other.
  if (table.game.tabletop) return [];
  const free = snapshot.seat === seat.seat && !snapshot.rolled;
  // A result is the opponent's too, even if it came of a concession.
  const decided = table.ledger.challenge?.decided || (snapshot.game.scene && !table.game.scene);
  // So is a scene that the party has seen.
  const seen = table.game.selfRun && snapshot.game.bookmark?.scene !== table.game.bookmark?.scene;
  if (free && !decided && !seen) return [];
  if (!admitsGm(table))
    return table.seats
      .filter((other) => other !== seat && takesPart(table, other) && !isAbsent(table, other.seat, now))
      .map((other) => other.seat);
  const game = table.game.scene ? table.game : snapshot.game;
  if (seat.role === "gm") return opponents(table, game, seat);
  if (gms(table).some((gm) => opponents(table, game, gm).length === 0)) return ["gm"];
  const rivals = opponents(table, game, seat);
  // Asked by someone outside the scene, a playing GM could otherwise take back their own dice.
  return rivals.length > 0
    ? rivals
    : [...new Set(gms(table).flatMap((gm) => [gm.seat, ...opponents(table, game, gm)]))];
}

/** The end of the game or a change of seats, if the step was one. */
function tableChange(events: readonly TableEvent[]): string | undefined {
  const changes = events.flatMap((event) => (event.kind === "seat" || event.kind === "status" ? event.change : []));
  return changes.find((change) => ["ended", "gm", "co-gm", "left", "claimed"].includes(change));
}

function stepOf(events: readonly TableEvent[], deed: TableEvent | undefined): Undone["step"] {
  const change = tableChange(events);
  if (change) return { kind: change, name: null };
  if (deed?.kind === "automatic") return { kind: deed.why, name: null };
  if (!deed || deed.kind === "narrated") return null;
  if (deed.kind === "learned") return { kind: deed.kind, name: deed.title };
  if (deed.kind === "turn-ended" || deed.kind === "got-away")
    return { kind: deed.kind, name: listed(deed.names, "and", 4) };
  return { kind: deed.kind, name: "name" in deed ? deed.name : "text" in deed ? deed.text : null };
}

/** A step is known by its first event; but one that closes and attacks, by the attack. */
function gist(events: readonly TableEvent[]): TableEvent | undefined {
  const first = events.find(({ kind }) => !ASIDES.has(kind));
  if (first?.kind !== "moved") return first;
  const automatic = events.findIndex(({ kind }) => kind === "automatic");
  return (
    events
      .slice(0, automatic < 0 ? undefined : automatic)
      .find((event) => (event.kind === "attack" || event.kind === "shot") && event.name === first.name) ?? first
  );
}

/** All that would go with a step, which may be rounds of play by plans, and the end of the scene. */
function undoneBy(events: readonly TableEvent[], { rolled }: Snapshot): Undone {
  const deed = gist(events);
  const rest = events.slice(deed ? events.indexOf(deed) + 1 : 0);
  const count = (...kinds: TableEvent["kind"][]): number => rest.filter(({ kind }) => kinds.includes(kind)).length;
  const ending = rest.find((event) => event.kind === "scene-ended");
  const also = {
    rounds: count("round"),
    moves: count("moved"),
    attacks: count("attack", "shot"),
    out: [...new Set(rest.flatMap((event) => (event.kind === "vitality" && event.vitality === 0 ? event.name : [])))],
    ending: ending ? { winner: ending.winner } : null,
  };
  const playedOn = deed?.kind !== "automatic" && count("automatic") > 0;
  return { step: stepOf(events, deed), rolled, playedOn, also };
}

async function tell(
  { db, table, events }: Update,
  change: UndoEvent["change"],
  seat: number | null,
  snapshot: Snapshot,
): Promise<Undone> {
  const entry = await entryNumbered(db, table.id, snapshot.lastEntry);
  const undone = undoneBy(entry && !entry.audience ? entry.events : [], snapshot);
  events.push({ kind: "undo", change, seat, ...undone });
  return undone;
}

/** Plans that the step ended come back. Those that played in it stop, or they would only play the same again. */
function restorePlans({ ledger, game: undone }: Table, { game, plans, entry }: Snapshot): void {
  const back = plansAfter(undone, game, changesUndone(ledger.plans, plans));
  // A plan for one turn was only a way to make the step.
  const lasting = back.filter(({ only }) => only === null);
  ledger.plans = lasting.map((plan) =>
    (plan.playedIn ?? 0) >= entry ? { ...stoppedFor(game, plan, "undo"), playedIn: null } : plan,
  );
}

/** Someone who has since been erased gets no role back. */
function reseat(table: Table, { seating }: Snapshot): void {
  table.ledger.played = seating.played;
  for (const seat of table.seats.filter(({ userId }) => userId !== null)) {
    seat.role = seating.roles.find((was) => was.seat === seat.seat)?.role ?? seat.role;
  }
}

/** Goes back to the snapshot. Ids and the dice counter do not, so old buttons stay dead and no roll comes again. */
async function restore(update: Update, snapshot: Snapshot, seat: number): Promise<void> {
  const { table, writes } = update;
  const { game } = snapshot;
  game.nextId = table.game.nextId;
  for (const question of game.questions) question.id = game.nextId++;
  restorePlans(table, snapshot);
  table.game = game;
  table.ledger.undo = null;
  freePlace(table, snapshot);
  keepSecrets(update, snapshot);
  reseat(table, snapshot);
  update.promptAfresh = true;
  await tell(update, "done", seat, snapshot);
  writes.push(
    (db) => markUndone(db, table.id, snapshot.entry, snapshot.lastEntry),
    (db) => takeNotesBack(db, table.id, snapshot),
    (db) => dropSnapshots(db, table.id, snapshot.entry),
  );
}

function otherwise(table: Table): string {
  return admitsGm(table) ? "The GM can mend things with /gm set." : "Play on from here: /turn shows how things stand.";
}

async function lastStep({ db, table }: Update): Promise<Snapshot> {
  return (
    (await lastSnapshot(
      db,
      table.id,
      table.ledger.secretSteps.map(({ entry }) => entry),
    )) ?? refuse(`There is no step to undo: it reaches back ${UNDO_REACH} at most. ${otherwise(table)}`)
  );
}

/** The ending is the last step of a game that has ended. It revealed the dice secret, so play goes on under a new one. */
async function undoEnding(visit: Visit): Promise<void> {
  const { db, table, seat } = visit;
  const closed = closedWords(table);
  if (closed) refuse(closed);
  const snapshot = await lastSnapshot(db, table.id);
  if (!snapshot || snapshot.seating.status === "ended") refuse(ENDED);
  if (seat.role !== "gm") refuse(`${ENDED} Only its GM can undo the ending.`);
  table.status = snapshot.seating.status;
  await restore(visit, snapshot, seat.seat);
  commitSecret(visit);
}

/** A league that has made way for the next can no longer move its title. */
async function requireResultOpen({ db, table }: Visit): Promise<void> {
  const { league, decided } = table.ledger.challenge ?? {};
  if (league && decided && !(await hasLeague(db, league)))
    refuse("That league has made way for another, so its results are final. Rematch is a fresh battle.");
}

export async function undo(visit: Visit): Promise<void> {
  const { table, seat } = visit;
  if (table.status === "ended") return undoEnding(visit);
  await requireResultOpen(visit);
  if (seat.role === "gm" && !table.ledger.undo && (await undoSecretStep(visit))) return;
  const snapshot = await lastStep(visit);
  if (snapshot.seat !== seat.seat) requirePlayer(visit, "undo a step");
  const needs = consentNeeded(visit, snapshot);
  const asked = table.ledger.undo;
  welcomeBack(visit, seat);
  if (needs.length === 0) await restore(visit, snapshot, seat.seat);
  else if (asked?.by === seat.seat)
    refuse("You have asked already, and the undo waits for consent. /turn shows the buttons.");
  else if (asked && owedBy(table, seat).length > 0) await answerUndo(visit, asked.id, true);
  else {
    const absent = needs.find((owner) => isAbsent(table, owner, visit.now));
    if (absent) {
      const who = absent === "gm" ? "the GM" : "an opponent";
      refuse(`That undo needs the consent of ${who}, who is away. ${otherwise(table)}`);
    }
    const undone = await tell(visit, "asked", seat.seat, snapshot);
    table.ledger.undo = { id: publicNumber(table.ledger) + 1, by: seat.seat, needs, undone };
  }
}

function owedBy(table: Table, seat: Seat): Owner[] {
  return table.ledger.undo?.needs.filter((owner) => seatsFor(table, owner).includes(seat)) ?? [];
}

export async function refuseUndo(update: Update, seat: number | null): Promise<void> {
  update.table.ledger.undo = null;
  await tell(update, "refused", seat, await lastStep(update));
}

export async function answerUndo(visit: Visit, id: number, agrees: boolean): Promise<void> {
  const { table, seat } = visit;
  const asked = table.ledger.undo;
  if (asked?.id !== id) refuse("That undo has been settled, or play has moved on. /game undo asks afresh.");
  const given = owedBy(table, seat);
  if (given.length === 0 && (agrees || asked.by !== seat.seat)) refuse("That consent is somebody else's to give.");
  if (agrees) await requireResultOpen(visit);
  asked.needs = asked.needs.filter((owner) => !given.includes(owner));
  welcomeBack(visit, seat);
  if (!agrees) await refuseUndo(visit, seat.seat);
  else if (asked.needs.length > 0) await tell(visit, "agreed", seat.seat, await lastStep(visit));
  else await restore(visit, await lastStep(visit), asked.by);
}

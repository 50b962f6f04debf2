import type { Picture } from "../../records/pictures.ts";
import { takesPart } from "../../records/seats.ts";
import type { Table } from "../../records/table.ts";
import { sceneAfter, sceneReached } from "../../rules/adventures/branches.ts";
import type { Adventure } from "../../rules/adventures/format.ts";
import { staging } from "../../rules/adventures/staging.ts";
import { openField } from "../../rules/battlefield/field.ts";
import { newGame } from "../../rules/referee/registry.ts";
import type { Game } from "../../rules/state/game.ts";
import { partyTeams } from "../../rules/state/party.ts";
import { refuse } from "../../rules/text/refusal.ts";
import { makeCurrent, tableInChannel } from "../../store/games.ts";
import { dequeue } from "../../store/outbox.ts";
import { savePicture } from "../../store/pictures.ts";
import type { Db } from "../../store/schema.ts";
import { closeGame } from "../core/closing.ts";
import { finish, type Outcome } from "../core/finish.ts";
import type { Caller, Tables } from "../core/tables.ts";
import type { Run, Visit } from "../core/update.ts";
import { direct, requirePlayer, requirePlaying, welcomeBack } from "../core/update.ts";
import { blankTable, commitSecret, requireNoGame } from "../play/lifecycle.ts";
import { openScene } from "../play/open-scene.ts";
import { adventuresAt, keepWith, requireStillAt, takeChoice } from "./adventures.ts";
import { joinParty, recordExploits, takeParty } from "./party.ts";

/* An adventure that runs itself, in a game of its own with no GM. */

/** How long a party waits for one of its players, before their plan plays for them. */
const SILENCE_HOURS = 48;

export function selfRunGame({ rules, name }: Adventure): Game {
  // Any field will do, since each scene lays its own. With none, they would all be played without their maps.
  const game = newGame(rules, openField(8, 8));
  return { ...game, selfRun: name, settings: { ...game.settings, deadline: SILENCE_HOURS } };
}

/** Nothing is lost if it makes way: the caller's own lesson, their spar between battles, or an adventure that nobody else is in or waits for. */
function isIdle(table: Table, userId: string): boolean {
  const { game, ledger, status, seats } = table;
  const players = seats.filter((seat) => takesPart(table, seat));
  if (status === "ended") return false;
  if (game.selfRun)
    return (
      players.length === 0 ||
      ((!game.bookmark || Boolean(ledger.lesson)) && players.every((seat) => seat.userId === userId))
    );
  return Boolean(ledger.spar) && !game.scene && players.some((seat) => seat.userId === userId && seat.role === "gm");
}

/** Closes the game here without a word, if it is idle. The game that takes its place is news enough. */
async function makeWay(tables: Tables, caller: Caller): Promise<void> {
  const here = await tables.find({ ...caller, parentId: null });
  if (!here || !isIdle(here, caller.user.id)) return;
  await tables.attend(here.id, async (update) => {
    if (!isIdle(update.table, caller.user.id)) return;
    closeGame(update);
    const posted = await finish(update, null);
    if (posted) update.writes.push((db) => dequeue(db, posted.key));
  });
}

/** Posts its first card, on which the party gathers. One that comes with a party opens its first scene instead. */
export async function beginAdventure(
  tables: Tables,
  caller: Caller,
  { id: lesson, ...adventure }: Adventure & { id?: string },
  pictures: readonly Picture[] = [],
): Promise<Outcome> {
  await makeWay(tables, caller);
  const open = async (db: Db): Promise<Table> => {
    requireNoGame(await tableInChannel(db, caller.channelId));
    return { ...blankTable(caller, selfRunGame(adventure)), name: adventure.name, status: "playing" };
  };
  return tables.visitAt(caller, open, async (visit) => {
    const { table, events, writes, seat, now } = visit;
    const text = adventure.about ?? (!adventure.party && adventure.scenes[0]?.opening.join("\n\n"));
    if (lesson) table.ledger.lesson = lesson;
    else events.push({ kind: "game-started", rules: adventure.rules, name: table.name, gm: null, how: "new" });
    if (text) events.push({ kind: "narrated", text, scripted: true });
    commitSecret(visit);
    visit.promptAfresh = true;
    writes.push((db) => makeCurrent(db, table));
    // Even one that ships with the bot is kept, so that no upgrade changes it under its players.
    keepWith(visit, adventure);
    for (const picture of pictures)
      writes.push((db) => savePicture(db, table.id, { ...picture, author: seat.seat, at: now }));
    if (!adventure.party) return;
    takeParty(visit, seat.seat, adventure);
    await openNext(visit, adventure);
  });
}

export async function adventurePlayed(tables: Pick<Tables, "db">, table: Table): Promise<Adventure> {
  const adventures = await adventuresAt(tables, table);
  return (
    adventures.find(({ name }) => name === table.game.selfRun) ??
    refuse("No adventure runs itself here. /spar adventure: begins one.")
  );
}

/** Opens the first scene, or the one that follows. Where none does, the adventure has ended as its last scene did. */
export async function openNext(run: Run, adventure: Adventure, choice?: string): Promise<void> {
  const { game } = run.table;
  const reached = sceneReached(game, adventure);
  const scene = reached ? sceneAfter(adventure, reached, { ...game.bookmark, choice }) : adventure.scenes[0];
  if (scene) await openScene(run, staging(game, adventure, scene));
  else direct(run, { kind: "finish-adventure", ending: reached?.name ?? adventure.name, good: !game.bookmark?.lost });
}

/** Any one player speaks for the party. The others can ask for an undo. */
function speakForParty(visit: Visit): void {
  requirePlayer(visit, "do that");
  requirePlaying(visit.table);
  welcomeBack(visit, visit.seat);
  visit.acted = true;
}

/** Goes on from the scene of that number, or with 0 from the first card. Whoever begins with no hero is given one. */
export async function goOn(tables: Tables, visit: Visit, after: number, label: string): Promise<void> {
  const { table, events, seat } = visit;
  requireStillAt(table.game, after);
  if (after === 0 && partyTeams(table.game).length === 0 && !takesPart(table, seat)) joinParty(visit);
  speakForParty(visit);
  const choice = takeChoice(visit, label);
  await openNext(visit, await adventurePlayed(visit, table), choice);
  if (!events.some(({ kind }) => kind === "adventure-ended")) return;
  await recordExploits(tables, visit);
  closeGame(visit);
}

/** Leaves a scene without turns. That loses it, if there was anything in it to win. */
export function leaveOff(run: Run): void {
  const { scene, bookmark } = run.table.game;
  if (!scene?.free) refuse("The party can move on only from a scene without turns. /turn shows how things stand.");
  const leisurely = bookmark?.leisurely;
  run.events.push({
    kind: "noted",
    topic: "gm",
    text: leisurely ? "The party moves on." : "The party gives the scene up.",
  });
  direct(run, { kind: "finish-scene", won: leisurely ? null : false });
}

/** The same by a button, in the scene that was the game's `scenes`th. */
export function moveOn(visit: Visit, scenes: number): void {
  if (scenes !== visit.table.ledger.scenes) refuse("That scene is over. /turn shows how things stand.");
  speakForParty(visit);
  leaveOff(visit);
}

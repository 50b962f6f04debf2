import { actorOf, seatNumbered } from "../../records/seats.ts";
import type { Seat, Table } from "../../records/table.ts";
import type { Adventure } from "../../rules/adventures/format.ts";
import { PARTNERS } from "../../rules/adventures/spar-setup.ts";
import { partyCues } from "../../rules/adventures/staging.ts";
import { saveRoster } from "../../rules/collections/changes.ts";
import { HEROES } from "../../rules/play/roster/sides.ts";
import { rulesOf } from "../../rules/referee/registry.ts";
import { careerOf, NO_RESULTS, outcomeOf, summed } from "../../rules/roster-files/career.ts";
import type { GameEvent } from "../../rules/state/events.ts";
import type { Game, Model } from "../../rules/state/game.ts";
import type { Intent } from "../../rules/state/intents.ts";
import { itemsOf } from "../../rules/state/items.ts";
import { groupName, idsOf, membersOf, ownerOf, teamOf } from "../../rules/state/lookup.ts";
import { heroesOf, PARTY_LIMITS, partyTeams } from "../../rules/state/party.ts";
import { inPlay, isInPlay, pieceOf, sceneOf, sideOf } from "../../rules/state/pieces.ts";
import type { SavedTeam } from "../../rules/state/saved-team.ts";
import { foldedNames, named, namesOf, unusedName } from "../../rules/text/names.ts";
import { listed, refuse } from "../../rules/text/refusal.ts";
import { historyOf, pastScenes } from "../club/careers.ts";
import { reviseCollection } from "../club/collections.ts";
import { creditSaved } from "../core/results.ts";
import type { Caller, Tables } from "../core/tables.ts";
import type { Run, Visit } from "../core/update.ts";
import { direct, ONE_LEARNER, requirePlaying } from "../core/update.ts";

/* Who is in the party of an adventure with no GM, or on the players' side of a spar. */

const MOST_PICKS = 40;

/** Makes changes of which the channel is told nothing. */
function quietly(run: Run, ...intents: Intent[]): void {
  const said = run.events.length;
  direct(run, ...intents);
  run.events.length = said;
}

function ownOf(game: Game, { seat }: Seat): Model[] {
  return game.models.filter((model) => ownerOf(game, model) === seat);
}

export function takeHero(run: Run, owner: number, hero: string, side: string = HEROES): void {
  const team = unusedName(foldedNames(run.table.game.teams), `Team ${hero}`);
  quietly(
    run,
    { kind: "create-team", name: team, owner },
    { kind: "sample", sample: hero, team },
    { kind: "enrol", owner, side },
  );
}

export function takeParty(run: Run, owner: number, adventure: Adventure): void {
  quietly(run, ...partyCues(adventure, owner).map(({ intent }) => intent));
}

function requireRoom(game: Game, { seat }: Seat, heroes: number): void {
  const others = heroesOf(game).filter((hero) => ownerOf(game, hero) !== seat);
  if (new Set(others.map((hero) => ownerOf(game, hero))).size >= PARTY_LIMITS.players)
    refuse(
      `A party has at most ${PARTY_LIMITS.players} players. /spar begins your own, in a thread or a direct message.`,
    );
  const room = PARTY_LIMITS.heroes - others.length;
  if (heroes > room)
    refuse(`A party has at most ${PARTY_LIMITS.heroes} heroes, and this one has room for ${room} more.`);
}

/** Brings a player's heroes into the scene, or tells of them if there is none. */
function arrive(visit: Visit): void {
  const { table, seat, events } = visit;
  const { game } = table;
  const own = ownOf(game, seat);
  const outside = own.filter((model) => model.vitality > 0 && !isInPlay(game, model));
  const text = `${listed(namesOf(own))} ${own.length > 1 ? "join" : "joins"} the party.`;
  seat.role = "player";
  if (game.scene && outside.length > 0) direct(visit, { kind: "join", who: namesOf(outside).join(", ") });
  // The first card lists the party as it gathers.
  else if (game.bookmark) events.push({ kind: "noted", topic: "roster", text });
}

/** On the first card, each pick takes the place of its player's last. */
export function pickHero(visit: Visit, hero: string): void {
  const { table, seat } = visit;
  direct(visit, { kind: "unpick", owner: seat.seat });
  requireRoom(table.game, seat, 1);
  if (named(table.game.models, hero)) refuse(`Another player has ${hero}. Pick somebody else.`);
  takeHero(visit, seat.seat, hero);
  arrive(visit);
}

/** The same with a team from its player's collection, to which the result will go back. */
export function bringTeam(visit: Visit, { id, roster }: SavedTeam): void {
  const { table, seat } = visit;
  const owner = seat.seat;
  if (roster.members.length === 0) refuse(`${roster.name} has no members. /character create adds one.`);
  direct(visit, { kind: "unpick", owner });
  requireRoom(table.game, seat, roster.members.length);
  const name = unusedName(foldedNames(table.game.teams), roster.name);
  quietly(
    visit,
    { kind: "create-team", name, owner },
    { kind: "import-team", roster, team: name, rename: "auto", cast: false },
    { kind: "enrol", owner, side: HEROES },
  );
  const over = table.game.questions.find((question) => question.kind === "budget");
  if (over)
    refuse(
      `${roster.name} costs ${over.spent} points, and may spend ${over.budget}. Bring another team, or a ready hero.`,
    );
  const origin = { game: null, team: id, members: namesOf(roster.members) };
  const team = named(table.game.teams, name)?.id ?? 0;
  // An undo can bring an earlier pick back.
  table.ledger.brought = [...(table.ledger.brought ?? []), { team, seat: owner, name: roster.name, origin }].slice(
    -MOST_PICKS,
  );
  arrive(visit);
}

/** The bot answers one more on the players' side of a spar with another of its first. Gives back that side. */
function evenUp(visit: Visit): string {
  const { table } = visit;
  const { game } = table;
  const host = inPlay(game).find((model) => typeof ownerOf(game, model) === "number");
  const foe = game.models.find((model) => pieceOf(game, model) && teamOf(game, model).name === PARTNERS);
  const sample = foe && named(rulesOf(game).sheets.samples, groupName(foe) ?? foe.name);
  if (!host || !sample)
    refuse("There is no spar to join here. /spar begins your own, in a thread or a direct message.");
  quietly(visit, { kind: "sample", sample: sample.name, team: PARTNERS });
  direct(visit, { kind: "join", who: table.game.models.at(-1)?.name });
  return sceneOf(game).sides[sideOf(game, host)] ?? HEROES;
}

/** Makes somebody an ally, with a ready hero unless they have their own here. */
export function joinParty(visit: Visit): void {
  const { table, seat } = visit;
  const { game } = table;
  const own = ownOf(game, seat);
  if (table.ledger.lesson && own.length === 0) refuse(ONE_LEARNER);
  // In an adventure, a hero who has stepped out of the scene can come back. A spar that was conceded stays so.
  const isIn = (model: Model): unknown =>
    game.selfRun
      ? heroesOf(game).includes(model) && (!game.scene || model.vitality === 0 || isInPlay(game, model))
      : pieceOf(game, model);
  if (own.length > 0 && (game.selfRun ? own.every(isIn) : own.some(isIn)))
    refuse("You are playing already, and /turn shows what can be done. Join is for a friend who wants to play too.");
  requirePlaying(table);
  requireRoom(game, seat, Math.max(1, own.length));
  const side = game.selfRun ? HEROES : evenUp(visit);
  const heroes = namesOf(rulesOf(game).heroes);
  const free = heroes.find((name) => !named(game.models, name)) ?? heroes[0] ?? "";
  if (own.length === 0) takeHero(visit, seat.seat, free, side);
  else quietly(visit, { kind: "enrol", owner: seat.seat, side });
  if (own.length > 0 && !game.selfRun) quietly(visit, { kind: "rest", who: idsOf(own) });
  arrive(visit);
}

/** Adds an adventure that has just ended to the saved teams that were brought to it: its scenes, its ending, and what they found. */
export async function recordExploits(tables: Tables, { table, writes }: Visit): Promise<void> {
  const { game, ledger } = table;
  const scenes = await pastScenes(tables, table);
  for (const { team: id, seat, name, origin } of ledger.brought ?? []) {
    const team = partyTeams(game).find((each) => each.id === id && each.owner === seat);
    const userId = team && seatNumbered(table, team.owner)?.userId;
    if (!team || !userId) continue;
    let results = NO_RESULTS;
    for (const { winner, records } of scenes) {
      const side = records.find((record) => record.team === id)?.side;
      if (side !== undefined) results = summed({ ...NO_RESULTS, [outcomeOf(winner, side)]: 1 }, results);
    }
    const heroes = membersOf(game, team).map((model, index) => ({
      model,
      member: origin.members[index] ?? model.name,
    }));
    const members = heroes.flatMap(({ model, member }) =>
      scenes.flatMap(({ records }) =>
        records.flatMap((record) => (record.model === model.id ? { member, career: careerOf(record) } : [])),
      ),
    );
    const spoils = {
      exploit: team.exploits?.at(-1),
      items: heroes.map(({ model, member }) => ({ member, items: itemsOf(model) })),
    };
    writes.push((db) => creditSaved(db, userId, { name, origin }, { results, members }, 1, spoils));
  }
}

/** Saves a hero who came from no collection, beside any saved team of the same name and never over it. */
export async function keepHero(tables: Tables, caller: Caller, table: Table): Promise<GameEvent[]> {
  const { owner } = actorOf(table, caller.user.id);
  const team = table.game.teams.find((each) => each.owner === owner) ?? refuse("You had no hero in that adventure.");
  if (table.ledger.brought?.some((each) => each.team === team.id && each.seat === owner))
    refuse(`${team.name} came from your collection, which has the result already. /team history shows it.`);
  const { roster } = await historyOf(tables, table, team);
  return reviseCollection(tables, caller, (teams) => {
    const isSame = (saved: SavedTeam): boolean =>
      JSON.stringify([saved.roster.exploits, saved.roster.results]) ===
      JSON.stringify([roster.exploits, roster.results]);
    const others = teams.flatMap((saved) => (isSame(saved) ? [] : saved.roster));
    return saveRoster(teams, table.game.rules, { ...roster, name: unusedName(foldedNames(others), team.name) }, false);
  });
}

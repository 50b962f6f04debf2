import { type DeadEnd, deadEnds } from "../../rules/adventures/dead-ends.ts";
import type { Adventure } from "../../rules/adventures/format.ts";
import { rulesOf } from "../../rules/referee/registry.ts";
import { seenBy } from "../../rules/referee/seen.ts";
import { ownerOf } from "../../rules/state/lookup.ts";
import { openChoices, PARTY_LIMITS } from "../../rules/state/party.ts";
import { ANYONE } from "../../rules/state/secrets.ts";
import { notionsIn, pickNotion } from "../../rules/tactics/explorer.ts";
import { namesOf } from "../../rules/text/names.ts";
import { attempt, Refusal } from "../../rules/text/refusal.ts";
import { awaited } from "../../rules/waits/awaited.ts";
import { playFor, playOn } from "../core/autoplay.ts";
import { seededChance } from "../core/chance.ts";
import { applyIntents, beginRun, type Run } from "../core/update.ts";
import { blankTable } from "../play/lifecycle.ts";
import { takeHero, takeParty } from "./party.ts";
import { leaveOff, openNext, selfRunGame } from "./self-run.ts";

/* The bot plays an adventure as a party would with no GM, through the same referee, plans and policy. */

/** What came of one scene, or of the whole, over the runs of one size of party. */
export interface Tally {
  played: number;
  won: number;
  /** These two are totals. Wounds are for one hero. */
  rounds: number;
  wounds: number;
}

interface SceneReport {
  name: string;
  /** For one player, for two, and so on. A scene that is only story is never won. */
  tallies: Tally[];
  /** The runs that could go no further in it. */
  stuck: number;
  /** The indexes of its events that ever fired. */
  fired: number[];
}

export interface Playtest {
  /** By the size of the party. A run is won if it comes to a good ending. */
  runs: Tally[];
  scenes: SceneReport[];
  deadEnds: DeadEnd[];
}

export interface PlaytestRequest {
  adventure: Adventure;
  seed: string;
  /** For each size of party, if there is time. */
  runs: number;
  milliseconds: number;
}

/** Far more than a party takes. Past them, it is going round in circles. */
const MOST_STEPS = 1500;
const MOST_SCENES = 60;

function oneOf<T>({ chance }: Run, choices: readonly T[]): T | undefined {
  return choices.length > 0 ? choices[(chance.loose.roll(1, choices.length).faces[0] ?? 1) - 1] : undefined;
}

export function gather(adventure: Adventure, players: number, seed: string): Run {
  const chance = seededChance(seed);
  const table = blankTable({ channelId: "", guildId: null }, selfRunGame(adventure));
  const run = beginRun({ ...table, status: "playing", secret: chance.newSecret() }, 0, chance);
  let heroes = namesOf(rulesOf(table.game).heroes);
  if (adventure.party) takeParty(run, 1, adventure);
  for (let seat = adventure.party ? 2 : 1; seat <= players; seat++) {
    const hero = oneOf(run, heroes) ?? "";
    heroes = heroes.filter((other) => other !== hero);
    takeHero(run, seat, hero);
  }
  return run;
}

/** Tries something that is not among the `spent`, and says whether there was anything. What bears fruit makes those worth another try. */
function explore(run: Run, spent: Map<string, number>): boolean {
  const { game } = run.table;
  const keyOf = ({ hero, intent }: { hero: { id: number }; intent: unknown }): string =>
    JSON.stringify([hero.id, intent]);
  // A walk may be cut short by what it comes upon, so it gets a few tries.
  const notions = notionsIn(rulesOf(game), seenBy(game, ANYONE)).filter((each) => (spent.get(keyOf(each)) ?? 0) < 2);
  const notion = pickNotion(notions, run.chance.loose);
  if (!notion) return false;
  spent.set(keyOf(notion), (spent.get(keyOf(notion)) ?? 0) + 1);
  const said = run.events.length;
  attempt(() => applyIntents(run, { owner: ownerOf(game, notion.hero), gm: false }, [notion.intent]));
  const isNews = ({ kind }: { kind: string }): boolean => ["learned", "narrated", "noticed", "turns"].includes(kind);
  if (run.events.slice(said).some(isNews)) spent.clear();
  return true;
}

/** Plays the scene under way to its end, and says whether it had one. */
async function playScene(run: Run): Promise<boolean> {
  const { table } = run;
  const spent = new Map<string, number>();
  for (let steps = 0; steps < MOST_STEPS && table.status === "playing"; steps++) {
    await playOn(run);
    const { game } = table;
    const [wait] = awaited(game);
    if (wait) await playFor(run, wait, "plan");
    else if (!game.scene) return true;
    else if (!game.scene.free) return false;
    else if (explore(run, spent)) continue;
    else if (game.bookmark?.leisurely) leaveOff(run);
    else return false;
  }
  return false;
}

function add(tally: Tally | undefined, { played, won, rounds, wounds }: Tally): void {
  if (!tally) return;
  tally.played += played;
  tally.won += won;
  tally.rounds += rounds;
  tally.wounds += wounds;
}

async function playThrough(report: Playtest, adventure: Adventure, players: number, seed: string): Promise<void> {
  const run = gather(adventure, players, seed);
  const { table, events, forGm } = run;
  const whole = { played: 1, won: 0, rounds: 0, wounds: 0 };
  for (let scenes = 1; ; scenes++) {
    events.length = forGm.length = 0;
    const over = await openNext(run, adventure, oneOf(run, openChoices(table.game))?.label)
      .then(() => playScene(run))
      .catch((error: unknown) => (error instanceof Refusal ? false : Promise.reject(error)));
    const { bookmark } = table.game;
    const scene = report.scenes[(bookmark?.scene ?? 1) - 1];
    const ending = events.find((event) => event.kind === "adventure-ended");
    const result = events.find((event) => event.kind === "scene-ended");
    const own = result?.records.filter(
      ({ team }) => typeof table.game.teams.find(({ id }) => id === team)?.owner === "number",
    );
    const tally = {
      played: 1,
      won: Number(Boolean(result && !bookmark?.lost)),
      rounds: result?.rounds ?? 0,
      wounds: (own ?? []).reduce((sum, { taken }) => sum + taken / players, 0),
    };
    // An adventure with no endings is over when its last scene is.
    if (!ending || adventure.scenes[(bookmark?.scene ?? 1) - 1]?.ending) add(scene?.tallies[players - 1], tally);
    add(whole, { ...tally, played: 0, won: Number(Boolean(ending?.good)) });
    for (const event of forGm)
      if (event.kind === "fired" && !scene?.fired.includes(event.index)) scene?.fired.push(event.index);
    if (ending) break;
    if (over && scenes < MOST_SCENES) continue;
    if (scene) scene.stuck++;
    break;
  }
  add(report.runs[players - 1], whole);
}

/** Runs on a worker thread. */
export default async function playtest({ adventure, seed, runs, milliseconds }: PlaytestRequest): Promise<Playtest> {
  const end = performance.now() + milliseconds;
  const tallies = (): Tally[] =>
    Array.from({ length: PARTY_LIMITS.players }, () => ({ played: 0, won: 0, rounds: 0, wounds: 0 }));
  const scenes = adventure.scenes.map(({ name }) => ({ name, tallies: tallies(), stuck: 0, fired: [] }));
  const report = { runs: tallies(), scenes, deadEnds: deadEnds(adventure) };
  for (let run = 0; run < runs && (run === 0 || performance.now() < end); run++)
    for (let players = 1; players <= PARTY_LIMITS.players; players++)
      await playThrough(report, adventure, players, `${seed}/${run}/${players}`);
  return report;
}

import { startOf } from "../adventures/opening.ts";
import type { Scenario } from "../adventures/scenario.ts";
import type { Battlefield } from "../battlefield/field.ts";
import { openField } from "../battlefield/field.ts";
import type { Dice } from "../dice/dice.ts";
import { apply, perform } from "../referee/referee.ts";
import { newGame } from "../referee/registry.ts";
import { copyOf } from "../state/game.ts";
import type { Intent } from "../state/intents.ts";
import { membersOf } from "../state/lookup.ts";
import { sceneOf } from "../state/pieces.ts";
import type { Seen } from "../state/secrets.ts";
import { requireOpenSheet } from "../state/secrets.ts";
import { LONGEST_BATTLE } from "../supersystem/bot/bot.ts";
import { superSystem } from "../supersystem/rule-set.ts";
import { isSuperGame, type SuperGame, type SuperModel, type SuperStep, superGameSchema } from "../supersystem/state.ts";
import { pick } from "../text/names.ts";
import { refuse } from "../text/refusal.ts";

/** In a whole trial. */
export const BATTLES = 1000;

/** A team as it goes into a simulated battle. */
export interface Lineup {
  members: Pick<SuperModel, "name" | "sheet">[];
  /** Its leader's place among the members, if one is named. */
  leader?: number | undefined;
}

/** Chooses the next intent for the side that is up. */
export type Player = (game: SuperGame) => Intent;

function stepFor(game: SuperGame, dice: Dice): SuperStep {
  return {
    game,
    rules: superSystem,
    by: { owner: "bot", gm: false },
    dice,
    events: [],
    hidden: { dice, events: [] },
    forGm: [],
    followUps: [],
  };
}

/** Rested teams, deployed for a battle in which no die has been rolled. Each is a side, in the order given. */
export function muster(
  lineups: readonly Lineup[],
  field: Battlefield | null,
  activation: SuperGame["settings"]["activation"] = "alternate",
  cover: SuperGame["settings"]["cover"] = "off",
  scenario?: Scenario,
): SuperGame {
  const game = {
    ...superGameSchema.parse({ ...newGame("supersystem", null), settings: { activation, cover } }),
    field,
  };
  for (const [side, { members, leader }] of lineups.entries()) {
    const team = game.nextId++;
    const models = members.map(({ name, sheet }): SuperModel => {
      const vitals = { vitality: sheet.vitality, maxVitality: sheet.vitality, luck: 0, maxLuck: 0, points: 0 };
      const plain = { conditions: [], orders: {}, squad: null, portrait: null, favourite: false, failedAt: null };
      return { id: game.nextId++, name, team, sheet, played: true, ...vitals, ...plain };
    });
    game.models.push(...models);
    game.teams.push({
      id: team,
      name: `Side ${side + 1}`,
      owner: "bot",
      side: null,
      leader: models[leader ?? -1]?.id ?? null,
      award: 0,
      orders: { initiative: "first" },
      benched: false,
    });
  }
  const noDice: Dice = {
    roll: () => {
      throw new Error("Deployment rolls no dice");
    },
  };
  apply(stepFor(game, noDice), startOf(game, { scenario }));
  return game;
}

export interface BattleResult {
  /** Null for a draw, or if the battle was still undecided after the most rounds allowed. */
  winner: number | null;
  rounds: number;
}

/** Plays a mustered battle out through the referee. A side with no player of its own is the sparring bot's. */
export function fight(mustered: SuperGame, dice: Dice, players: readonly Player[] = []): BattleResult {
  const game = copyOf(mustered);
  const step = stepFor(game, dice);
  perform(step, []);
  const { sides } = sceneOf(mustered);
  let rounds = 0;
  while (game.scene) {
    if (game.scene.round > LONGEST_BATTLE) return { winner: null, rounds };
    rounds = game.scene.round;
    step.events.length = 0;
    perform(step, [(players[game.scene.turn.up ?? 0] ?? superSystem.autoplay)(game)]);
  }
  const winner = step.events.find((event) => event.kind === "scene-ended")?.winner;
  return { winner: winner ? sides.indexOf(winner) : null, rounds };
}

/** Two teams and their ground, as plain data that can cross to another thread. */
export interface MatchUp {
  teams: [Lineup & { name: string }, Lineup & { name: string }];
  field: Battlefield;
  activation: SuperGame["settings"]["activation"];
  cover?: SuperGame["settings"]["cover"];
  scenario?: Scenario | undefined;
}

/** Counted for the first team. */
export interface Trial {
  battles: number;
  won: number;
  lost: number;
  /** Of all the battles together. */
  rounds: number;
}

/** The bot plays both teams, in pairs of battles with the edges swapped, for as long as `more` says. */
export function tryBattles(
  { teams, field, activation, cover, scenario }: MatchUp,
  dice: Dice,
  more: (battles: number) => boolean,
): Trial {
  const edges = [teams, teams.toReversed()].map((order) => muster(order, field, activation, cover, scenario));
  const trial = { battles: 0, won: 0, lost: 0, rounds: 0 };
  do {
    for (const [side, mustered] of edges.entries()) {
      const { winner, rounds } = fight(mustered, dice);
      trial.battles++;
      trial.rounds += rounds;
      if (winner !== null) trial[winner === side ? "won" : "lost"]++;
    }
  } while (more(trial.battles));
  return trial;
}

/** More than this, and too few battles are fought in the time to say anything. */
const MOST_SIMULATED = 24;

const BOOKS_TABLE = 36;

/** Two teams made ready for simulated battles, or a refusal. */
export function matchUp(game: Seen, team: string, versus: string): MatchUp {
  if (!isSuperGame(game))
    refuse(
      "Only SuperSystem battles can be simulated, as Pulp Action has no set battle. Try /odds attack, or /odds adventure.",
    );
  const lineupOf = (typed: string): Lineup & { name: string } => {
    const found = pick(game.teams, typed, "team");
    const members = membersOf(game, found);
    if (members.length === 0) refuse(`${found.name} has no members. Add one with /character sample.`);
    members.forEach(requireOpenSheet);
    const leader = members.findIndex(({ id }) => id === found.leader);
    return {
      name: found.name,
      members: members.map(({ name, sheet }) => ({ name, sheet })),
      leader: leader < 0 ? undefined : leader,
    };
  };
  const teams: MatchUp["teams"] = [lineupOf(team), lineupOf(versus)];
  const models = teams[0].members.length + teams[1].members.length;
  if (models > MOST_SIMULATED) {
    refuse(
      `A simulated battle takes at most ${MOST_SIMULATED} models, and these teams have ${models}. Try smaller ones.`,
    );
  }
  const { activation, cover } = game.settings;
  return { teams, field: game.field ?? openField(BOOKS_TABLE, BOOKS_TABLE), activation, cover };
}

import { sideName } from "../play/roster/teams.ts";
import { rulesOf } from "../referee/registry.ts";
import type { EventOf } from "../state/events.ts";
import type { Game, Team } from "../state/game.ts";
import { currentTeam, idsOf, membersOf, splitList } from "../state/lookup.ts";
import type { Actor } from "../state/rule-set.ts";
import { fold, named } from "../text/names.ts";
import { refuse } from "../text/refusal.ts";
import type { SceneOpening } from "./opening.ts";
import { USUAL_LIMIT } from "./opening.ts";
import type { Scenario } from "./scenario.ts";
import type { Cue } from "./scenery.ts";

export const SPARRING_RULES = "supersystem";

const CHALLENGERS = "Challengers";
export const PARTNERS = "Sparring partners";

/** A scene that has ended, with the scenario that it was, if it was one. */
export type Bout = Pick<EventOf<"scene-ended">, "name" | "records"> & { scenario: Scenario | undefined };

/** What is asked of `/spar`. */
export interface SparringWish {
  as: string | null;
  against: string | null;
  scenario?: Scenario | undefined;
  /** The game is a spar, so its other players are friends who have joined one. */
  amongFriends?: boolean | undefined;
}

function teamsThatFought(game: Game, records: Bout["records"]): Team[] {
  return game.teams.filter(({ id }) => records.some(({ team }) => team === id));
}

/** A team kept for sparring, emptied and filled with fresh samples, whose sheets are shown. */
function fieldSamples(game: Game, name: string, owner: Team["owner"], samples: string): Cue[] {
  const team = named(game.teams, name);
  if (team && team.owner !== owner) refuse(`Sparring needs the team name ${name}. Rename that team with /team edit.`);
  const who = team ? idsOf(membersOf(game, team)) : [];
  const emptied: Cue[] = who.length > 0 ? [{ intent: { kind: "rest", who } }, { intent: { kind: "remove", who } }] : [];
  const ready: Cue[] = team ? emptied : [{ intent: { kind: "create-team", name, owner } }];
  return [
    ...ready,
    ...splitList(samples).map((sample): Cue => ({ intent: { kind: "sample", sample, team: name }, told: true })),
  ];
}

/** All that it takes to get from any quiet table to a battle against the bot. With no side named, the `last` bout is fought again. */
export function sparOpening(game: Game, by: Actor, wish: SparringWish, last?: Bout): SceneOpening {
  const { as, against, scenario, amongFriends } = wish;
  const shared = !amongFriends && game.teams.some(({ owner }) => typeof owner === "number" && owner !== by.owner);
  if (game.rules !== SPARRING_RULES || !by.gm || shared || game.tabletop) {
    refuse("This channel has a game of its own. Spar in another channel or a thread.");
  }
  if (game.scene) refuse(`${game.scene.name} is still under way. /turn shows it, and /scene concede gives it up.`);
  const fought = teamsThatFought(game, last?.records ?? []).filter((team) => membersOf(game, team).length > 0);
  const owners = fought.map(({ owner }) => owner);
  if (last && !as && !against && owners.includes("bot") && owners.includes(by.owner))
    return rematchOpening(game, scenario ? { ...last, name: scenario.name, scenario } : last, false);
  const team = as ? named(game.teams, as) : currentTeam(game, by.owner);
  const own = team?.owner === by.owner && membersOf(game, team).length > 0 ? team : null;
  const ours: Cue[] = own
    ? [{ intent: { kind: "rest", who: idsOf(membersOf(game, own)) } }]
    : fieldSamples(game, CHALLENGERS, by.owner, as ?? "Wildman");
  return {
    setup: [...ours, ...fieldSamples(game, PARTNERS, "bot", against ?? "Warbot")],
    start: {
      name: scenario?.name ?? "Sparring",
      teams: [own?.id ?? CHALLENGERS, PARTNERS],
      scenario,
      limit: USUAL_LIMIT,
    },
  };
}

/** The same models, rested, in a new scene. The rest may be `told`. Those that have since left the roster are left out. */
export function rematchOpening(game: Game, { name, records, scenario }: Bout, told = true): SceneOpening {
  if (game.scene) refuse(`${game.scene.name} is still under way. /turn shows it.`);
  const teams = teamsThatFought(game, records);
  // The cast may hold the fallen of earlier scenes, who stay down.
  const models = teams.flatMap((team) =>
    membersOf(game, team).filter((model) => team.owner !== "gm" || named(records, model.name)),
  );
  if (models.length === 0) refuse("Nobody from that scene is left. /scene start begins a new one.");
  const playing = teams.filter(({ id }) => models.some(({ team }) => team === id));
  return {
    setup: [{ intent: { kind: "rest", who: idsOf(models) }, told }],
    start: { name, teams: playing.map(({ id }) => id), scenario, limit: named(playing, PARTNERS) && USUAL_LIMIT },
  };
}

/** A rematch needs two sides that would still fight each other. */
export function canBeFoughtAgain(game: Game, { records }: Pick<Bout, "records">): boolean {
  const teams = teamsThatFought(game, records);
  return !game.scene && new Set(teams.map((team) => fold(sideName({ game, rules: rulesOf(game) }, team)))).size > 1;
}

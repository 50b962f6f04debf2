import { sideName } from "../play/roster/teams.ts";
import { rulesOf } from "../referee/registry.ts";
import type { EventOf } from "../state/events.ts";
import type { Game, Team } from "../state/game.ts";
import type { Intent } from "../state/intents.ts";
import { currentTeam, membersOf, splitList } from "../state/lookup.ts";
import type { Actor } from "../state/rule-set.ts";
import { fold, named, namesOf } from "../text/names.ts";
import { refuse } from "../text/refusal.ts";
import type { Scenario } from "./scenario.ts";

export const SPARRING_RULES = "supersystem";

const CHALLENGERS = "Challengers";
const PARTNERS = "Sparring partners";

/** A scene that has ended, with the scenario that it was, if it was one. */
export type Bout = Pick<EventOf<"scene-ended">, "name" | "records"> & { scenario: Scenario | undefined };

/** What is asked of `/spar`. */
export interface SparringWish {
  as: string | null;
  against: string | null;
  scenario?: Scenario | undefined;
}

function teamsThatFought(game: Game, records: Bout["records"]): Team[] {
  return game.teams.filter(({ id }) => records.some(({ team }) => team === id));
}

/** A team kept for sparring, emptied and filled with fresh samples. */
function fieldSamples(game: Game, name: string, owner: Team["owner"], samples: string): Intent[] {
  const team = named(game.teams, name);
  if (team && team.owner !== owner) refuse(`Sparring needs the team name ${name}. Rename that team with /team edit.`);
  const emptied: Intent[] = [
    { kind: "rest", who: name },
    { kind: "remove", who: name },
  ];
  const ready: Intent[] = !team
    ? [{ kind: "create-team", name, owner }]
    : membersOf(game, team).length > 0
      ? emptied
      : [];
  return [...ready, ...splitList(samples).map((sample): Intent => ({ kind: "sample", sample, team: name }))];
}

/** All that it takes to get from any quiet table to a battle against the bot. With no side named, the `last` bout is fought again. */
export function sparringSetup(game: Game, by: Actor, { as, against, scenario }: SparringWish, last?: Bout): Intent[] {
  const shared = game.teams.some(({ owner }) => typeof owner === "number" && owner !== by.owner);
  if (game.rules !== SPARRING_RULES || !by.gm || shared) {
    refuse("This channel has a game of its own. Spar in another channel, a thread, or a direct message to the bot.");
  }
  if (game.scene) refuse(`${game.scene.name} is still under way. /turn shows it, and /scene concede gives it up.`);
  const fought = teamsThatFought(game, last?.records ?? []).filter((team) => membersOf(game, team).length > 0);
  const owners = fought.map(({ owner }) => owner);
  if (last && !as && !against && owners.includes("bot") && owners.includes(by.owner))
    return rematchSetup(game, scenario ? { ...last, name: scenario.name, scenario } : last);
  const team = as ? named(game.teams, as) : currentTeam(game, by.owner);
  const own = team?.owner === by.owner && membersOf(game, team).length > 0 ? team.name : null;
  return [
    ...(own ? [{ kind: "rest", who: own } as const] : fieldSamples(game, CHALLENGERS, by.owner, as ?? "Wildman")),
    ...fieldSamples(game, PARTNERS, "bot", against ?? "Warbot"),
    { kind: "start-scene", name: scenario?.name ?? "Sparring", teams: `${own ?? CHALLENGERS}, ${PARTNERS}`, scenario },
  ];
}

/** The same models, rested, in a new scene. Those that have since left the roster are left out. */
export function rematchSetup(game: Game, { name, records, scenario }: Bout): Intent[] {
  if (game.scene) refuse(`${game.scene.name} is still under way. /turn shows it.`);
  const teams = teamsThatFought(game, records);
  // The cast may hold the fallen of earlier scenes, who stay down.
  const models = teams.flatMap((team) =>
    membersOf(game, team).filter((model) => team.owner !== "gm" || named(records, model.name)),
  );
  if (models.length === 0) refuse("Nobody from that scene is left. /scene start begins a new one.");
  const playing = teams.filter(({ id }) => models.some(({ team }) => team === id));
  return [
    { kind: "rest", who: namesOf(models).join(",") },
    { kind: "start-scene", name, teams: namesOf(playing).join(","), scenario },
  ];
}

/** A rematch needs two sides that would still fight each other. */
export function canBeFoughtAgain(game: Game, { records }: Pick<Bout, "records">): boolean {
  const teams = teamsThatFought(game, records);
  return !game.scene && new Set(teams.map((team) => fold(sideName({ game, rules: rulesOf(game) }, team)))).size > 1;
}

import type { Game, Model, Team } from "../../state/game.ts";
import { teamOf } from "../../state/lookup.ts";
import { isInPlay, pieceOf, sideOf } from "../../state/pieces.ts";
import type { Step } from "../../state/rule-set.ts";
import { note } from "../../state/step.ts";
import { fold, named, namesOf, readName } from "../../text/names.ts";
import { listed } from "../../text/refusal.ts";
import { CAST } from "./characters.ts";
import { sideName } from "./teams.ts";

type Stage = Pick<Step, "game" | "rules">;

export const HEROES = "The heroes";

const SIDE_WORDS: [RegExp, string | undefined][] = [
  [/^(?:none|nobody|neutral|bystanders?)$/, "none"],
  [/^(?:players?|heroes|party)$/, "players"],
  [/^(?:cast|gm)$/, "cast"],
  [/^(?:default|team|own)$/, undefined],
];

/** A model's own side, as it is stored: `none`, `players`, `cast` or a name. Undefined is its team's. */
export function readSide(game: Game, team: Team, typed: string): string | undefined {
  const meant = named(game.teams, typed);
  const word = SIDE_WORDS.find(([words]) => words.test(fold(typed).replace(/^the /, "")));
  if (word && (!meant || word[1] === fold(typed))) return word[1];
  return meant?.id === team.id ? undefined : (meant?.name ?? readName(typed));
}

/** The number of a side, which is added to `sides` if it is new. */
export function sideAmong(sides: string[], name: string): number {
  const known = sides.findIndex((side) => fold(side) === fold(name));
  return known >= 0 ? known : sides.push(name) - 1;
}

/** The side that a team is on in the scene, or would join it on. */
function sideOfTeam(stage: Stage, team: Team): string {
  const { game } = stage;
  const member = game.models.find((model) => model.team === team.id && !model.side && pieceOf(game, model));
  return (member && game.scene?.sides[sideOf(game, member)]) ?? sideName(stage, team);
}

/** The sides of the players' teams, or of the others. Those with somebody standing come first. */
function sidesOfTeams(stage: Stage, seated: boolean): string[] {
  const { game } = stage;
  const standing = game.models.filter((model) => !model.side && (game.scene ? isInPlay(game, model) : model.vitality));
  const teams = [...new Set([...standing.map((model) => teamOf(game, model)), ...game.teams])];
  return teams
    .filter(({ owner, benched }) => (typeof owner === "number") === seated && !benched)
    .map((team) => sideOfTeam(stage, team));
}

/** The name of the side that a model is on. Null for a bystander. */
export function sideFor(stage: Stage, model: Model): string | null {
  const { game } = stage;
  const { side } = model;
  if (side === "none") return null;
  if (side === "players" || side === "cast") {
    const players = sidesOfTeams(stage, true);
    if (side === "players") return players[0] ?? HEROES;
    return sidesOfTeams(stage, false).find((name) => !players.includes(name)) ?? CAST;
  }
  if (!side) return sideOfTeam(stage, teamOf(game, model));
  const team = named(game.teams, side);
  return team ? sideOfTeam(stage, team) : side;
}

/** Our ruling: players who explore together are allies. Those whose teams would each be a side of its own join one. */
export function bandTogether(step: Step, teams: readonly Team[]): void {
  const { game } = step;
  const seated = game.teams.filter(({ owner, benched }) => typeof owner === "number" && !benched);
  const loners = teams.filter((team) => seated.includes(team) && !team.side && sideName(step, team) === team.name);
  if (seated.length < 2 || loners.length === 0) return;
  const host = seated.find((team) => !loners.includes(team));
  const side = host ? sideOfTeam(step, host) : HEROES;
  const joining = loners.filter((team) => sideOfTeam(step, team) !== side);
  for (const team of joining) team.side = side;
  if (joining.length > 0)
    note(step, "roster", `On the side of ${side}, until /team edit says otherwise: ${listed(namesOf(joining))}.`);
}

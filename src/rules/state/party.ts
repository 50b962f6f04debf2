import { sameItem } from "../roster-files/items.ts";
import type { Named } from "../text/names.ts";
import type { Game, Model, Team } from "./game.ts";
import { MOST_TALLIES } from "./game.ts";
import { heldBy } from "./items.ts";
import { membersOf, teamOf } from "./lookup.ts";

/** Of an adventure with no GM, and of a spar. */
export const PARTY_LIMITS = { players: 4, heroes: 8 } as const;

function isOfParty({ owner, benched }: Team): boolean {
  return typeof owner === "number" && !benched;
}

/** The teams of the players who have not left. */
export function partyTeams(game: Game): Team[] {
  return game.teams.filter((team) => isOfParty(team) && membersOf(game, team).length > 0);
}

export function heroesOf(game: Game): Model[] {
  return game.models.filter((model) => isOfParty(teamOf(game, model)));
}

/** Our ruling: with no GM the party has its things in common, so that a key never goes off with a player who has. */
function inCommon(game: Game): Model[] {
  return game.selfRun ? game.models.filter((model) => typeof teamOf(game, model).owner === "number") : [];
}

/** The key of that name which a model can use, from its own things or from those of the `others`. */
export function keyAtHand(game: Game, model: Model, name: string, others: readonly Model[] = []): Named | undefined {
  const common = inCommon(game);
  return [model, ...others, ...(common.includes(model) ? common : [])]
    .map((each) => heldBy(game, each, name))
    .find(Boolean);
}

/** An item, a prize in hand, or a note that everyone was given in this adventure. */
export function partyHas(game: Game, name: string): boolean {
  const known = game.bookmark?.known ?? [];
  const holders = [...heroesOf(game), ...inCommon(game)];
  return known.some((title) => sameItem(title, name)) || holders.some((hero) => heldBy(game, hero, name));
}

/** What the party may pick from now. A scene that was lost, or that has sent it somewhere, offers nothing. */
export function openChoices(game: Game): { label: string }[] {
  const { choices = [], lost, next } = game.bookmark ?? {};
  return game.scene || lost || next
    ? []
    : choices.flatMap(({ label, needs }) => (!needs || partyHas(game, needs) ? { label } : []));
}

export function noteLearned({ bookmark }: Game, title: string): void {
  if (bookmark && !bookmark.known?.includes(title))
    bookmark.known = [...(bookmark.known ?? []), title].slice(-MOST_TALLIES);
}

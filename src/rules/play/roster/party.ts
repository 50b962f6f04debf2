import type { IntentOf } from "../../state/intents.ts";
import { ownerOf } from "../../state/lookup.ts";
import type { Step } from "../../state/rule-set.ts";
import { refuse } from "../../text/refusal.ts";

/** Puts a player's teams on a side, with the standing order that spares their allies the commonest wait. */
export function enrol({ game, rules }: Step, { owner, side }: IntentOf<"enrol">): void {
  const usual = rules.orders.includes("react") ? ({ react: "never" } as const) : ({ initiative: "first" } as const);
  for (const team of game.teams)
    if (team.owner === owner) Object.assign(team, { side, benched: false, orders: { ...usual, ...team.orders } });
}

/** Takes back a player's pick of heroes. Nothing else can name them yet. */
export function unpick({ game }: Step, { owner }: IntentOf<"unpick">): void {
  if (!game.selfRun || game.bookmark)
    refuse("The adventure has begun, so its heroes are settled. Join brings a newcomer in.");
  game.models = game.models.filter((model) => ownerOf(game, model) !== owner);
  game.teams = game.teams.filter((team) => team.owner !== owner);
}

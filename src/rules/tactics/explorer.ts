import type { Dice } from "../dice/dice.ts";
import type { Game, Model } from "../state/game.ts";
import type { Intent } from "../state/intents.ts";
import { heroesOf } from "../state/party.ts";
import { foesOf, isInPlay } from "../state/pieces.ts";
import type { RuleSet } from "../state/rule-set.ts";
import { intentFor, type Lead, leadsFor } from "./leads.ts";

/** How much likelier a playtest is to try one kind of lead than another. It is curious, and slow to start a fight. */
const APPETITE: Record<Lead["kind"] | "attack", number> = {
  use: 12,
  talk: 12,
  go: 8,
  board: 4,
  force: 4,
  leave: 3,
  attack: 1,
};

export interface Notion {
  hero: Model;
  intent: Intent;
  kind: keyof typeof APPETITE;
}

/** All that the card of a scene without turns offers its heroes. `game` is as they see it. */
export function notionsIn(rules: RuleSet, game: Game): Notion[] {
  return heroesOf(game)
    .filter((hero) => isInPlay(game, hero))
    .flatMap((hero): Notion[] => [
      ...leadsFor(rules, game, [hero]).map((lead) => ({ hero, intent: intentFor(lead), kind: lead.kind })),
      ...foesOf(game, hero)
        .slice(0, 1)
        .map(({ id }): Notion => ({ hero, intent: { kind: "attack", target: id, approach: true }, kind: "attack" })),
    ]);
}

export function pickNotion(notions: readonly Notion[], dice: Dice): Notion | undefined {
  const lots = notions.flatMap((notion) => Array<Notion>(APPETITE[notion.kind]).fill(notion));
  return lots.length > 0 ? lots[(dice.roll(1, lots.length).faces[0] ?? 1) - 1] : undefined;
}

import type { Game } from "../state/game.ts";
import type { Intent } from "../state/intents.ts";
import { findWho, obvious, ownModels } from "../state/lookup.ts";
import type { Actor } from "../state/rule-set.ts";
import { namesOf } from "../text/names.ts";
import { listed, refuse } from "../text/refusal.ts";

type Typed = Record<"character" | "choice" | "target" | "with" | "range" | "to" | "doing" | "skill", string | null>;

/** The one action that `/react` was given. It is only ever a reaction, never part of the model's own turn. */
export function reactionIntent(game: Game, by: Actor, given: Typed & { luck: boolean | null }): Intent {
  const { choice, target, range, to, doing, skill, luck } = given;
  const attacks = !doing && Boolean(target ?? given.with ?? range);
  if ([choice, to, doing ?? skill, attacks].filter(Boolean).length > 1)
    refuse("A reaction is one action. Give a choice, a target, a place to go, or doing and skill.");
  if (choice)
    return { kind: "react", character: given.character, choice: luck && choice === "fire" ? "fire-luck" : choice };

  const own = ownModels(game, by);
  const asked = (given.character ? findWho(game, given.character, own) : own).filter(({ id }) =>
    game.questions.some(({ kind, model }) => kind === "react" && model === id),
  );
  if (asked.length === 0)
    refuse("No reaction is on offer. You are asked when another model acts on yours; /turn shows what is open.");
  const { id: character } =
    obvious(asked) ?? refuse(`Who reacts: ${listed(namesOf(asked), "or")}? Name one with character.`);
  if (to) return { kind: "move", character, to };
  if (doing && skill) return { kind: "act", character, doing, skill, target, luck };
  if (doing || skill) refuse("Give both doing and skill, such as doing:dive for the door skill:agility.");
  return { kind: "attack", character, target: target ?? refuse("Name a target, too."), with: given.with, range, luck };
}

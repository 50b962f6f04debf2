import type { Dice } from "../dice/dice.ts";
import { importTeam } from "../play/arrivals.ts";
import { createCharacter, editCharacter, removeCharacters, takeSample, useCharacter } from "../play/characters.ts";
import { adjust, changeSetting, heal, rest, setDifficulty, spawn } from "../play/gm.ts";
import { setGoal } from "../play/goal-words.ts";
import { deployModel, setField, setTerrain } from "../play/placing.ts";
import { assumeRange } from "../play/plans.ts";
import { concede, joinScene, leaveScene, retire, startScene } from "../play/scenes.ts";
import { endByHand, onGround, onStage, place, tidyStage } from "../play/setting.ts";
import { setThingOut } from "../play/setting-out.ts";
import { createTeam, editTeam, giveOrders } from "../play/teams.ts";
import { dropVoidQuestions, requireFewQuestions } from "../play/waiting.ts";
import type { GameEvent } from "../state/events.ts";
import { copyOf, type Game } from "../state/game.ts";
import type { Intent, SharedKind } from "../state/intents.ts";
import { INTENTS, isShared, requireWellFormed } from "../state/intents.ts";
import { sceneOf } from "../state/pieces.ts";
import type { Actor, Rule, RulesFor, Step } from "../state/rule-set.ts";
import { requireGm } from "../state/step.ts";
import { attempt, Refusal } from "../text/refusal.ts";
import { answer, rollOwedSaves, skip } from "./answers.ts";
import { rulesOf } from "./registry.ts";
import { roll, say } from "./table-talk.ts";

export type Ruling =
  { ok: true; game: Game; events: GameEvent[]; hidden: GameEvent[] } | { ok: false; refusal: Refusal };

const SHARED_RULES: RulesFor<Game, SharedKind> = {
  create: createCharacter,
  sample: takeSample,
  edit: editCharacter,
  remove: removeCharacters,
  use: useCharacter,
  spawn,
  "create-team": createTeam,
  "edit-team": editTeam,
  "import-team": importTeam,
  orders: giveOrders,
  retire,
  "start-scene": startScene,
  deploy: deployModel,
  join: joinScene,
  leave: leaveScene,
  concede,

  "end-scene": endByHand,

  setting: changeSetting,
  field: (step, intent) => onGround(step, () => setField(step, intent)),
  terrain: (step, intent) => onGround(step, () => setTerrain(step, intent)),
  object: (step, intent) => onStage(step, () => setThingOut(step, intent)),
  goal: (step, intent) => onStage(step, () => setGoal(step, intent)),
  place,
  "set-difficulty": setDifficulty,
  heal,
  set: adjust,
  rest,
  bookmark: ({ game }, { name, scene }) => Object.assign(game, { bookmark: { name, scene } }),
  "name-scene": (step, { name }) => onStage(step, () => Object.assign(sceneOf(step.game), { name })),
  narrate: (step, intent) => step.events.push({ kind: "narrated", text: intent.text }),
  answer: (step, intent) => answer(step, intent.question, intent.choice),
  save: rollOwedSaves,
  skip,
  "assume-range": assumeRange,
  roll,
  say,
};

/** State, intents and dice in; new state and events, or a refusal, out. `game` itself is never changed. */
export function referee(
  game: Game,
  by: Actor,
  intents: readonly Intent[],
  dice: Dice,
  hiddenDice: Dice = dice,
): Ruling {
  const step = stepOn(copyOf(game), by, dice, hiddenDice);
  const refusal = attempt(() => perform(step, intents));
  if (refusal instanceof Refusal) return { ok: false, refusal };
  return { ok: true, game: step.game, events: step.events, hidden: step.hidden.events };
}

export function stepOn(game: Game, by: Actor, dice: Dice, hiddenDice: Dice = dice): Step {
  return { game, rules: rulesOf(game), by, dice, events: [], hidden: { dice: hiddenDice, events: [] } };
}

/** Changes `step.game` in place, and may leave it half changed when it refuses: for callers that own a copy. */
export function perform(step: Step, intents: readonly Intent[]): void {
  for (const intent of intents) {
    const { who } = INTENTS[intent.kind];
    if (who !== "anyone") requireGm(step, who.gm);
    requireWellFormed(intent);
    const open = step.game.questions.length;
    const rule: Rule<Game, Intent> = isShared(intent.kind) ? SHARED_RULES[intent.kind] : step.rules.plays[intent.kind];
    rule(step, intent);
    tidyStage(step);
    dropVoidQuestions(step);
    if (step.game.questions.length > open) requireFewQuestions(step.game);
  }
  step.rules.settle(step);
}

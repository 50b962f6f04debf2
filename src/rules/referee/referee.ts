import type { Dice } from "../dice/dice.ts";
import {
  createCharacter,
  editCharacter,
  importTeam,
  removeCharacters,
  takeSample,
  useCharacter,
} from "../play/characters.ts";
import { adjust, changeSetting, heal, rest, setDifficulty, spawn } from "../play/gm.ts";
import { deployModel, place, setField, setTerrain } from "../play/placing.ts";
import { concede, endScene, joinScene, leaveScene, retire, startScene } from "../play/scenes.ts";
import { createTeam, editTeam, giveOrders } from "../play/teams.ts";
import { dropVoidQuestions } from "../play/waiting.ts";
import type { GameEvent } from "../state/events.ts";
import { copyOf, type Game } from "../state/game.ts";
import type { Intent } from "../state/intents.ts";
import { INTENTS, requireWellFormed } from "../state/intents.ts";
import type { Actor, Step } from "../state/rule-set.ts";
import { requireGm } from "../state/step.ts";
import { attempt, Refusal } from "../text/refusal.ts";
import { answer, rollOwedSaves, skip } from "./answers.ts";
import { rulesOf } from "./registry.ts";
import { roll, say } from "./table-talk.ts";

export type Ruling =
  { ok: true; game: Game; events: GameEvent[]; hidden: GameEvent[] } | { ok: false; refusal: Refusal };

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
    apply(step, intent);
    dropVoidQuestions(step.game);
  }
  step.rules.settle(step);
}

function apply(step: Step, intent: Intent): unknown {
  switch (intent.kind) {
    case "create":
      return createCharacter(step, intent);
    case "sample":
      return takeSample(step, intent);
    case "edit":
      return editCharacter(step, intent);
    case "remove":
      return removeCharacters(step, intent);
    case "use":
      return useCharacter(step, intent);
    case "spawn":
      return spawn(step, intent);
    case "create-team":
      return createTeam(step, intent);
    case "edit-team":
      return editTeam(step, intent);
    case "import-team":
      return importTeam(step, intent);
    case "orders":
      return giveOrders(step, intent);
    case "retire":
      return retire(step);
    case "start-scene":
      return startScene(step, intent);
    case "deploy":
      return deployModel(step, intent);
    case "join":
      return joinScene(step, intent);
    case "leave":
      return leaveScene(step, intent);
    case "concede":
      return concede(step, intent);
    case "end-scene":
      return endScene(step, null);
    case "setting":
      return changeSetting(step, intent);
    case "field":
      return setField(step, intent);
    case "terrain":
      return setTerrain(step, intent);
    case "place":
      return place(step, intent);
    case "set-difficulty":
      return setDifficulty(step, intent);
    case "heal":
      return heal(step, intent);
    case "set":
      return adjust(step, intent);
    case "rest":
      return rest(step, intent);
    case "narrate":
      return step.events.push({ kind: "narrated", text: intent.text });
    case "answer":
      return answer(step, intent.question, intent.choice);
    case "save":
      return rollOwedSaves(step, intent);
    case "skip":
      return skip(step);
    case "roll":
      return roll(step, intent);
    case "say":
      return say(step, intent);
    default:
      return step.rules.play(step, intent);
  }
}

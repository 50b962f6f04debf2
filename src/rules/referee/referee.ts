import { startScenario } from "../adventures/scenario.ts";
import type { Dice } from "../dice/dice.ts";
import { answer, rollOwedSaves, skip } from "../play/answering.ts";
import { adjust, changeSetting, heal, rest, setDifficulty, spawn } from "../play/gm.ts";
import { deployModel, setField, setTerrain } from "../play/moving/placing.ts";
import { assumeRange } from "../play/plans.ts";
import { importTeam } from "../play/roster/arrivals.ts";
import {
  createCharacter,
  editCharacter,
  removeCharacters,
  takeSample,
  useCharacter,
} from "../play/roster/characters.ts";
import { createTeam, editTeam, giveOrders } from "../play/roster/teams.ts";
import { castPart, dismissCast, musterTeam } from "../play/scene/casting.ts";
import { endByHand, onGround, onStage, place, tidyStage } from "../play/scene/draft.ts";
import { concede, joinScene, leaveScene, retire, startScene } from "../play/scene/scenes.ts";
import { shelveDraft, unshelveDraft } from "../play/scene/shelving.ts";
import {
  backstage,
  hiddenNamed,
  requireRevealed,
  reveal,
  setAnyGoal,
  spawnHidden,
  springOut,
} from "../play/secrets/backstage.ts";
import { numberThings } from "../play/secrets/hiding.ts";
import { noticeHidden } from "../play/secrets/noticing.ts";
import { roll, say } from "../play/table-talk.ts";
import { setThingOut } from "../play/things/editing.ts";
import { dropVoidQuestions, requireFewQuestions } from "../play/waiting.ts";
import type { GameEvent } from "../state/events.ts";
import { copyOf, type Game } from "../state/game.ts";
import type { Intent, SharedKind } from "../state/intents.ts";
import { INTENTS, isShared, requireWellFormed } from "../state/intents.ts";
import { sceneOf } from "../state/pieces.ts";
import type { Actor, Rule, RulesFor, Step } from "../state/rule-set.ts";
import { requireGm } from "../state/step.ts";
import { namesOf } from "../text/names.ts";
import { attempt, Refusal } from "../text/refusal.ts";
import { rulesOf } from "./registry.ts";

export type Ruling =
  | { ok: true; game: Game; events: GameEvent[]; hidden: GameEvent[]; forGm: GameEvent[] }
  | { ok: false; refusal: Refusal };

const SHARED_RULES: RulesFor<Game, SharedKind> = {
  create: createCharacter,
  sample: takeSample,
  edit: editCharacter,
  remove: removeCharacters,
  use: useCharacter,
  spawn: (step, intent) => (intent.hidden ? spawnHidden : spawn)(step, intent),
  reveal,
  "create-team": createTeam,
  "edit-team": editTeam,
  "import-team": importTeam,
  orders: giveOrders,
  retire,
  "start-scene"(step, intent) {
    if (!step.by.gm) shelveDraft(step);
    (intent.scenario ? startScenario : startScene)(step, intent);
  },
  deploy: deployModel,
  join: joinScene,
  leave: leaveScene,
  concede,

  "end-scene": endByHand,

  setting: changeSetting,
  field: (step, intent) => onGround(step, () => setField(step, intent)),
  terrain: (step, intent) => onGround(step, () => setTerrain(step, intent)),
  object: (step, intent) => onStage(step, () => setThingOut(step, intent)),
  goal: setAnyGoal,
  place,
  "set-difficulty": setDifficulty,
  heal,
  set: adjust,
  rest,
  bookmark: ({ game }, { name, scene, mapped }) =>
    Object.assign(game, { bookmark: { name, scene, ...(typeof mapped === "boolean" && { mapped }) } }),
  dismiss: dismissCast,
  cast: castPart,
  muster: musterTeam,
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
  const refusal = attempt(() => {
    intents.forEach(requireWellFormed);
    perform(step, intents);
  });
  if (refusal instanceof Refusal) return { ok: false, refusal };
  return { ok: true, game: step.game, events: step.events, hidden: step.hidden.events, forGm: step.forGm };
}

export function stepOn(game: Game, by: Actor, dice: Dice, hiddenDice: Dice = dice): Step {
  return { game, rules: rulesOf(game), by, dice, events: [], hidden: { dice: hiddenDice, events: [] }, forGm: [] };
}

/** The GM can change a hidden model with these, and leave it hidden. */
const BACKSTAGE = new Set<Intent["kind"]>(["place", "edit", "remove", "set", "heal", "damage", "rest"]);

/** A hidden model that does one of these gives itself away. */
const DEEDS = new Set<Intent["kind"]>(["activate", "move", "attack", "act", "handle"]);

function apply(step: Step, intent: Intent): void {
  const { kind } = intent;
  const rule: Rule<Game, Intent> = isShared(kind) ? SHARED_RULES[kind] : step.rules.plays[kind];
  const who = "who" in intent ? intent.who : "character" in intent ? intent.character : null;
  const hidden = DEEDS.has(kind) || (BACKSTAGE.has(kind) && step.by.gm) ? hiddenNamed(step, who) : [];
  if (hidden.length === 0) {
    const refusal = attempt(() => rule(step, intent));
    if (refusal instanceof Refusal) {
      requireRevealed(step, who);
      throw refusal;
    }
  } else if (BACKSTAGE.has(kind)) backstage(step, (secret) => rule(secret, intent));
  else
    rule(step, { ...intent, ...("character" in intent && { character: namesOf(springOut(step, hidden)).join(",") }) });
}

/** Changes `step.game` in place, and may leave it half changed when it refuses: for callers that own a copy. */
export function perform(step: Step, intents: readonly Intent[]): void {
  let looked = step.events.length;
  for (const intent of intents) {
    const { who } = INTENTS[intent.kind];
    if (who !== "anyone") requireGm(step, who.gm);
    const open = step.game.questions.length;
    apply(step, intent);
    unshelveDraft(step);
    numberThings(step.game);
    tidyStage(step);
    dropVoidQuestions(step);
    if (step.game.questions.length > open) requireFewQuestions(step.game);
  }
  // What is found may change who is up, and so let more moves be made.
  for (let found = true; found; looked = step.events.length) {
    step.rules.settle(step);
    found = noticeHidden(step, step.events.slice(looked));
  }
  unshelveDraft(step);
  numberThings(step.game);
}

import type { Dice } from "../dice/dice.ts";
import { answer, rollOwedSaves, skip } from "../play/answering.ts";
import { orOutOfTurn } from "../play/bystanders.ts";
import { addEvent, planForCast } from "../play/events/adding.ts";
import { EXPLORING, goAndTalk } from "../play/exploring.ts";
import { adjust, changeSetting, heal, rest, setDifficulty, spawn } from "../play/gm.ts";
import { setGoal } from "../play/goals/words.ts";
import { giveNote } from "../play/learning.ts";
import { asRide } from "../play/moving/boarding.ts";
import { deployModel, setBackdrop, setField, setTerrain } from "../play/moving/placing.ts";
import { importTeam } from "../play/roster/arrivals.ts";
import {
  createCharacter,
  editCharacter,
  removeCharacters,
  takeSample,
  useCharacter,
} from "../play/roster/characters.ts";
import { enrol, unpick } from "../play/roster/party.ts";
import { grant } from "../play/roster/stock.ts";
import { createTeam, editTeam, giveOrders } from "../play/roster/teams.ts";
import { comeRound, finishAdventure, finishScene, setBookmark } from "../play/scene/bookmark.ts";
import { afflictPart, castPart, dismissCast, musterTeam } from "../play/scene/casting.ts";
import { endByHand, place } from "../play/scene/draft.ts";
import { switchTurns } from "../play/scene/free-play.ts";
import { joinScene } from "../play/scene/joining.ts";
import { concede, leaveScene, retire } from "../play/scene/leaving.ts";
import { startScenario } from "../play/scene/scenario.ts";
import { startScene } from "../play/scene/scenes.ts";
import { reveal, uncover } from "../play/secrets/backstage.ts";
import { numberThings } from "../play/secrets/hiding.ts";
import { noticeHidden } from "../play/secrets/noticing.ts";
import { roll, say } from "../play/table-talk.ts";
import { AT_THE_TABLE, mark, nextRound } from "../play/tabletop.ts";
import { asTalk, ruleOnModels, talkTo } from "../play/talking.ts";
import { setThingOut } from "../play/things/editing.ts";
import { usingItems } from "../play/things/items.ts";
import { dropVoidQuestions, requireFewQuestions } from "../play/waiting.ts";
import type { GameEvent } from "../state/events.ts";
import { copyOf, type Game } from "../state/game.ts";
import type { Intent, SharedKind } from "../state/intents.ts";
import { INTENTS, isShared, requireWellFormed } from "../state/intents.ts";
import { sceneOf } from "../state/pieces.ts";
import type { Actor, RulesFor, Step } from "../state/rule-set.ts";
import { note, requireGm } from "../state/step.ts";
import { attempt, Refusal } from "../text/refusal.ts";
import { fireEvent } from "./firing.ts";
import { rulesOf } from "./registry.ts";
import { onStage, putInOrder, unshelveDraft } from "./stage.ts";

export type Ruling =
  | { ok: true; game: Game; events: GameEvent[]; hidden: GameEvent[]; forGm: GameEvent[] }
  | { ok: false; refusal: Refusal };

const SHARED_RULES: RulesFor<Game, SharedKind> = {
  create: createCharacter,
  sample: takeSample,
  edit: editCharacter,
  remove: removeCharacters,
  use: useCharacter,
  spawn,
  reveal,
  "create-team": createTeam,
  "edit-team": editTeam,
  "import-team": importTeam,
  orders: giveOrders,
  enrol,
  unpick,
  retire,
  "start-scene": (step, intent) =>
    intent.scenario ? startScenario(step, intent, intent.scenario, apply) : startScene(step, intent),
  turns: switchTurns,
  "next-round": nextRound,
  mark,
  deploy: deployModel,
  join: joinScene,
  leave: leaveScene,
  concede,

  "end-scene": endByHand,

  setting: changeSetting,
  field: setField,
  backdrop: setBackdrop,
  terrain: setTerrain,
  object: setThingOut,
  rule: ruleOnModels,
  talk: (step, intent) => (step.game.scene?.free ? goAndTalk : talkTo)(step, intent),
  uncover,
  goal: setGoal,
  place,
  "set-difficulty": setDifficulty,
  heal,
  set: adjust,
  grant,
  rest,
  bookmark: setBookmark,
  "come-round": comeRound,
  event: addEvent,
  plan: planForCast,
  "finish-scene": finishScene,
  "finish-adventure": finishAdventure,
  dismiss: dismissCast,
  cast: castPart,
  afflict: afflictPart,
  muster: musterTeam,
  "name-scene"(step, { name }) {
    sceneOf(step.game).name = name;
    note(step, "gm", `The scene is called ${name}.`);
  },
  narrate: (step, { text, scripted }) => step.events.push({ kind: "narrated", text, ...(scripted && { scripted }) }),
  answer: (step, intent) => answer(step, intent.question, intent.choice),
  "give-note": giveNote,
  save: rollOwedSaves,
  skip,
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
  return {
    game,
    rules: rulesOf(game),
    by,
    dice,
    events: [],
    hidden: { dice: hiddenDice, events: [] },
    forGm: [],
    followUps: [],
  };
}

/** One intent and its follow-ups, each on its stage, with no check of who asks and no playing on. */
export function apply(step: Step, given: Intent): void {
  const intent = asTalk(step, asRide(step.game, given));
  const { kind } = intent;
  const { scene, tabletop } = step.game;
  const plays = scene?.free ? { ...step.rules.plays, ...EXPLORING, ...(tabletop && AT_THE_TABLE) } : step.rules.plays;
  const rule = isShared(kind) ? SHARED_RULES[kind] : orOutOfTurn(plays[kind]);
  onStage(step, intent, kind === "handle" ? usingItems(rule) : rule);
  for (const next of step.followUps.splice(0)) apply(step, next);
}

function applyInOrder(step: Step, intent: Intent): void {
  const open = step.game.questions.length;
  apply(step, intent);
  putInOrder(step);
  dropVoidQuestions(step);
  if (step.game.questions.length > open) requireFewQuestions(step.game);
}

/** Changes `step.game` in place, and may leave it half changed when it refuses: for callers that own a copy. */
export function perform(step: Step, intents: readonly Intent[]): void {
  let looked = step.events.length;
  for (const intent of intents) {
    const { by } = INTENTS[intent.kind];
    if (by !== "anyone") requireGm(step, by.gm);
    applyInOrder(step, intent);
  }
  // What is found, and what an event does, may change who is up, and so let more moves be made.
  for (let changed = true; changed; ) {
    step.rules.settle(step);
    const moves = step.events.slice(looked);
    looked = step.events.length;
    changed = noticeHidden(step, moves) || fireEvent(step, applyInOrder);
  }
  unshelveDraft(step);
  numberThings(step.game);
}

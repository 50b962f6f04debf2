import { beats, type Pool, rollGoals } from "../dice/goals.ts";
import type { Opposition } from "../play/actions.ts";
import { type Declared, declare, hardnessOrAsk, settleAction } from "../play/actions.ts";
import { checksCalled, hardnessCalled, oweSave } from "../play/checks.ts";
import { calledOn } from "../play/gm.ts";
import { askDamage, inflict } from "../play/vitality.ts";
import type { Act, IntentOf } from "../state/intents.ts";
import { findModel, likelyModels, oneOf, ownerOf } from "../state/lookup.ts";
import { isInPlay } from "../state/pieces.ts";
import type { Hardness, Unasked } from "../state/questions.ts";
import { actFor, ask, readPhrase, requireStanding } from "../state/step.ts";
import { fold, pick } from "../text/names.ts";
import { quoted, refuse } from "../text/refusal.ts";
import { namedModel, spend, takeTurn } from "./round.ts";
import { superSkills } from "./sheets/format.ts";
import { ACTION_COST, type SuperModel, type SuperStep } from "./state.ts";

/** Our ruling, for when the GM names no target number. */
export const USUAL_TN = 2;

/** The book has no saving throw. Ours is a check, of Toughness unless the GM names another attribute. */
const USUAL_SAVE = { skill: "Toughness", hardness: USUAL_TN };

export function readTargetNumber(typed: string): Hardness {
  const text = fold(typed);
  if (text === "automatic" || text === "auto") return "automatic";
  const tn = Number(/^(?:tn ?[=:]? ?)?(\d{1,3})$/.exec(text)?.[1]);
  return tn >= 1 && tn <= 200
    ? tn
    : refuse(
        `SuperSystem uses target numbers, not ${quoted(typed)}. Give a TN from 1 to 200, such as 3, or automatic.`,
      );
}

export function skillOf(model: SuperModel, typed: string): { name: string; pool: Pool } {
  const skills = superSkills(model.sheet);
  const wanted = fold(typed);
  return (
    skills.find(({ aliases }) => aliases.some((alias) => fold(alias) === wanted)) ??
    pick(skills, typed, `attribute of ${model.name}`)
  );
}

/** An edit may have taken the power away while its question was open: a model always has one die. */
export function poolCalled(model: SuperModel, skill: string): Pool {
  return superSkills(model.sheet).find(({ name }) => name === skill)?.pool ?? { dice: 1, rerolls: 0 };
}

interface Trial {
  skill: string;
  hardness: Hardness;
  doing: string | null;
  save?: boolean;
  secret?: boolean;
}

export function trial(
  step: SuperStep,
  model: SuperModel,
  { skill, hardness, doing, save = false, secret }: Trial,
): boolean {
  const { dice, events } = secret ? step.hidden : step;
  const tn = typeof hardness === "number" ? hardness : null;
  const roll = tn === null ? null : rollGoals(dice, poolCalled(model, skill), [], ownerOf(step.game, model));
  const success = tn === null || (roll?.goals ?? 0) >= tn;
  events.push({ kind: "goal-check", name: model.name, doing, skill, save, tn, roll, success });
  return success;
}

/** An opposed roll, as the book has it. What comes of it is for the GM to say. */
function contest(step: SuperStep, model: SuperModel, { doing, skill, target: id }: Declared, vs: string): boolean {
  const { game, dice } = step;
  const target = findModel(game, id ?? 0);
  const attack = rollGoals(dice, poolCalled(model, skill), [], ownerOf(game, model));
  const defence = rollGoals(dice, poolCalled(target, vs), [], ownerOf(game, target));
  const won = beats(attack, defence);
  step.events.push({
    kind: "goal-contest",
    name: model.name,
    doing,
    skill,
    target: target.name,
    vs,
    contest: { attack, defence, won },
  });
  return won;
}

export function rollDeclared(step: SuperStep, declared: Declared, against: Opposition): void {
  const model = findModel(step.game, declared.model);
  if (declared.holdsTurn) spend(step.game, model, Math.min(ACTION_COST, model.points), "An action");
  model.played = true;
  const success =
    typeof against === "object"
      ? contest(step, model, declared, against.vs)
      : trial(step, model, { ...declared, hardness: against });
  model.failedAt = success ? null : declared.skill;
  const damage = typeof against === "object" ? null : settleAction(step, model, declared, success);
  if (damage !== null) oweSave(step, model, { ...USUAL_SAVE, damage });
}

export function act(step: SuperStep, intent: Act): void {
  const { game, by } = step;
  if (intent.luck || intent.flag) refuse("Luck and flag belong to Pulp Action. Leave them out.");
  const own = likelyModels(game, by);
  const named = intent.character ? namedModel(game, intent.character) : null;
  const inTurn = !game.scene?.free && (named ? [named] : own).some((model) => isInPlay(game, model));
  const model = inTurn ? takeTurn(step, intent.character) : actFor(step, named ?? oneOf(own));
  requireStanding(model);
  if (inTurn && model.points < ACTION_COST) {
    refuse(
      `An action costs ${ACTION_COST} AP, and ${model.name} has ${model.points} left. Move, or end the turn with /done.`,
    );
  }
  const declared = { ...declare(step, model, intent, skillOf(model, intent.skill).name), holdsTurn: inTurn };
  const hardness = hardnessOrAsk(step, model, declared, intent.difficulty);
  if (hardness !== null) rollDeclared(step, declared, hardness);
}

export function rollSave(step: SuperStep, save: Unasked<"save">): void {
  const model = findModel(step.game, save.model);
  const [skill, hardness] = [save.skill ?? USUAL_SAVE.skill, save.hardness ?? USUAL_SAVE.hardness];
  if (trial(step, model, { skill, hardness, doing: save.reason, save: true })) return;
  if (save.damage === null) askDamage(step, model, save.reason);
  else inflict(step, model, save.damage);
}

export function callSaves(step: SuperStep, intent: IntentOf<"call-save">): void {
  if (intent.luck) refuse("Only Pulp Action has Luck. Leave luck out.");
  const call = {
    hardness: hardnessCalled(step, intent.difficulty),
    damage: intent.damage ?? null,
    reason: readPhrase(intent.reason),
  };
  for (const model of calledOn(step.game, intent.who)) {
    oweSave(step, model, { ...call, skill: skillOf(model, intent.with ?? USUAL_SAVE.skill).name }, Boolean(intent.ask));
  }
}

export function rollCheck(step: SuperStep, check: Unasked<"check">, secret = false): void {
  const model = findModel(step.game, check.model);
  const { damage, reason } = check;
  if (trial(step, model, { ...check, doing: reason, secret }) || damage === null) return;
  oweSave(step, model, { ...USUAL_SAVE, damage, reason: secret ? null : reason });
}

export function callChecks(step: SuperStep, intent: IntentOf<"check">): void {
  for (const check of checksCalled(step, intent)) {
    if (intent.ask && !intent.secret) ask(step.game, check);
    else rollCheck(step, check, Boolean(intent.secret));
  }
}

/** Our ruling: what is hidden takes TN 3. */
export function notices(step: SuperStep, model: SuperModel): boolean {
  return trial(step, model, { skill: "Sense", hardness: 3, doing: null, secret: true });
}

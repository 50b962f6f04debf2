import { rule, rulingChoices, usualRuling } from "../play/actions.ts";
import { calledOn } from "../play/gm.ts";
import { DRAWING } from "../play/scene/endings.ts";
import { answerDamage, DAMAGE_CHOICES, ruleDamage, takeDamageQuestion } from "../play/vitality.ts";
import { ownerOf } from "../state/lookup.ts";
import { inPlay, isInPlay, sceneOf, sideOf } from "../state/pieces.ts";
import { ONLY_ROLL } from "../state/questions.ts";
import type { RuleSet } from "../state/rule-set.ts";
import { ATTACK_KINDS } from "../state/supersystem-events.ts";
import { listOptions } from "../tactics/options.ts";
import { fold, namesOf, pick } from "../text/names.ts";
import { referToGm, refuse } from "../text/refusal.ts";
import { attackKindsOf, readAttackKind } from "./attack-pools.ts";
import { attack, attackAtTable, attackPurpose } from "./attacking.ts";
import { sparringMove } from "./bot/bot.ts";
import { billAgainstCap, requireWithinCap } from "./cap.ts";
import {
  act,
  callChecks,
  callSaves,
  notices,
  readTargetNumber,
  rollCheck,
  rollDeclared,
  rollSave,
  skillOf,
  USUAL_TN,
} from "./checks.ts";
import { outfit, ride } from "./driving.ts";
import { preferredFirst, sendFirst } from "./initiative.ts";
import { SUPER_FINDERS } from "./options/finders.ts";
import { superFooting } from "./options/footing.ts";
import { moveModel } from "./powers/actions.ts";
import { purposeOf, usesOf } from "./powers/custom.ts";
import { powerMeant, usablePowers } from "./powers/effects.ts";
import { ATTRIBUTES } from "./powers/standard.ts";
import {
  activate,
  activeModel,
  endTurn,
  modelsUp,
  requireTwoSides,
  roundAtTable,
  settleRound,
  startRound,
} from "./round.ts";
import { superSheets, superSkills } from "./sheets/format.ts";
import { READY_HEROES } from "./sheets/samples.ts";
import { superSheetSchema } from "./sheets/sheet.ts";
import { ACTION_COST, INCHES, type SuperGame, superGameSchema, superSettingsSchema } from "./state.ts";
import { costOfUse, useThing } from "./things.ts";

const noReactions = (): never =>
  referToGm("SuperSystem has no reactions. Free attacks are rolled for you.", "The GM can call a /gm check.");

function sidesToOpen(game: SuperGame): string[] {
  const standing = new Set(inPlay(game).map((model) => sideOf(game, model)));
  return sceneOf(game)
    .turn.order.filter((side) => standing.has(side))
    .map(String);
}

export const superSystem: RuleSet<SuperGame> = {
  name: "supersystem",
  title: "SuperSystem",
  scale: INCHES,
  schema: superGameSchema,
  settings: superSettingsSchema,
  sheets: superSheets,
  orders: ["saves", "initiative"],
  hardnesses: ["1", "2", "3", "4", "5", "6", "7", "8", "automatic"],

  vitalsOf: (_, sheet) => ({ vitality: sheet.vitality, luck: 0 }),
  raiseVitality: ({ name }, to) => `/character edit name:${name} stats:Vitality ${to}`,
  spelledOut: (_, sheet) => sheet,
  bill: billAgainstCap,
  outfit,
  skillsOf: (model) => superSkills(model.sheet).map(({ name }) => name),
  readOpposition: (model, typed) => skillOf(model, typed).name,
  weaponsOf: (game, model) => [
    ...(model ? [...namesOf(usablePowers(game, model)), ...attackKindsOf(model.sheet)] : ATTACK_KINDS),
    "escape",
  ],
  limitedOf: (_, { ownPowers = [] }) => namesOf(ownPowers.filter((power) => usesOf(power) < Infinity)),
  rollable: (_, model) => ({
    read(typed) {
      const { name, pool } = skillOf(model ?? refuse("Name a character to read that from."), typed);
      return { skill: name, pool };
    },
  }),
  readHardness: readTargetNumber,
  readSkill: (typed) =>
    (ATTRIBUTES.find(({ short }) => fold(short) === fold(typed)) ?? pick(ATTRIBUTES, typed, "attribute")).name,
  actionCost: ACTION_COST,
  costOfUse,
  usual: { lock: "Mind", search: "Sense", talk: "Mind", resist: "Strength", hardness: USUAL_TN },

  rollSave,
  notices,
  ambush(game, [model]) {
    const { turn } = sceneOf(game);
    if (!model || turn.spent) return;
    const side = sideOf(game, model);
    if (!turn.order.includes(side)) turn.order.push(side);
    Object.assign(turn, { up: side, active: null });
  },
  mask({ ap, vitality }) {
    const pools = [...ATTRIBUTES.map(({ name }) => fold(name)), "close"].map((key) => [key, { dice: 1, rerolls: 0 }]);
    return superSheetSchema.parse({ ...Object.fromEntries(pools), ap, vitality, otherPowers: [] });
  },
  heroes: READY_HEROES,
  sideOf: (_, team) => team.name,
  changedSide(game, { id }) {
    const { turn } = sceneOf(game);
    turn.holds = turn.holds.filter(({ holder, held }) => holder !== id && held !== id);
    if (turn.active === id && !turn.spent) turn.active = null;
  },
  requireCanStart({ game, by }, sides, teams, free) {
    if (!by.gm && !game.models.some((model) => ownerOf(game, model) === by.owner)) {
      referToGm("", "Only the GM or someone with a team can start a battle. Take a character with /character sample.");
    }
    // In a scene that the GM has set, the foes may all be hidden. One without turns needs none.
    if (sides.length !== 1 || !by.gm || !(free || game.draft || game.hidden.length > 0)) requireTwoSides(game, sides);
    requireWithinCap(game, teams);
  },
  firstTurn: () => ({
    order: [],
    up: null,
    active: null,
    spent: false,
    attacked: false,
    ready: [],
    acted: [],
    holds: [],
  }),
  openFight: startRound,
  roundAtTable,
  attackAtTable,
  purposeOf: attackPurpose,
  plays: {
    activate: (step, { character }) => activate(step, character),
    move: moveModel,
    attack(step, intent) {
      // Where nobody has a turn, an attack is no turn's one attack.
      const { turn, free } = step.game.scene ?? {};
      const attacked = turn?.attacked;
      if (turn && free) turn.attacked = false;
      attack(step, intent);
      if (turn && free) {
        Object.assign(turn, { attacked });
        return;
      }
      const model = activeModel(step.game);
      if (intent.endTurn && model && isInPlay(step.game, model)) endTurn(step, model.id);
    },
    act,
    ride,
    handle: useThing,
    done: (step, { character }) => endTurn(step, character),
    check: callChecks,
    "call-save": callSaves,
    damage(step, { who, amount, luck }) {
      if (luck) refuse("Only Pulp Action has Luck. Leave luck out.");
      for (const model of calledOn(step.game, who)) ruleDamage(step, model, takeDamageQuestion(step, model), amount);
    },
    volley: () => refuse("In SuperSystem models act one at a time. Name one character."),
    pass: () => refuse("SuperSystem has no pass. /done ends a model's turn."),
    react: noReactions,
    situation: noReactions,
    award: () =>
      refuse(
        "SuperSystem has no points to spend. Leave points out to award an item, or change a sheet with /character edit.",
      ),
    weapon: () => refuse("SuperSystem has no weapons table. Add a power such as Weapon +4D with /character edit."),
  },
  sharesPoints: (_, model) => [model],
  settle: settleRound,
  up: modelsUp,
  forfeit: ([model]) => ({ kind: "done", character: model?.id }),

  questions: {
    difficulty: {
      choices: (game, question) => rulingChoices({ game, rules: superSystem }, question),
      byDefault: (game, question) => usualRuling({ game, rules: superSystem }, question),
      answer(step, question, choice) {
        const hardness = rule(step, question, choice);
        if (hardness !== null) rollDeclared(step, question, hardness);
      },
    },
    check: { ...ONLY_ROLL, answer: (step, question) => rollCheck(step, question) },
    save: { ...ONLY_ROLL, answer: rollSave },
    damage: { choices: () => DAMAGE_CHOICES, byDefault: () => "1", answer: answerDamage },
    first: {
      choices: sidesToOpen,
      byDefault(game, { model }) {
        const [side, choices] = [String(preferredFirst(game, model)), sidesToOpen(game)];
        return choices.includes(side) ? side : (choices[0] ?? side);
      },
      answer: (step, { model }, choice) => sendFirst(step, model, Number(choice)),
    },
    react: null,
    end: null,
    draw: DRAWING,
    budget: null,
  },
  strideOf: ({ speed, sheet }) => speed ?? sheet.ap,
  footing: superFooting,
  options: (game, model, wanted) => listOptions(superSystem, SUPER_FINDERS, game, model, wanted),
  readWeapon(_, model, typed) {
    const power = powerMeant(model, typed);
    if (power)
      return purposeOf(power) === "attack"
        ? power.name
        : refuse(`${power.name} is no attack, and a plan attacks. Leave with out.`);
    const kind = readAttackKind(model, typed);
    return kind === "escape" ? refuse("A plan breaks a hold by itself when it must. Leave with out.") : kind;
  },
  autoplay: (game, lent) => sparringMove(superSystem, game, lent),
};

import { DIFFICULTIES } from "../dice/action-roll.ts";
import { rule, rulingChoices, usualRuling } from "../play/actions.ts";
import { secretGoals } from "../play/goals/goals.ts";
import { withHidden } from "../play/secrets/backstage.ts";
import { DAMAGE_CHOICES } from "../play/vitality.ts";
import { findModel, idsOf } from "../state/lookup.ts";
import { sceneOf } from "../state/pieces.ts";
import { ONLY_ROLL } from "../state/questions.ts";
import type { RuleSet } from "../state/rule-set.ts";
import { requireGm } from "../state/step.ts";
import { listOptions } from "../tactics/options.ts";
import { referToGm, refuse } from "../text/refusal.ts";
import { act, offerAgain, ride, rollDeclared, useThing } from "./acting.ts";
import { openFight, roundAtTable, settleTurn } from "./agenda.ts";
import { castsMove } from "./bot.ts";
import { award, bill, OVER_BUDGET, requireBudgetsSettled, settleCredit } from "./budget.ts";
import { callChecks, luckWouldHelp, notices, rollCheck } from "./checks.ts";
import { attack, attackAsStated, move, purposeOf, volley } from "./declaring.ts";
import { readRoll } from "./free-rolls.ts";
import { editWeapon } from "./gear/armoury.ts";
import { checkGear, dismount, outfit, tellGear } from "./gear/gear.ts";
import { armed, carried, countsAs } from "./gear/weapons.ts";
import { strideOf } from "./moving.ts";
import { together } from "./options/batches.ts";
import { PULP_FINDERS, pulpFooting } from "./options/finders.ts";
import { unitOf } from "./points.ts";
import { answerReaction, defaultReaction, describeSituation, react, reactionChoices } from "./reactions.ts";
import { answerDamageOrLuck, callSaves, dealDamage, rollSave } from "./saves.ts";
import { pulpSheets, READY_HEROES } from "./sheets/format.ts";
import { BASIC_SKILLS, levelOf } from "./sheets/sheet.ts";
import { skillNamed } from "./sheets/skills.ts";
import { weaponNamed } from "./shots.ts";
import { answerEnd, changedSide, usualSide } from "./sides.ts";
import { offersLuck, readDifficulty } from "./skill-rolls.ts";
import { CENTIMETRES, difficultyTable, type PulpGame, pulpGameSchema, pulpSettingsSchema } from "./state.ts";
import { done, modelsUp, pass } from "./turn-order.ts";

export const pulpAction: RuleSet<PulpGame> = {
  name: "pulp",
  title: "Pulp Action",
  scale: CENTIMETRES,
  schema: pulpGameSchema,
  settings: pulpSettingsSchema,
  sheets: pulpSheets,
  castRank: "extra",
  orders: ["react", "saves", "luck"],
  hardnesses: DIFFICULTIES,

  vitalsOf: ({ settings }, sheet) => ({
    vitality: sheet.vitality ?? settings[`${sheet.rank}-vitality`],
    luck: levelOf(sheet, "Luck"),
  }),
  raiseVitality: ({ name, sheet }, to) =>
    sheet.vitality
      ? `/character edit name:${name} stats:vitality ${to}`
      : `/game settings setting:${sheet.rank}-vitality value:${to}`,
  spelledOut: (game, sheet, ofCast) => armed(game.weapons, sheet, ofCast),
  bill(step, model, before, after, onCredit) {
    if (after) checkGear(step, model, before, after, onCredit);
    return bill(step, model, before, after, onCredit);
  },
  settleCredit(step, team, arrivals) {
    dismount(step, arrivals);
    tellGear(step, arrivals);
    settleCredit(step, team, arrivals);
  },
  outfit,
  skillsOf: ({ sheet }) => [...new Set([...BASIC_SKILLS, ...sheet.skills.map(({ name }) => name)])],
  readOpposition: ({ sheet }, typed) => skillNamed(sheet, typed),
  weaponsOf: (game, model) => (model ? carried(game.weapons, model.sheet) : game.weapons).map(({ name }) => name),
  isWeapon: (game, item) => countsAs(game.weapons, item) !== undefined,
  limitedOf: (game, sheet) => carried(game.weapons, sheet).flatMap(({ name, uses }) => (uses ? name : [])),
  rollable: (game, model) => ({
    read: (typed) => readRoll(game, model ?? refuse("Name a character to read that from."), typed),
    pulp: { rank: model?.sheet.rank ?? "hero", luck: model?.luck ?? 0, table: difficultyTable(game) },
  }),
  readHardness: readDifficulty,
  readSkill: (typed) => skillNamed({ rank: "extra", skills: [], weapons: [] }, typed),
  actionCost: 1,
  costOfUse: () => 1,
  usual: { lock: "Agility", search: "Intuition", talk: "Persuasion", resist: "Strength", hardness: "normal" },

  rollSave,
  notices,
  ambush: (game, models) => Object.assign(sceneOf(game).turn, { up: idsOf(models), acted: false }),
  mask: ({ rank }) => ({ rank, skills: [], weapons: [] }),
  roundAtTable,
  attackAtTable: attackAsStated,
  heroes: READY_HEROES,
  sideOf: usualSide,
  changedSide,
  requireCanStart(step, sides) {
    requireGm(step, "start a scene of Pulp Action");
    requireBudgetsSettled(step.game);
    if (sides.length === 0)
      referToGm(
        "Nobody is standing to play a scene.",
        "Players take a character with /character sample; /gm rest revives.",
      );
  },
  firstTurn() {
    return {
      units: [],
      up: [],
      acted: false,
      moves: [],
      freeReactions: [],
      covered: [],
      rollOffs: [],
      firstRolls: [],
      agenda: [],
      playsOn: false,
    };
  },
  openFight,
  purposeOf,
  plays: {
    move,
    attack,
    volley,
    act,
    handle: useThing,
    ride,
    react,
    pass,
    done,
    check: callChecks,
    "call-save": callSaves,
    damage: dealDamage,
    award,
    weapon: editWeapon,
    situation: describeSituation,
    activate: () => refuse("In Pulp Action whoever has the most points is up. /turn shows the order."),
  },
  sharesPoints: unitOf,
  settle: settleTurn,
  up: modelsUp,
  forfeit: (up) => ({ kind: "done", character: idsOf(up) }),

  questions: {
    difficulty: {
      choices: (game, question) => rulingChoices({ game, rules: pulpAction }, question),
      byDefault: (game, question) => usualRuling({ game, rules: pulpAction }, question),
      answer(step, question, choice) {
        const hardness = rule(step, question, choice);
        if (hardness !== null) rollDeclared(step, question, hardness);
        else if (choice === "refuse") offerAgain(step, question);
      },
    },
    check: {
      choices: (game, question) => (luckWouldHelp(game, question) ? ["roll", "luck"] : ["roll"]),
      byDefault: (game, question) =>
        offersLuck(game, findModel(game, question.model), null) && luckWouldHelp(game, question) ? "luck" : "roll",
      answer: (step, question, choice) => rollCheck(step, question, choice === "luck"),
    },
    save: { ...ONLY_ROLL, answer: rollSave },
    damage: {
      choices: (_, { luckRoll }) => (luckRoll === "not-made" ? [...DAMAGE_CHOICES, "luck"] : DAMAGE_CHOICES),
      byDefault: () => "1",
      answer: answerDamageOrLuck,
    },
    react: { choices: reactionChoices, byDefault: defaultReaction, answer: answerReaction },
    end: {
      choices: () => ["end", "free", "play"],
      byDefault: (game) => (secretGoals(withHidden(game, pulpAction, game.hidden)).length > 0 ? "play" : "end"),
      answer: answerEnd,
    },
    first: null,
    draw: null,
    budget: OVER_BUDGET,
  },
  strideOf,
  footing: pulpFooting,
  options: (game, model, wanted) => listOptions(pulpAction, PULP_FINDERS, game, model, wanted),
  together,
  autoplay: (game) => castsMove(pulpAction, game),
  readWeapon: (game, model, typed) => weaponNamed(game, model, typed).name,
};

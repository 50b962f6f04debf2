import type { Rollable } from "../dice/roll-plan.ts";
import { candidates, fold, named } from "../text/names.ts";
import { quoted, refuse } from "../text/refusal.ts";
import { carried, weaponCalled } from "./gear/weapons.ts";
import { savePool } from "./saves.ts";
import { basicSkill, isBasic, skillNamed } from "./sheets/skills.ts";
import { currentLevel } from "./skill-rolls.ts";
import type { PulpGame, PulpModel } from "./state.ts";
/** What `/roll` makes of a word: a skill, the saving throw, or the skill of a weapon that the model carries. */
export function readRoll(game: PulpGame, model: PulpModel, typed: string): ReturnType<Rollable["read"]> {
  const { sheet } = model;
  if (!basicSkill(typed) && candidates(sheet.skills, typed).length === 0) {
    if (/^(save|saving throw)$/.test(fold(typed))) {
      const { skill, luck, dice } = savePool(model);
      return { skill: `Save (${skill}${luck > 0 ? " and Luck" : ""})`, level: dice, fixed: true };
    }
    const weapon = weaponCalled(carried(game.weapons, sheet), typed);
    if (weapon)
      return { skill: `${weapon.name} (${weapon.skill})`, level: currentLevel(model, weapon.skill), rank: sheet.rank };
  }
  const skill = skillNamed(sheet, typed);
  if (!isBasic(skill) && !named(sheet.skills, skill) && sheet.rank !== "extra")
    refuse(
      `${model.name} has no skill called ${quoted(typed)}, and carries no such weapon. Check the spelling, or roll 0 for an untrained try.`,
    );
  return { skill, level: currentLevel(model, skill), rank: sheet.rank };
}

import type { Rank } from "../dice/action-roll.ts";
import { actionOdds } from "../odds/action.ts";
import type { Expected, Lever, Onslaught, Yardstick } from "../odds/felling.ts";
import { oddsAgainst } from "./forecast.ts";
import { BANDS, carried, type Weapon } from "./gear/weapons.ts";
import { savePool } from "./saves.ts";
import { levelOf, PULP_FIGURES } from "./sheets/sheet.ts";
import { poolFor } from "./skill-rolls.ts";
import type { PulpGame, PulpModel } from "./state.ts";

const EXPECTED: Record<Rank, Expected> = {
  hero: { least: 3, usual: 8, most: 15 },
  sidekick: { least: 0, usual: 5, most: 10 },
  extra: { least: 0, usual: 3, most: 8 },
};

/** A save is Luck and the better of two skills, so both of those must come down. */
function defences(foe: PulpModel): Lever[] {
  const capped = (level: number): string =>
    ["Strength", "Agility"]
      .flatMap((skill) => (levelOf(foe.sheet, skill) > level ? `${skill} ${level}` : []))
      .join(", ");
  return [
    { name: "Luck", value: foe.maxLuck, limit: foe.maxLuck - foe.luck, stats: (level) => `Luck ${level}` },
    { name: "Save", value: savePool(foe).level, limit: 1, stats: capped },
  ];
}

/** At Normal range, or the nearest that the weapon has; in the open, and without Luck. */
function onslaught(game: PulpGame, hero: PulpModel, foe: PulpModel, weapon: Weapon): Onslaught<PulpModel> {
  const band = weapon.normal === null ? BANDS.find((each) => weapon[each] !== null) : "normal";
  const pool = poolFor(game, hero, weapon.skill, band ?? "impossible", false);
  const wearsLuck = game.settings["save-lowers-luck"] === "yes";
  return {
    with: weapon.name,
    promise: actionOdds(pool) / Math.ceil(foe.vitality / weapon.damage),
    toFell(target) {
      let attacks = 0;
      for (let wounds = 0; wounds * weapon.damage < target.vitality; wounds++) {
        const luck = wearsLuck ? Math.max(0, target.luck - wounds) : target.luck;
        attacks += 1 / oddsAgainst({ ...target, luck }, weapon, pool).wounds;
      }
      return attacks;
    },
    defences: defences(foe),
  };
}

export function pulpYardstick(game: PulpGame): Yardstick<PulpModel> {
  return {
    onslaughts: (hero, foe) =>
      carried(game.weapons, hero.sheet)
        .filter(({ uses, damage }) => !uses && damage > 0)
        .map((weapon) => onslaught(game, hero, foe, weapon)),
    // An Extra that has been given Vitality of its own is a beast or a machine, and is meant to last.
    expected: ({ sheet }) =>
      sheet.vitality ? { ...EXPECTED.hero, least: EXPECTED[sheet.rank].least } : EXPECTED[sheet.rank],
    vitality: ({ sheet }) => ({ usual: game.settings[`${sheet.rank}-vitality`], most: PULP_FIGURES.vitality }),
  };
}

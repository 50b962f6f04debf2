import fc from "fast-check";
import { RANKS } from "../../../src/rules/dice/action-roll.ts";
import { STANDARD_WEAPONS } from "../../../src/rules/pulp/gear/weapons.ts";
import { BASIC_SKILLS, type PulpSheet } from "../../../src/rules/pulp/sheets/sheet.ts";
import { sameItem } from "../../../src/rules/roster-files/items.ts";
import { closeDamage, type SuperSheet } from "../../../src/rules/supersystem/sheets/sheet.ts";
import { fold, named, namesOf, readName } from "../../../src/rules/text/names.ts";
import { attempt, Refusal } from "../../../src/rules/text/refusal.ts";

/** Words and marks that mean something to one reader or another. */
export const FRAGMENTS = [
  ..."Stk Str Dge Tou Mnd Res Sen Dmg AP Vitality Close Attributes Powers Weapon Ranged Attack Mental Regeneration".split(
    " ",
  ),
  ..."Flight Super Super-Strike no none and with the Hero Sidekick extra agility Agi luck weapons carries nothing".split(
    " ",
  ),
  ..."driving whip pistol Name Team Leader Total points skills Zoë 龍 🙂 O’Hara 0 1 3 10 45 999 4D 8[1] 2.5".split(" "),
  ...`× + - — -- = @ # ' ’ : ; , . / | * ( ) [ ] { } \\ " “ ”`.split(" "),
];

export function soup(fragments: string[], maxLength: number, gaps = ["", " ", " ", " ", "\n", ", "]) {
  const piece = fc.tuple(fc.constantFrom(...fragments), fc.constantFrom(...gaps)).map((parts) => parts.join(""));
  return fc.array(piece, { minLength: 1, maxLength, size: "max" }).map((pieces) => pieces.join(""));
}

const phrase = soup(FRAGMENTS, 3, ["", " "]).map((text) => text.trim());
const unquoted = phrase.filter((text) => !/["“”]/.test(text));

export const names = fc
  .oneof(
    phrase,
    fc.constantFrom("=SUM(A1)", "-x", "'x", "''=x", "a;=1", "O’Hara", "#1", "Stk", "Name", "“Doc”", "007"),
    fc.string({ unit: "grapheme" }),
  )
  .map((typed) => attempt(() => readName(typed)))
  .filter((name): name is string => !(name instanceof Refusal));

const pool = fc.record({ dice: fc.integer({ min: 1, max: 100 }), rerolls: fc.oneof(fc.nat(1), fc.nat(100)) });
const power = fc.option(pool, { freq: 2 });

/** Things to carry, under any names but those of Pulp Action's usual weapons. */
const kit = fc
  .uniqueArray(
    fc.record({
      name: unquoted.filter((name) => name.length <= 40 && !named(STANDARD_WEAPONS, name)),
      count: fc.constantFrom(1, 1, 3, 999),
    }),
    { maxLength: 12, comparator: (a, b) => sameItem(a.name, b.name) },
  )
  .map((items) => (items.length > 0 ? { items } : {}));

export const superSheet: fc.Arbitrary<SuperSheet> = fc
  .record({
    ap: fc.integer({ min: 1, max: 100 }),
    vitality: fc.integer({ min: 1, max: 999 }),
    strike: pool,
    strength: pool,
    dodge: pool,
    toughness: pool,
    mind: pool,
    resolve: pool,
    sense: pool,
    close: power,
    weapon: power,
    ranged: power,
    mental: power,
    regeneration: power,
    flight: fc.boolean(),
    otherPowers: fc.uniqueArray(unquoted, { maxLength: 12, selector: fold }),
    kit,
  })
  .map(({ kit, ...sheet }) => ({ ...sheet, ...kit, close: sheet.close ?? closeDamage(sheet) }))
  .filter(({ close }) => close.dice <= 100 && close.rerolls <= 100);

const level = fc.nat(10);
const shortName = unquoted.filter((name) => name.length <= 40);
const special = shortName.filter((name) => !BASIC_SKILLS.some((skill) => fold(skill) === fold(name)));

export const pulpSheet: fc.Arbitrary<PulpSheet> = fc
  .record({
    rank: fc.constantFrom(...RANKS),
    basic: fc.subarray([...BASIC_SKILLS]),
    levels: fc.tuple(fc.nat(5), fc.nat(5), level, level, level, level),
    special: fc.uniqueArray(fc.record({ name: special, level }), { maxLength: 24, selector: ({ name }) => fold(name) }),
    weapons: fc.shuffledSubarray(namesOf(STANDARD_WEAPONS)),
    kit,
    figures: fc.record(
      { vitality: fc.integer({ min: 1, max: 99 }), speed: fc.integer({ min: 1, max: 100 }) },
      { requiredKeys: [] },
    ),
  })
  .map(({ rank, basic, levels, special, weapons, kit, figures }) => ({
    ...kit,
    ...figures,
    rank,
    skills: [...basic.map((name, index) => ({ name, level: levels[index] ?? 0 })), ...special],
    weapons,
  }));

/** The refusal's message, so that a test fails if there is none. */
export function refusalOf(action: () => unknown) {
  const result = attempt(action);
  if (result instanceof Refusal) return result.message;
  throw new Error(`Not refused: ${JSON.stringify(result)}`);
}

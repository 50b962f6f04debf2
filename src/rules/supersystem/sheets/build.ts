import { type Pool, poolText } from "../../dice/goals.ts";
import { checkItemLimits, type Item, itemCalled, listAfter } from "../../roster-files/items.ts";
import { atMost, fits, LIMITS } from "../../text/limits.ts";
import { candidates, fold, named, pick } from "../../text/names.ts";
import { listed, quoted, refuse } from "../../text/refusal.ts";
import type { OwnPower } from "../powers/custom.ts";
import { OWN_POWER_LIMITS, ownPowerIn } from "../powers/custom.ts";
import {
  ATTACK_POWERS,
  type Attribute,
  eachPower,
  POOL_POWERS,
  POWER_KEYS,
  POWERS,
  type PoolPower,
} from "../powers/standard.ts";
import type { Entry, Figure } from "./scan.ts";
import { closeDamage, SHEET_LIMITS, type SuperSheet } from "./sheet.ts";
import { ATTRIBUTE_KEYS, isAmong, REQUIRED, type Trait, traitName, traitSpelt } from "./words.ts";

/** A profile's entries, gathered by what they speak of. */
interface Profile {
  figures: Map<Trait, Figure>;
  supers: Map<Trait, number>;
  dropped: Set<Trait>;
  otherPowers: string[];
  ownPowers: OwnPower[];
  items: Item[];
}

/** The sheet that these entries describe, with whatever they leave out derived or taken from `base`. */
export function buildSheet(entries: readonly Entry[], base: SuperSheet | undefined, edited = false): SuperSheet {
  const profile = gather(entries, base);
  if (edited) readTextAfresh(profile);
  if (profile.ownPowers.length > OWN_POWER_LIMITS.powers)
    refuse(`A sheet holds at most ${OWN_POWER_LIMITS.powers} powers of your own. Take some out.`);
  const { figures, supers, dropped } = profile;
  const missing = REQUIRED.filter((stat) => !base && !figures.has(stat)).map(traitName);
  if (missing.length > 0)
    refuse(`The stats leave out ${listed(missing)}. Give each a number, like ${missing[0]} 4, or start from a sample.`);
  assignDamage(profile, base);

  // A bracket already includes its Super-X, so the power counts only where no bracket was typed.
  const attribute = (key: Attribute | PoolPower): Pool =>
    checkedPool(key, {
      dice: figures.get(key)?.dice ?? base?.[key]?.dice,
      rerolls: figures.get(key)?.rerolls ?? supers.get(key) ?? base?.[key]?.rerolls,
    });
  const power = (key: PoolPower): Pool | null =>
    !dropped.has(key) && (figures.has(key) || supers.has(key) || base?.[key]) ? attribute(key) : null;
  const strength = attribute("strength");
  const powers = eachPower(power, (key) => !dropped.has(key) && (figures.has(key) || (base?.[key] ?? false)));
  return {
    ap: checkedNumber("ap", figures.get("ap") ?? { dice: base?.ap }),
    vitality: checkedNumber("vitality", figures.get("vitality") ?? { dice: base?.vitality }),
    strike: attribute("strike"),
    strength,
    dodge: attribute("dodge"),
    toughness: attribute("toughness"),
    mind: attribute("mind"),
    resolve: attribute("resolve"),
    sense: attribute("sense"),
    close: closeOf(figures.get("close"), closeDamage({ strength, ...powers }), base),
    ...powers,
    ...(profile.ownPowers.length > 0 && { ownPowers: profile.ownPowers }),
    otherPowers: profile.otherPowers,
    ...(profile.items.length > 0 && { items: profile.items }),
  };
}

function gather(entries: readonly Entry[], base: SuperSheet | undefined): Profile {
  const otherPowers = [...(base?.otherPowers ?? [])];
  const profile: Profile = {
    figures: new Map(),
    supers: new Map(),
    dropped: new Set(),
    otherPowers,
    ownPowers: [...(base?.ownPowers ?? [])],
    items: entries.some((entry) => entry.kind === "carries" && !entry.also) ? [] : (base?.items ?? []),
  };
  let last: Entry | undefined;
  for (const entry of entries) {
    if (entry.kind === "trait") setOnce(profile.figures, entry.trait, entry.figure, traitName(entry.trait));
    else if (entry.kind === "drop") drop(profile, entry.power, base);
    else if (entry.kind === "carries") profile.items = listAfter(profile.items, entry.items);
    else if (entry.kind === "own") learn(profile, entry.power, base?.otherPowers ?? []);
    else if (entry.kind === "other") otherPowers.push(entry.power);
    else if (!entry.trait && last?.kind === "other") otherPowers.push(`${otherPowers.pop()}, Super × ${entry.level}`);
    else {
      const trait = entry.trait ?? (last?.kind === "trait" ? last.trait : undefined);
      if (!isAmong([...ATTRIBUTE_KEYS, ...POOL_POWERS], trait))
        refuse(`Super × ${entry.level} belongs to no power. Put it straight after one, like Weapon +4D, Super × 1.`);
      setOnce(profile.supers, trait, entry.level, `The Super of ${traitName(trait)}`);
    }
    last = entry;
  }
  checkItemLimits(profile.items);
  const both = [...profile.dropped].find((trait) => profile.figures.has(trait));
  if (both) refuse(`${traitName(both)} is both given and dropped. Keep one of the two.`);
  return { ...profile, otherPowers: checkedPowers(otherPowers) };
}

/** A power takes the place of the one of its name, and of any `stale` text that was an attempt at it. */
function learn({ ownPowers, otherPowers }: Profile, power: OwnPower, stale: readonly string[]): void {
  const known = named(ownPowers, power.name);
  if (known) ownPowers[ownPowers.indexOf(known)] = power;
  else ownPowers.push(power);
  for (const text of stale) {
    const alike = fold(text.replace(/[\d:([].*/s, "")) === fold(power.name);
    if (alike && otherPowers.includes(text)) otherPowers.splice(otherPowers.indexOf(text), 1);
  }
}

/** Text that was stored, quoted or imported starts to work only when someone edits its sheet. */
function readTextAfresh(profile: Profile): void {
  for (const text of [...profile.otherPowers]) {
    const power = ownPowerIn(text);
    if (power && !named(profile.ownPowers, power.name)) learn(profile, power, [text]);
  }
}

function setOnce<T>(values: Map<Trait, T>, trait: Trait, value: T, name: string): void {
  if (values.has(trait)) refuse(`${name} is given twice. Keep one of the two.`);
  values.set(trait, value);
}

function drop(profile: Profile, power: string, base: SuperSheet | undefined): void {
  const own = named(profile.ownPowers, power.replace(/[\d([].*/s, ""));
  if (own && !profile.otherPowers.includes(power)) {
    profile.ownPowers.splice(profile.ownPowers.indexOf(own), 1);
    return;
  }
  const powers = profile.otherPowers.map((name, index) => ({ name, index }));
  const other = named(powers, power);
  const trait = other ? undefined : traitSpelt(power);
  const superOf = other ? undefined : traitSpelt(/^super(.*)/i.exec(power)?.[1] ?? "");
  const item = other ? undefined : itemCalled(profile.items, power);
  if (isAmong(POWER_KEYS, trait)) profile.dropped.add(trait);
  else if (item) profile.items = profile.items.filter((each) => each !== item);
  else if (superOf) setOnce(profile.supers, superOf, 0, `The Super of ${traitName(superOf)}`);
  else if (trait) refuse(`${traitName(trait)} cannot be dropped. Give it a new number instead.`);
  else if (!base || candidates(powers, power).length === 0)
    refuse(`The sheet has no ${quoted(power)} to drop. If “no” is part of a power, put that in quotes.`);
  else profile.otherPowers.splice(pick(powers, power, "power").index, 1);
}

/** Dmg is the pool of the primary attack, with every power already counted in. This hands it to that attack. */
function assignDamage({ figures, supers, dropped }: Profile, base: SuperSheet | undefined): void {
  const damage = figures.get("damage");
  if (!damage) return;
  const typedDice = (key: Trait): number | undefined => figures.get(key)?.dice;
  const attacks = ATTACK_POWERS.filter((key) => !dropped.has(key) && (figures.has(key) || base?.[key]));
  const primary = attacks[0] ?? "close";
  const added = POOL_POWERS.reduce((sum, key) => sum + ((POWERS[key].addsToClose && typedDice(key)) || 0), 0);
  const closeDice = typedDice("close") ?? (typedDice("strength") ?? Number.NaN) + added;
  const attack =
    attacks.find((key) => (typedDice(key) ?? damage.dice) === damage.dice) ??
    (closeDice === damage.dice ? "close" : primary);
  const own = figures.get(attack);
  const rerolls = own?.rerolls ?? damage.rerolls ?? supers.get(attack);
  if ((own?.dice ?? damage.dice) !== damage.dice || (damage.rerolls ?? rerolls) !== rerolls) {
    const [dmg, pool] = [checkedPool("damage", damage), checkedPool(attack, own ?? {})].map(poolText);
    refuse(`Dmg is ${dmg} but ${traitName(attack)} is ${pool}. Make them agree, or leave Dmg out.`);
  }
  figures.set(attack, { dice: damage.dice, rerolls });
}

/** Close damage follows Strength and Weapon through an edit, keeping any difference that the sheet had from them. */
function closeOf(typed: Figure | undefined, derived: Pool, base: SuperSheet | undefined): Pool {
  const difference = (part: keyof Pool): number => (base ? base.close[part] - closeDamage(base)[part] : 0);
  return checkedPool("close", {
    dice: typed?.dice ?? Math.max(1, derived.dice + difference("dice")),
    rerolls: typed?.rerolls ?? Math.max(0, derived.rerolls + difference("rerolls")),
  });
}

function checkedPool(trait: Trait, { dice, rerolls = 0 }: Figure): Pool {
  const name = traitName(trait);
  if (dice === undefined) refuse(`${name} needs a pool. Write it like ${name} 4D.`);
  if (dice < 1) refuse(`${name} needs at least one die. Write it like ${name} 1.`);
  if (dice > LIMITS.dice || rerolls > LIMITS.dice)
    refuse(`${name} is too large: a pool holds at most ${LIMITS.dice} dice and ${LIMITS.dice} re-rolls. Lower it.`);
  return { dice, rerolls };
}

function checkedNumber(stat: "ap" | "vitality", { dice = 0, rerolls }: Figure): number {
  const name = traitName(stat);
  if (rerolls !== undefined || dice < 1 || dice > SHEET_LIMITS[stat])
    refuse(`${name} is a plain number from 1 to ${SHEET_LIMITS[stat]}. Write it like ${name} 7.`);
  return dice;
}

function checkedPowers(powers: readonly string[]): string[] {
  const distinct = [...new Map(powers.map((power) => [fold(power), power])).values()];
  const long = distinct.find((power) => !fits(power, SHEET_LIMITS.powerText));
  if (long) refuse(`A power holds ${atMost(long, SHEET_LIMITS.powerText)}. Shorten ${quoted(long)}.`);
  if (distinct.length > SHEET_LIMITS.otherPowers)
    refuse(`A sheet holds at most ${SHEET_LIMITS.otherPowers} powers that are only text. Take some out.`);
  return distinct;
}

import { distanceText, readRange } from "../../battlefield/distances.ts";
import type { IntentOf } from "../../state/intents.ts";
import { note } from "../../state/step.ts";
import { fold, named, namesOf, readName } from "../../text/names.ts";
import { listed, referToGm, refuse } from "../../text/refusal.ts";
import { skillNamed } from "../sheets/skills.ts";
import { CENTIMETRES, type PulpStep } from "../state.ts";
import { BANDS, carried, type Weapon, weaponSchema } from "./weapons.ts";

const MOST_WEAPONS = 40;

export function weaponText(weapon: Weapon): string {
  const bands = BANDS.flatMap((band) => {
    const range = weapon[band];
    return range === null ? [] : `${band} ${range === 0 ? "in contact" : `to ${distanceText(CENTIMETRES, range)}`}`;
  });
  const extras = `${weapon.blast ? `, blast ${weapon.blast} cm` : ""}${weapon.uses ? `, uses ${weapon.uses}` : ""}`;
  return `${weapon.name} (${weapon.skill}): ${bands.join(", ")}; damage ${weapon.damage}${extras}`;
}

function remove(step: PulpStep, weapon: Weapon): void {
  const { game } = step;
  if (["Fists", "Pistol"].includes(weapon.name))
    refuse(`Everyone falls back on ${weapon.name}, so it stays. Edit it instead.`);
  const carriers = game.models.filter((model) => carried(game.weapons, model.sheet).includes(weapon));
  if (carriers.length > 0)
    refuse(`${weapon.name} is carried by ${listed(namesOf(carriers))}. Change their sheets first.`);
  game.weapons = game.weapons.filter((other) => other !== weapon);
  note(step, "gm", `${weapon.name} is off the weapons table.`);
}

/** Adds a weapon to the table, or changes what the GM names of one that is there. */
export function editWeapon(step: PulpStep, intent: IntentOf<"weapon">): void {
  const { game } = step;
  const known = named(game.weapons, intent.name);
  if (intent.remove) {
    remove(step, known ?? referToGm("The table has no weapon of that name.", "/gm weapon alone lists it."));
    return;
  }
  if (!known && game.weapons.length >= MOST_WEAPONS)
    refuse(`The table holds at most ${MOST_WEAPONS} weapons. Remove one first.`);
  const weapon: Weapon = known ?? {
    name: readName(intent.name),
    skill: "Weapons",
    simple: null,
    normal: null,
    difficult: null,
    extreme: null,
    damage: 1,
  };
  if (intent.skill) weapon.skill = skillNamed({ rank: "extra", skills: [], weapons: [] }, intent.skill);
  weapon.damage = intent.damage ?? weapon.damage;
  for (const word of ["blast", "uses"] as const) {
    const figure = intent[word];
    if (figure === 0) delete weapon[word];
    else if (figure && weapon.name === "Fists")
      refuse(`Everyone falls back on Fists, so they take no ${word}. Add another weapon.`);
    else if (figure) weapon[word] = figure;
  }
  for (const band of BANDS) {
    const typed = intent[band];
    if (typed) weapon[band] = fold(typed) === "none" ? null : readRange(CENTIMETRES, typed);
  }
  const ranges = BANDS.flatMap((band) => weapon[band] ?? []);
  if (ranges.length === 0)
    refuse(`${weapon.name} needs a range. Give at least one, such as normal:20 or normal:contact.`);
  if (ranges.some((range, index) => range <= (ranges[index - 1] ?? -1))) {
    refuse(
      `Each harder range must be longer than the one before, which is not so in ${weaponText(weapon)}. Set a range to none to drop it.`,
    );
  }
  if (!weaponSchema.safeParse(weapon).success) refuse("A range is at most 1000 cm. Give a shorter one.");
  if (!known) game.weapons.push(weapon);
  note(step, "gm", `${weaponText(weapon)}.`);
}

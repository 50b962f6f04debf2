import { itemsIn, itemText, UNARMED } from "../../roster-files/items.ts";
import type { IntentOf } from "../../state/intents.ts";
import { isSheetPrivate } from "../../state/secrets.ts";
import { note, noteForGm, requireGm } from "../../state/step.ts";
import { candidates, fold, namesOf } from "../../text/names.ts";
import { listed, quoted, referToGm, refuse } from "../../text/refusal.ts";
import { slipFor } from "../../text/stats-text.ts";
import { MAKE_A_WEAPON } from "../sheets/readings.ts";
import type { PulpSheet } from "../sheets/sheet.ts";
import { PULP_FIGURES } from "../sheets/sheet.ts";
import type { PulpModel, PulpStep } from "../state.ts";
import { isCast } from "../state.ts";
import { carried, itemsOn, weaponCalled } from "./weapons.ts";

/** “Pistle” is too far from Pistol to be a slip of the finger, but it begins alike and is as long. */
function looksLike(typed: string, weapon: string): boolean {
  return typed.length === weapon.length && fold(typed).slice(0, -2) === fold(weapon).slice(0, -2) && weapon.length > 5;
}

/** What is not on the weapons table is only carried, unless it looks like a slip for something that is. */
function checkItems({ game }: PulpStep, before: PulpSheet | null, after: PulpSheet): void {
  const had = namesOf(before ? itemsIn(before) : []);
  const items = namesOf(itemsOn(game.weapons, after)).filter(
    (name) => !weaponCalled(game.weapons, name) && !had.includes(name),
  );
  for (const item of items) {
    const [first, second] = candidates(game.weapons, item);
    if (first && second) refuse(`${quoted(item)} could be ${first.name} or ${second.name}. Type more of the name.`);
    const meant = slipFor(item, namesOf(game.weapons)) ?? namesOf(game.weapons).find((name) => looksLike(item, name));
    if (meant)
      refuse(
        `The weapons table has no ${quoted(item)}. Did you mean ${meant}? If it is no weapon, give it a longer name.`,
      );
  }
}

/** An import shows no sheets, so it says here what is no weapon, and who has none. */
export function tellGear(step: PulpStep, arrivals: readonly PulpModel[]): void {
  const { game } = step;
  const tell = arrivals.some((model) => isSheetPrivate(game, model)) ? noteForGm : note;
  const items = arrivals.flatMap(({ sheet }) => itemsOn(game.weapons, sheet).map((item) => itemText(item)));
  const unarmed = arrivals.filter(({ sheet }) => carried(game.weapons, sheet).length === 1);
  if (items.length > 0)
    tell(step, "roster", `Carried, but not weapons: ${listed([...new Set(items)], "and", 40)}. ${MAKE_A_WEAPON}`);
  if (unarmed.length > 0) tell(step, "roster", `With no weapon but ${UNARMED}: ${listed(namesOf(unarmed))}.`);
}

export function checkGear(
  step: PulpStep,
  model: PulpModel,
  before: PulpSheet | null,
  after: PulpSheet,
  imported = false,
): void {
  checkItems(step, before, after);
  if (step.by.gm || isCast(step.game, model)) return;
  if (after.vitality && after.vitality !== before?.vitality)
    referToGm("", `Only the GM can give ${model.name} Vitality of their own. Leave it out, and their rank decides.`);
  if (after.speed && after.speed !== before?.speed && !imported)
    referToGm("", `Only the GM can give ${model.name} a speed. Leave it out, and ask for a /gm set.`);
}

function withSpeed({ speed: _, ...sheet }: PulpSheet, speed: number): PulpSheet {
  return speed > 0 ? { ...sheet, speed } : sheet;
}

/** A horse that one GM gave does not follow its rider into another's game. */
export function dismount(step: PulpStep, arrivals: readonly PulpModel[]): void {
  const riders = arrivals.filter((model) => model.sheet.speed && !step.by.gm && !isCast(step.game, model));
  for (const model of riders) model.sheet = withSpeed(model.sheet, 0);
  if (riders.length > 0) note(step, "roster", `On foot here, until the GM gives a speed: ${listed(namesOf(riders))}.`);
}

export function outfit(step: PulpStep, model: PulpModel, { vitality, speed }: IntentOf<"set">): void {
  if (vitality && vitality > model.maxVitality && step.by.gm && isCast(step.game, model)) {
    if (vitality > PULP_FIGURES.vitality)
      refuse(`Vitality is at most ${PULP_FIGURES.vitality} in Pulp Action. Give less.`);
    model.sheet = { ...model.sheet, vitality };
    model.maxVitality = vitality;
  }
  if (typeof speed !== "number") return;
  requireGm(step, "give a speed");
  model.sheet = withSpeed(model.sheet, speed);
  const tell = isSheetPrivate(step.game, model) ? noteForGm : note;
  tell(step, "gm", speed > 0 ? `${model.name} now moves ${speed} cm at a time.` : `${model.name} is on foot.`);
}

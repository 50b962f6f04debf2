import type { Cell } from "../../battlefield/cells.ts";
import { distance } from "../../battlefield/cells.ts";
import { inSight } from "../../battlefield/sight.ts";
import { liesLow } from "../../play/secrets/blasted.ts";
import { cellOf, inPlay, pieceOf, standingWhere, statedFrom } from "../../state/pieces.ts";
import { candidates, fold, named, pick } from "../../text/names.ts";
import { quoted, refuse } from "../../text/refusal.ts";
import { attackKindsOf, CLOSE_WORDS } from "../attack-pools.ts";
import type { SuperGame, SuperModel, SuperStep } from "../state.ts";
import type { OwnPower } from "./custom.ts";
import { blastOf, purposeOf, usesOf, whyText, wordsFor } from "./custom.ts";
import type { Said } from "./vocabulary.ts";
import { WORDS } from "./vocabulary.ts";
export function usesLeft(game: SuperGame, model: SuperModel, power: OwnPower): number {
  const limit = usesOf(power);
  if (limit === Infinity) return limit;
  const used = pieceOf(game, model)?.used?.find((each) => each.power === fold(power.name));
  return Math.max(0, limit - (used?.times ?? 0));
}

/** The powers of its own that a model can use and has not used up. `purposeOf` says what each is for. */
export function usablePowers(game: SuperGame, model: SuperModel): OwnPower[] {
  return (
    model.sheet.ownPowers?.filter((power) => purposeOf(power) !== "passive" && usesLeft(game, model, power) > 0) ?? []
  );
}

/** The power that was typed, if it means one. The book's attacks keep their names, and the starts of them. */
export function powerMeant(model: SuperModel, typed: string | null | undefined): OwnPower | undefined {
  if (!typed) return undefined;
  const { ownPowers = [], otherPowers } = model.sheet;
  const books = [...attackKindsOf(model.sheet), "escape", ...CLOSE_WORDS].map((name) => ({ name }));
  if (!named(ownPowers, typed) && candidates(books, typed).length > 0) return undefined;
  if (candidates(ownPowers, typed).length === 0) {
    const text = otherPowers.find((power) => fold(power).startsWith(fold(typed)));
    if (text)
      refuse(
        `${quoted(text)} is only text, which the bot does not apply.`,
        whyText(text) ?? "/help powers shows the words that make it work.",
      );
    return undefined;
  }
  const power = pick(ownPowers, typed, "power");
  if (purposeOf(power) === "passive")
    refuse(`${power.name} is always at work, so there is nothing to use. Choose another.`);
  return power;
}

export function requireUseLeft(game: SuperGame, model: SuperModel, power: OwnPower): void {
  if (usesLeft(game, model, power) === 0)
    refuse(`${model.name} has used up ${power.name} until the next scene or a rest. Choose something else.`);
}

/** Our ruling: uses are counted within a scene, hit or miss, and come back with the next scene or a rest. */
export function spendUse(step: SuperStep, model: SuperModel, power: OwnPower): void {
  const { game } = step;
  const piece = pieceOf(game, model);
  if (!piece || usesOf(power) === Infinity) return;
  requireUseLeft(game, model, power);
  const left = usesLeft(game, model, power) - 1;
  const others = piece.used?.filter((each) => each.power !== fold(power.name)) ?? [];
  piece.used = [...others, { power: fold(power.name), times: usesOf(power) - left }];
  step.events.push({ kind: "use-spent", name: model.name, with: power.name, left });
}

export function applyWord(
  step: SuperStep,
  { name, pool }: OwnPower,
  { word, figure = 0 }: Said,
  user: SuperModel,
  target: SuperModel,
): void {
  WORDS[word].apply?.(step, { user, target, name, figure, pool: pool ?? { dice: 1, rerolls: 0 } });
}

/** Whether an aid would do this model any good, wherever they stand. */
export function wouldHelp(game: SuperGame, power: OwnPower, target: SuperModel): boolean {
  return wordsFor(power, "aid").some(({ word }) => WORDS[word].helps?.(game, target));
}

/** The cells that a power's blast reaches. With no map, or no blast, there are none. */
export function areaOf(game: SuperGame, power: OwnPower, aim: SuperModel | Cell): (cell: Cell) => boolean {
  const [{ field }, radius, centre] = [game, blastOf(power), "x" in aim ? aim : cellOf(game, aim)];
  if (!field || !centre || radius === 0) return () => false;
  return (cell) => Math.round(distance(centre, cell)) <= radius && inSight(field, centre, cell);
}

/** Who is attacked by a power that is aimed at a model or a cell: the model aimed at first, and never its user. */
export function caughtBy(game: SuperGame, user: SuperModel, power: OwnPower, aim: SuperModel | Cell): SuperModel[] {
  const radius = blastOf(power);
  const aimed = "x" in aim ? [] : [aim];
  if (radius === 0) return aimed;
  const stated = "x" in aim ? undefined : statedFrom(game, aim);
  const near = game.field
    ? standingWhere(game, areaOf(game, power, aim))
    : inPlay(game).filter(({ id }) => (stated?.get(id) ?? Infinity) <= radius);
  return [...aimed, ...near.filter((model) => model !== user && model !== aim && !liesLow(game, user, model))];
}

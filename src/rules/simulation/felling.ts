import type { Part } from "../adventures/format.ts";
import type { Expected, Lever, Onslaught, Yardstick } from "../odds/felling.ts";
import { blankModel } from "../play/roster/characters.ts";
import { sideName } from "../play/roster/teams.ts";
import { pulpYardstick } from "../pulp/felling.ts";
import { isPulpGame } from "../pulp/state.ts";
import { rulesOf } from "../referee/registry.ts";
import type { Game, Model } from "../state/game.ts";
import { groupName, modelById, ownerOf, teamOf } from "../state/lookup.ts";
import type { Seen } from "../state/secrets.ts";
import { SUPER_YARDSTICK } from "../supersystem/felling.ts";
import { fold, namesOf } from "../text/names.ts";
import { attempt, Refusal } from "../text/refusal.ts";

/** So many of a party's attacks are worked out exactly, which bounds the work however large it is. */
const SHORTLIST = 8;
/** So many of the ready-made characters stand in for a party that has yet to come. */
const STAND_INS = 3;

/** What it takes to fell a foe, for the GM alone. */
export interface Sizing {
  /** The foe, or a crowd that is alike. */
  name: string;
  crowd: boolean;
  /** The mean number of the party's best attack. */
  attacks: number;
  hero: string;
  with: string;
  /** There is no party yet, so the hero is a ready-made one. */
  standIn: boolean;
  /** A change to its sheet, where `attacks` is far from what a GM expects. */
  advice: { stats: string; attacks: number } | null;
}

type Attack = Onslaught<Model> & { hero: string };

function yardstickOf(game: Game): Yardstick<Model> {
  return (isPulpGame(game) ? pulpYardstick(game) : SUPER_YARDSTICK) as Yardstick<Model>;
}

/** The same model with another sheet. What it has lost stays lost. */
function refitted(game: Game, model: Model, sheet: unknown): Model {
  const { vitality, luck } = rulesOf(game).vitalsOf(game, sheet);
  const [wounds, luckLost] = [model.maxVitality - model.vitality, model.maxLuck - model.luck];
  return { ...model, sheet, maxVitality: vitality, vitality: vitality - wounds, maxLuck: luck, luck: luck - luckLost };
}

/** A model that is on no roster. */
function imagined(game: Game, name: string, sheet: unknown): Model {
  return refitted(game, blankModel({ ...game }, { id: 0 }, name, sheet), rulesOf(game).spelledOut(game, sheet, true));
}

function partyOf(game: Game): Model[] {
  return game.models.filter((model) => typeof ownerOf(game, model) === "number" && !teamOf(game, model).benched);
}

function bestOf(attacks: readonly Attack[], foe: Model): { attack: Attack; count: number } | undefined {
  return attacks.map((attack) => ({ attack, count: attack.toFell(foe) })).sort((a, b) => a.count - b.count)[0];
}

/** The setting between two that comes nearest to `usual`. The count rises with the setting. */
function nearest(ends: [number, number], usual: number, countAt: (value: number) => number): number {
  const least = Math.min(...ends);
  let [low, high] = [least, Math.max(...ends)];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (countAt(middle) >= usual) high = middle;
    else low = middle + 1;
  }
  return low > least && countAt(low - 1) * countAt(low) > usual ** 2 ? low - 1 : low;
}

/** Pulls each lever in turn, until the foe is as a GM expects. */
function rebalanced(
  game: Game,
  foe: Model,
  attack: Attack,
  levers: readonly Lever[],
  { least, usual, most }: Expected,
): { stats: string; foe: Model } | null {
  const changes = new Map<string, string>();
  const changed = (all: Map<string, string>): Model => {
    const stats = [...all.values()].filter(Boolean).join(", ");
    const sheet = attempt(() => rulesOf(game).sheets.read(stats, { base: foe.sheet, edited: true }));
    return sheet instanceof Refusal ? foe : refitted(game, foe, sheet);
  };
  for (const { name, value, limit, stats } of levers) {
    const countAt = (at: number): number => attack.toFell(changed(new Map(changes).set(name, stats(at))));
    const best = nearest([value, limit], usual, countAt);
    if (best === value) continue;
    const count = countAt(best);
    changes.set(name, stats(best));
    if (count >= least && count <= most) break;
  }
  const after = changes.size > 0 ? changed(changes) : foe;
  return after === foe ? null : { stats: [...changes.values()].join(", "), foe: after };
}

function sizeUp(game: Game, party: readonly Model[], foe: Model, name: string, crowd: boolean): Sizing | null {
  const yardstick = yardstickOf(game);
  const standIns = (): Model[] =>
    rulesOf(game)
      .sheets.samples.slice(0, STAND_INS)
      .map((sample) => imagined(game, sample.name, sample.sheet));
  const all = (party.length > 0 ? party : standIns()).flatMap((hero) =>
    yardstick.onslaughts(hero, foe).map((attack) => ({ ...attack, hero: hero.name })),
  );
  const attacks = all.sort((a, b) => b.promise - a.promise).slice(0, SHORTLIST);
  const best = bestOf(attacks, foe);
  if (!best) return null;
  const { attack, count } = best;
  const expected = yardstick.expected(foe);
  const { usual, most } = yardstick.vitality(foe);
  const wounds = foe.maxVitality - foe.vitality;
  const vitality = (limit: number): Lever => ({
    name: "Vitality",
    value: foe.maxVitality,
    limit: Math.max(limit, wounds + 1),
    stats: (value) => `Vitality ${value}`,
  });
  const lower = [vitality(usual), ...attack.defences, vitality(1)].filter(({ value, limit }) => limit < value);
  // A crowd is meant to fall quickly, and so is a foe that the GM has wounded.
  const frail = count < expected.least && !crowd && wounds === 0;
  const levers = count > expected.most ? lower : frail ? [vitality(most)] : [];
  const change = rebalanced(game, foe, attack, levers, expected);
  const after = change && bestOf(attacks, change.foe);
  const advice = change && after ? { stats: change.stats, attacks: after.count } : null;
  return { name, crowd, attacks: count, hero: attack.hero, with: attack.with, standIn: party.length === 0, advice };
}

function isNoFoe(side: string | undefined): boolean {
  return ["none", "players"].includes(fold(side ?? ""));
}

/** A part of an adventure, before it is on any roster. */
export function sizeUpPart(game: Seen, { name, counts = [], side }: Part, sheet: unknown): Sizing | null {
  const crowd = counts.some((count) => count > 1);
  return isNoFoe(side) ? null : sizeUp(game, partyOf(game), imagined(game, name, sheet), name, crowd);
}

function figures({ sheet, vitality }: Model): string {
  return JSON.stringify([sheet, vitality]);
}

/** The foe that a step has made, or whose sheet or Vitality it has changed. */
export function sizeUpChange(before: Seen, game: Seen): Sizing | null {
  const changed = game.models.filter((model) => {
    if (typeof ownerOf(game, model) === "number" || model.vitality === 0) return false;
    const was = modelById(before, model.id);
    return !was || figures(was) !== figures(model);
  });
  return sizeUpFoes(game, changed);
}

/** The first of these. Those that are like it are sized as one. */
export function sizeUpFoes(game: Seen, foes: readonly Model[]): Sizing | null {
  const rules = rulesOf(game);
  const sideOf = (model: Model): string => fold(model.side ?? sideName({ game, rules }, teamOf(game, model)));
  const [foe] = foes;
  if (!foe || isNoFoe(foe.side)) return null;
  const party = partyOf(game);
  const against = party.filter((hero) => sideOf(hero) !== sideOf(foe));
  if (party.length > 0 && against.length === 0) return null;
  const alike = foes.filter((model) => figures(model) === figures(foe));
  const group = groupName(foe);
  const namesakes = game.models.filter((model) => model.name === group || (group && groupName(model) === group));
  const whole = alike.length > 1 && namesakes.length === alike.length && namesakes.every((it) => alike.includes(it));
  return sizeUp(game, against, foe, (whole && group) || namesOf(alike).join(", "), namesakes.length > 1);
}

import type { Expectation } from "../../../records/table.ts";
import { cellName } from "../../../rules/battlefield/cells.ts";
import { distanceText } from "../../../rules/battlefield/distances.ts";
import type { Battlefield } from "../../../rules/battlefield/field.ts";
import { inSight } from "../../../rules/battlefield/sight.ts";
import { poolText } from "../../../rules/dice/goals.ts";
import { coverCounts, inCover } from "../../../rules/play/moving/cover.ts";
import {
  byRange,
  canSee,
  cellOf,
  foesOf,
  foesTouching,
  groundFor,
  inContact,
  rangeBetween,
  sceneOf,
} from "../../../rules/state/pieces.ts";
import type { AttackKind } from "../../../rules/state/supersystem-events.ts";
import type { Means } from "../../../rules/supersystem/attack-pools.ts";
import {
  attackKindsOf,
  coverDice,
  isClose,
  kindOf,
  LONG_RANGE,
  meansName,
  usualAttack,
} from "../../../rules/supersystem/attack-pools.ts";
import { knownRange } from "../../../rules/supersystem/forecast.ts";
import { planApproach, planSuperMove, type SuperMove } from "../../../rules/supersystem/moving.ts";
import { attackPowersOf, betterPower, catchesAlly } from "../../../rules/supersystem/powers/choosing.ts";
import { reachOf } from "../../../rules/supersystem/powers/custom.ts";
import { flies } from "../../../rules/supersystem/powers/standard.ts";
import {
  ACTION_COST,
  captorsOf,
  holdersOf,
  INCHES,
  isHeld,
  type SuperGame,
  type SuperModel,
} from "../../../rules/supersystem/state.ts";
import { namesOf } from "../../../rules/text/names.ts";
import { attempt, listed, Refusal } from "../../../rules/text/refusal.ts";
import type { Control } from "../../message/controls.ts";
import type { Footing } from "../game-view.ts";
import { shortName } from "../offers.ts";
import { aidOptions, powerDetail, teleportOptions } from "./powers.ts";

/** Moves are offered against this many foes, nearest first. Any other is a command away. */
const FOES_OFFERED = 8;

const VERBS: Record<AttackKind, string> = {
  close: "Attack",
  ranged: "Shoot",
  mental: "Mental attack on",
  grab: "Grab",
};

function warned(control: Control, { provokes }: SuperMove): Control {
  if (provokes.length === 0) return control;
  const detail = `Free attack from ${listed(namesOf(provokes))} · ${control.detail}`;
  return { ...control, label: `${control.label} ⚠`, detail, style: "risky" };
}

export function nearestFoes(game: SuperGame, model: SuperModel): SuperModel[] {
  return byRange(game, INCHES, model, foesOf(game, model)).slice(0, FOES_OFFERED);
}

function foesInSight(game: SuperGame, model: SuperModel): SuperModel[] {
  const seen = foesOf(game, model).filter((foe) => canSee(game, model, foe));
  return byRange(game, INCHES, model, seen).slice(0, FOES_OFFERED);
}

export function isShooter({ sheet }: SuperModel): boolean {
  return usualAttack(sheet, false) !== "close";
}

/** It has a way to attack from a distance, if only while a power lasts. */
export function isArmed(game: SuperGame, model: SuperModel): boolean {
  return isShooter(model) || attackPowersOf(game, model).some((power) => reachOf(power) !== "close");
}

function attacksOn(
  game: SuperGame,
  model: SuperModel,
  foe: SuperModel,
  expected: Expectation,
  ways: readonly Means[],
): Control[] {
  const { sheet } = model;
  const range = rangeBetween(game, INCHES, model, foe);
  if (range === null) return [];
  const touching = inContact(game, model, foe);
  const near =
    !touching && ways.map(kindOf).some(isClose) && range <= model.points - ACTION_COST + 1
      ? attempt(() => planApproach(game, model, foe))
      : null;
  const approach = near instanceof Refusal ? null : near;
  // No pre-measuring: a range is shown only where the players stated it themselves, or measuring is free.
  const told =
    !touching && (game.settings.measuring === "free" || !game.field) ? ` · ${distanceText(INCHES, range)}` : "";
  return ways.flatMap((means): Control[] => {
    const kind = kindOf(means);
    const power = typeof means === "string" ? undefined : means;
    const closing = isClose(kind) && !touching;
    if (closing ? !approach : !canSee(game, model, foe)) return [];
    if (kind === "grab" && holdersOf(game, foe).includes(model)) return [];
    const effect = power
      ? powerDetail(game, model, power, foe)
      : kind === "grab"
        ? `Strength ${poolText(sheet.strength)} to hold`
        : `Damage ${poolText(sheet[kind] ?? sheet.close)}`;
    const friendly = power && catchesAlly(game, model, power, foe);
    const sheltered = coverDice(game, kind === "ranged" && !touching && inCover(game, foe)) > 0 ? " · in cover" : "";
    const control: Control = {
      label: power
        ? `${closing ? "Close, then " : ""}${power.name}: ${foe.name}${friendly ? " ⚠" : ""}`
        : `${closing ? `Close and ${VERBS[kind].toLowerCase()}` : VERBS[kind]} ${foe.name}`,
      detail: `${ACTION_COST + (closing && approach ? approach.cost : 0)} AP · ${effect} · foe has ♥ ${foe.vitality}${told}${sheltered}`,
      press: {
        kind: "do",
        expected,
        shortcut: { kind: "attack", character: model.id, target: foe.id, with: meansName(means), approach: closing },
      },
      style: friendly ? "risky" : "main",
    };
    return [closing && approach ? warned(control, approach) : control];
  });
}

/** A long way is slow to find. So a way is looked for to so many foes on a card, and never to a far one after the first. */
const [APPROACHES_TRIED, FAR] = [3, 16];

export function isNear(game: SuperGame, model: SuperModel, foe: SuperModel): boolean {
  return (rangeBetween(game, INCHES, model, foe) ?? 0) <= FAR;
}

/** Its usual attack on the weakest foe that it can reach without a free attack.  */
export function bestAttack(
  game: SuperGame,
  model: SuperModel,
  expected: Expectation,
  approaches = APPROACHES_TRIED,
): Control | undefined {
  if (model.points < ACTION_COST || sceneOf(game).turn.attacked) return undefined;
  const touching = foesTouching(game, model);
  const sighted = isArmed(game, model)
    ? foesInSight(game, model).filter((foe) => (knownRange(game, model, foe) ?? 0) <= LONG_RANGE)
    : [];
  const reachable =
    touching.length > 0
      ? touching
      : nearestFoes(game, model)
          .slice(0, approaches)
          .filter((foe, index) => index === 0 || isNear(game, model, foe));
  const foes = isShooter(model) ? sighted : touching.length > 0 ? touching : [...new Set([...reachable, ...sighted])];
  for (const [index, foe] of foes.toSorted((a, b) => a.vitality - b.vitality).entries()) {
    const kind = usualAttack(model.sheet, touching.includes(foe));
    const power = index < approaches ? betterPower(game, model, foe, kind) : undefined;
    for (const means of power ? [power, kind] : [kind]) {
      if (isClose(kindOf(means)) && !isShooter(model) && !reachable.includes(foe)) continue;
      const [attack] = attacksOn(game, model, foe, expected, [means]);
      const verb = typeof means !== "string" ? `${means.name}:` : kind === "ranged" ? "Shoot" : "Attack";
      if (attack && attack.style !== "risky") return { ...attack, label: `${verb} ${shortName(foe)}` };
    }
  }
  return undefined;
}

export function escapes(game: SuperGame, model: SuperModel, expected: Expectation): Control[] {
  return (model.points < ACTION_COST ? [] : captorsOf(game, model)).map((holder) => ({
    label: holder === model ? "Break free" : `Escape from ${holder.name}`,
    detail: `${ACTION_COST} AP · Strength against ${holder === model ? "the hold" : "Strength"}`,
    press: {
      kind: "do",
      expected,
      shortcut: { kind: "attack", character: model.id, target: holder.id, with: "escape" },
    },
  }));
}

/** Every attack that the model can make now, the likeliest first. */
export function attackOptions(game: SuperGame, model: SuperModel, expected: Expectation): Control[] {
  if (model.points < ACTION_COST || sceneOf(game).turn.attacked) return escapes(game, model, expected);
  const foes = new Set([...nearestFoes(game, model), ...(isArmed(game, model) ? foesInSight(game, model) : [])]);
  const byFoe = [...foes].map((foe, index) => {
    const ways = new Set<Means>([
      usualAttack(model.sheet, inContact(game, model, foe)),
      ...attackPowersOf(game, model),
      ...attackKindsOf(model.sheet),
    ]);
    const closes = index === 0 || isNear(game, model, foe);
    return attacksOn(
      game,
      model,
      foe,
      expected,
      [...ways].filter((means) => closes || !isClose(kindOf(means))),
    );
  });
  return [
    ...byFoe.flatMap((attacks) => attacks.slice(0, 1)),
    ...escapes(game, model, expected),
    ...aidOptions(game, model, expected),
    ...byFoe.flatMap((attacks) => attacks.slice(1)),
  ];
}

function moveControl(model: SuperModel, expected: Expectation, label: string, to: string, plan: SuperMove): Control {
  const detail = `${plan.cost} AP${plan.route ? ` · to ${cellName(plan.route.to)}` : ""}${plan.reaches.length > 0 ? ` · reaches ${listed(namesOf(plan.reaches))}` : ""}`;
  return warned(
    { label, detail, press: { kind: "do", expected, shortcut: { kind: "move", character: model.id, to } } },
    plan,
  );
}

/** Undefined if the rules would refuse it. */
export function moveOption(
  game: SuperGame,
  model: SuperModel,
  expected: Expectation,
  label: string,
  to: string,
  limit = model.points,
): Control | undefined {
  const plan = limit > 0 ? attempt(() => planSuperMove(game, model, { kind: "move", to }, limit)) : null;
  if (!plan || plan instanceof Refusal) return undefined;
  // A shorter move than the model could make is pinned to its cell, or with no map to its length.
  const pinned = limit === model.points ? to : plan.route ? `cell ${cellName(plan.route.to)}` : `${plan.length}`;
  return moveControl(model, expected, label, pinned, plan);
}

export function takeCover(game: SuperGame, model: SuperModel, expected: Expectation): Control | undefined {
  return coverCounts(game) && !inCover(game, model)
    ? moveOption(game, model, expected, "Take cover", "cover")
    : undefined;
}

export function moveOptions(game: SuperGame, model: SuperModel, expected: Expectation): Control[] {
  const option = (label: string, to: string, limit?: number): Control | undefined =>
    moveOption(game, model, expected, label, to, limit);
  // A foe in contact, or at no known range, would only be refused.
  const advances = nearestFoes(game, model)
    .slice(0, 4)
    .filter((foe) => rangeBetween(game, INCHES, model, foe))
    .map((foe) => option(`Advance on ${foe.name}`, `towards model ${foe.name}`));
  const spare = model.points - ACTION_COST;
  const keeping =
    game.field && !sceneOf(game).turn.attacked && isShooter(model)
      ? [option("Advance, keeping 3 AP", "nearest", spare), option("Back away, keeping 3 AP", "away", spare)]
      : [];
  return [
    ...advances,
    takeCover(game, model, expected),
    option("Back away", "away"),
    ...keeping,
    ...teleportOptions(game, model, expected),
  ].filter((control) => control !== undefined);
}

export function superFooting(game: SuperGame, field: Battlefield, model: SuperModel): Footing {
  const armed = isShooter(model) && !sceneOf(game).turn.attacked;
  const foes = armed ? nearestFoes(game, model).map((foe) => ({ foe, at: cellOf(game, foe) })) : [];
  return {
    ground: groundFor(game, field, model, flies(model.sheet)),
    cells: isHeld(game, model) ? 0 : model.points,
    shotAfter: ({ to, length }) =>
      length > model.points - ACTION_COST ? undefined : foes.find(({ at }) => at && inSight(field, to, at))?.foe,
    moveTo(cell, expected) {
      const to = `cell ${cellName(cell)}`;
      return moveControl(model, expected, cellName(cell), to, planSuperMove(game, model, { kind: "move", to }));
    },
  };
}

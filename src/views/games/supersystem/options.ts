import type { Expectation } from "../../../records/table.ts";
import { cellName } from "../../../rules/battlefield/cells.ts";
import { distanceText } from "../../../rules/battlefield/distances.ts";
import { poolText } from "../../../rules/dice/goals.ts";
import { coverCounts, inCover } from "../../../rules/play/cover.ts";
import type { Ref } from "../../../rules/state/intents.ts";
import { byRange, canSee, foesOf, inContact, rangeBetween, sceneOf } from "../../../rules/state/pieces.ts";
import type { AttackKind } from "../../../rules/state/supersystem-events.ts";
import { attackKindsOf, coverDice, isClose, usualAttack } from "../../../rules/supersystem/attack-pools.ts";
import { planApproach } from "../../../rules/supersystem/attacking.ts";
import { planSuperMove, type SuperMove } from "../../../rules/supersystem/moving.ts";
import { ACTION_COST, holdersOf, INCHES, type SuperGame, type SuperModel } from "../../../rules/supersystem/state.ts";
import { namesOf } from "../../../rules/text/names.ts";
import { attempt, listed, Refusal } from "../../../rules/text/refusal.ts";
import type { Control } from "../../message/controls.ts";

/** The card offers moves against this many foes, nearest first. Any other is a command away. */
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

function attacksOn(game: SuperGame, model: SuperModel, foe: SuperModel, expected: Expectation): Control[] {
  const { sheet } = model;
  const range = rangeBetween(game, INCHES, model, foe);
  if (range === null) return [];
  const touching = inContact(game, model, foe);
  const near = !touching && range < model.points ? attempt(() => planApproach(game, model, foe)) : null;
  const approach = near instanceof Refusal ? null : near;
  // No pre-measuring: a range is shown only where the players stated it themselves, or measuring is free.
  const told =
    !touching && (game.settings.measuring === "free" || !game.field) ? ` · ${distanceText(INCHES, range)}` : "";
  const usual = usualAttack(sheet, touching);

  return [...new Set([usual, ...attackKindsOf(sheet)])].flatMap((kind): Control[] => {
    const closing = isClose(kind) && !touching;
    if (closing ? !approach : !canSee(game, model, foe)) return [];
    if (kind === "grab" && holdersOf(game, foe).includes(model)) return [];
    const effect =
      kind === "grab"
        ? `Strength ${poolText(sheet.strength)} to hold`
        : `Damage ${poolText(sheet[kind] ?? sheet.close)}`;
    const sheltered = coverDice(game, kind === "ranged" && !touching && inCover(game, foe)) > 0 ? " · in cover" : "";
    const control: Control = {
      label: `${closing ? `Close and ${VERBS[kind].toLowerCase()}` : VERBS[kind]} ${foe.name}`,
      detail: `${ACTION_COST + (closing && approach ? approach.cost : 0)} AP · ${effect} · foe has ♥ ${foe.vitality}${told}${sheltered}`,
      press: {
        kind: "do",
        expected,
        shortcut: { kind: "attack", character: model.id, target: foe.id, with: kind, approach: closing },
      },
      style: "main",
    };
    return [closing && approach ? warned(control, approach) : control];
  });
}

/** Every attack that the model can make now, the likeliest first. */
export function attackOptions(game: SuperGame, model: SuperModel, expected: Expectation): Control[] {
  if (model.points < ACTION_COST) return [];
  const escapes = holdersOf(game, model).map(
    (holder): Control => ({
      label: `Escape from ${holder.name}`,
      detail: `${ACTION_COST} AP · Strength against Strength`,
      press: {
        kind: "do",
        expected,
        shortcut: { kind: "attack", character: model.id, target: holder.id, with: "escape" },
      },
    }),
  );
  if (sceneOf(game).turn.attacked) return escapes;
  const byFoe = nearestFoes(game, model).map((foe) => attacksOn(game, model, foe, expected));
  return [
    ...byFoe.flatMap((attacks) => attacks.slice(0, 1)),
    ...escapes,
    ...byFoe.flatMap((attacks) => attacks.slice(1)),
  ];
}

export interface MoveOptions {
  advance: Control | undefined;
  backAway: Control | undefined;
  all: Control[];
}

export function moveOptions(game: SuperGame, model: SuperModel, expected: Expectation): MoveOptions {
  const option = (label: string, to: string, limit = model.points): Control | undefined => {
    const plan = limit > 0 ? attempt(() => planSuperMove(game, model, { kind: "move", to }, limit)) : null;
    if (!plan || plan instanceof Refusal) return undefined;
    // A shorter move than the model could make is pinned to its cell, or with no map to its length.
    const pinned: Ref = limit === model.points ? to : plan.route ? `cell ${cellName(plan.route.to)}` : `${plan.length}`;
    const detail = `${plan.cost} AP${plan.route ? ` · to ${cellName(plan.route.to)}` : ""}${plan.reaches.length > 0 ? ` · reaches ${listed(namesOf(plan.reaches))}` : ""}`;
    return warned(
      { label, detail, press: { kind: "do", expected, shortcut: { kind: "move", character: model.id, to: pinned } } },
      plan,
    );
  };
  const foes = nearestFoes(game, model);
  // A foe in contact, or at no known range, would only be refused.
  const advances = foes
    .slice(0, 5)
    .filter((foe) => rangeBetween(game, INCHES, model, foe))
    .map((foe) => option(`Advance on ${foe.name}`, `towards model ${foe.name}`));
  const backAway = option("Back away", "away");
  const cover = coverCounts(game) && !inCover(game, model) ? option("Take cover", "cover") : undefined;
  const shooter = game.field && !sceneOf(game).turn.attacked && usualAttack(model.sheet, false) !== "close";
  const spare = model.points - ACTION_COST;
  const keeping = shooter
    ? [option("Advance, keeping 3 AP", "nearest", spare), option("Back away, keeping 3 AP", "away", spare)]
    : [];
  const stride = Math.min(model.points, 4);
  const steps = game.field
    ? ["north", "east", "south", "west"].map((way) => option(`${stride}″ ${way}`, `${stride} ${way}`))
    : [];
  const [nearest] = foes;
  return {
    advance: nearest && !inContact(game, model, nearest) ? advances.find(Boolean) : undefined,
    backAway,
    all: [...advances, backAway, cover, ...keeping, ...steps].filter((control) => control !== undefined),
  };
}

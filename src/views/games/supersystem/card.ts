import type { Expectation } from "../../../records/table.ts";
import { distanceText } from "../../../rules/battlefield/distances.ts";
import { highest } from "../../../rules/play/highest.ts";
import { findModel } from "../../../rules/state/lookup.ts";
import { foesTouching, rangeBetween, sceneOf } from "../../../rules/state/pieces.ts";
import { activeModel, modelsUp } from "../../../rules/supersystem/round.ts";
import {
  ACTION_COST,
  holdersOf,
  INCHES,
  isHeld,
  type SuperGame,
  type SuperModel,
} from "../../../rules/supersystem/state.ts";
import { namesOf } from "../../../rules/text/names.ts";
import type { Control } from "../../message/controls.ts";
import { bold, plain } from "../../message/markdown.ts";
import type { FormKind } from "../../message/presses.ts";
import { nameList } from "../../message/telling.ts";
import type { FinerMoves, TurnCard } from "../game-view.ts";
import { formButton, moreButton, shortName } from "../offers.ts";
import { attackOptions, moveOptions, nearestFoes } from "./options.ts";

function warnings(game: SuperGame, model: SuperModel): string[] {
  const holders = holdersOf(game, model);
  if (holders.length > 0) return [`✊ Held by ${nameList(namesOf(holders))}, and cannot move.`];
  const foes = foesTouching(game, model).filter((foe) => !isHeld(game, foe));
  return foes.length > 0 ? [`⚠️ Moving away gives ${nameList(namesOf(foes))} a free attack.`] : [];
}

/** Where measuring is free, the card does it. With no map, stated ranges are on every card. */
function measured(game: SuperGame, model: SuperModel): string[] {
  if (game.settings.measuring !== "free" || !game.field) return [];
  const ranges = nearestFoes(game, model).map(
    (foe) => `${plain(foe.name)} ${distanceText(INCHES, rangeBetween(game, INCHES, model, foe) ?? 0)}`,
  );
  return [`📏 ${ranges.join(" · ")}`];
}

/** Of a large side, this many models are looked at for a whole turn in one tap. */
const QUICK_MODELS = 3;

/** A model's whole turn for one tap: its usual attack on the weakest foe that it can reach without a free attack. */
function quickTurn(game: SuperGame, model: SuperModel, expected: Expectation, named: boolean): Control[] {
  const attacks = attackOptions(game, model, expected).flatMap(({ press, ...words }) => {
    if (
      press.kind !== "do" ||
      press.shortcut.kind !== "attack" ||
      press.shortcut.with === "escape" ||
      words.style === "risky"
    )
      return [];
    const { shortcut } = press;
    const label = named ? `${shortName(model)}: ${words.label}` : `${words.label} & end`;
    const control: Control = { ...words, label, press: { ...press, shortcut: { ...shortcut, endTurn: true } } };
    return { control, vitality: findModel(game, shortcut.target).vitality };
  });
  const best = highest(attacks, ({ vitality }) => -vitality);
  return best ? [best.control] : [];
}

function endTurn(model: SuperModel, expected: Expectation): Control {
  return { label: "End turn", press: { kind: "do", expected, shortcut: { kind: "done", character: model.id } } };
}

function pick(model: SuperModel, expected: Expectation): Control {
  return {
    label: shortName(model),
    press: { kind: "do", expected, shortcut: { kind: "activate", character: model.id } },
  };
}

function headline(game: SuperGame, model: SuperModel): string {
  const attack = sceneOf(game).turn.attacked
    ? "attack made"
    : model.points >= ACTION_COST
      ? "attack ready"
      : "too little to attack";
  return `▶️ ${bold(model.name)} is up: **${model.points} AP**, ${attack}, ♥ ${model.vitality}/${model.maxVitality}`;
}

export function turnCard(game: SuperGame, expected: Expectation): TurnCard {
  const { turn, sides } = sceneOf(game);
  const model = activeModel(game);
  if (!model) {
    const turns = modelsUp(game)
      .slice(0, QUICK_MODELS)
      .map((each) => quickTurn(game, each, expected, true)[0] ?? pick(each, expected));
    return {
      lines: [`▶️ ${bold(sides[turn.up ?? 0] ?? "")} is up: pick a model.`],
      likely: [...turns, moreButton(expected)],
    };
  }
  const safe = (control: Control | undefined): control is Control => control !== undefined && control.style !== "risky";
  const attack = attackOptions(game, model, expected).find(safe);
  const onward = [attack ?? moveOptions(game, model, expected).advance].filter(safe);
  return {
    lines: [headline(game, model), ...warnings(game, model)],
    likely: [...quickTurn(game, model, expected, false), ...onward, endTurn(model, expected), moreButton(expected)],
  };
}

export function superMoves(game: SuperGame, model: SuperModel, expected: Expectation): FinerMoves {
  const form = (label: string, kind: FormKind): Control => formButton(label, kind, model, expected);
  const affordable = model.points >= ACTION_COST;
  return {
    lines: [headline(game, model), ...warnings(game, model), ...measured(game, model)],
    buttons: [
      ...(isHeld(game, model) ? [] : [form(game.field ? "Move to a cell…" : "Move a distance…", "move")]),
      ...(!game.field && affordable && !sceneOf(game).turn.attacked ? [form("Attack at a range…", "attack")] : []),
      ...(affordable ? [form("Act…", "act")] : []),
      endTurn(model, expected),
    ],
    attacks: attackOptions(game, model, expected),
    moves: moveOptions(game, model, expected).all,
  };
}

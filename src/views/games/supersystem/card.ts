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
import { buttonRows, type Control, menuRows } from "../../message/controls.ts";
import { bold, plain } from "../../message/markdown.ts";
import type { FormKind } from "../../message/presses.ts";
import type { Row } from "../../message/reply.ts";
import { nameList } from "../../message/telling.ts";
import type { TurnCard } from "../game-view.ts";
import { attackOptions, moveOptions, nearestFoes } from "./options.ts";

function pickRows(models: readonly SuperModel[], expected: Expectation, switching: boolean): Row[] {
  const picks = models.map(
    ({ id, name, vitality, maxVitality, points }): Control => ({
      label: name,
      detail: `♥ ${vitality}/${maxVitality} · ${points} AP`,
      press: { kind: "do", expected, shortcut: { kind: "activate", character: id } },
      style: "main",
    }),
  );
  return switching || picks.length > 5
    ? menuRows("pick", switching ? "Pick another model…" : "Pick a model…", picks)
    : buttonRows(picks);
}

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
const QUICK_MODELS = 4;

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
    const label = named ? `${model.name}: ${words.label}` : `${words.label}, and end turn`;
    const control: Control = { ...words, label, press: { ...press, shortcut: { ...shortcut, endTurn: true } } };
    return { control, vitality: findModel(game, shortcut.target).vitality };
  });
  const best = highest(attacks, ({ vitality }) => -vitality);
  return best ? [best.control] : [];
}

export function turnCard(game: SuperGame, expected: Expectation): TurnCard {
  const { turn, sides } = sceneOf(game);
  const model = activeModel(game);
  const up = modelsUp(game);
  if (!model)
    return {
      lines: [`▶️ ${bold(sides[turn.up ?? 0] ?? "")} is up: pick a model.`],
      quick: up.slice(0, QUICK_MODELS).flatMap((each) => quickTurn(game, each, expected, true)),
      rows: pickRows(up, expected, false),
    };

  const form = (label: string, kind: FormKind): Control => ({
    label,
    press: { kind: "form", expected, form: kind, model: model.id },
  });
  const attacks = attackOptions(game, model, expected);
  const { advance, backAway, all } = moveOptions(game, model, expected);
  const affordable = model.points >= ACTION_COST;
  const stated = !game.field && affordable && !turn.attacked ? [form("Attack at a range…", "attack")] : [];
  const typed = isHeld(game, model) ? [] : [form(game.field ? "Move to a cell…" : "Move a distance…", "move")];
  const [best] = [...attacks, ...stated];
  // The likeliest move stands out: an attack, else getting into a position for one, else ending the turn.
  const closing = advance && !best && !turn.attacked && advance.style === undefined;
  const onward = advance && closing ? { ...advance, style: "main" as const } : advance;
  const buttons = [best, onward ?? (game.field ? undefined : typed[0]), backAway].filter(
    (control) => control !== undefined,
  );
  const end: Control = {
    label: "End turn",
    style: best || closing ? "plain" : "good",
    press: { kind: "do", expected, shortcut: { kind: "done", character: model.id } },
  };

  const attack = turn.attacked ? "attack made" : affordable ? "attack ready" : "too little to attack";
  return {
    lines: [
      `▶️ ${bold(model.name)} is up: **${model.points} AP**, ${plain(attack)}, ♥ ${model.vitality}/${model.maxVitality}`,
      ...warnings(game, model),
      ...measured(game, model),
    ],
    quick: quickTurn(game, model, expected, false),
    rows: [
      ...buttonRows([...buttons, end]),
      ...(attacks.length + stated.length > 1 ? menuRows("attack", "Attack…", [...stated, ...attacks]) : []),
      ...menuRows("move", "Move or act…", [...all, ...typed, ...(affordable ? [form("Another action…", "act")] : [])]),
      ...pickRows(
        up.filter((other) => other !== model),
        expected,
        true,
      ),
    ],
  };
}

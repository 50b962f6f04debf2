import type { Expectation } from "../../../records/table.ts";
import { distanceText } from "../../../rules/battlefield/distances.ts";
import { conditionOf } from "../../../rules/play/conditions.ts";
import { foesTouching, rangeBetween, sceneOf } from "../../../rules/state/pieces.ts";
import { strikesFreely } from "../../../rules/supersystem/moving.ts";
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
import type { Advice } from "../offers.ts";
import {
  assumedRangeLine,
  behindMore,
  blindAdvance,
  formButton,
  likely,
  moveButton,
  roundTheWall,
  shortName,
} from "../offers.ts";
import {
  attackOptions,
  bestAttack,
  escapes,
  isArmed,
  isNear,
  isShooter,
  moveOption,
  moveOptions,
  nearestFoes,
  superFooting,
  takeCover,
} from "./options.ts";
import { aidOptions } from "./powers.ts";

function warnings(game: SuperGame, model: SuperModel): string[] {
  const holders = holdersOf(game, model);
  if (holders.length > 0) return [`✊ Held by ${nameList(namesOf(holders))}, and cannot move.`];
  if (isHeld(game, model)) return ["✊ Held, and cannot move."];
  const foes = foesTouching(game, model).filter((foe) => strikesFreely(game, foe));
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

function endTurn(model: SuperModel, expected: Expectation): Control {
  return { label: "End turn", press: { kind: "do", expected, shortcut: { kind: "done", character: model.id } } };
}

function headline(game: SuperGame, model: SuperModel): string {
  const attack = sceneOf(game).turn.attacked
    ? ", attack made"
    : model.points >= ACTION_COST
      ? ""
      : ", too little to attack";
  // The map, or the line-up, shows its Vitality.
  return `▶️ ${bold(model.name)} is up: **${model.points} AP**${attack}`;
}

/** A model's whole turn for one tap. */
function andEnd(attack: Control, label: string): Control {
  const { press } = attack;
  if (press.kind !== "do" || press.shortcut.kind !== "attack") return attack;
  return { ...attack, label, press: { ...press, shortcut: { ...press.shortcut, endTurn: true } } };
}

/** What to do with no attack at hand. It never gives a free attack. */
function advice(game: SuperGame, model: SuperModel, expected: Expectation): Advice {
  const [foe] = nearestFoes(game, model);
  const [struggle] = escapes(game, model, expected);
  if (struggle) return { control: { ...struggle, label: "Escape" } };
  const [aid] = aidOptions(game, model, expected);
  if (aid) return { control: aid };
  if (!foe || isHeld(game, model) || foesTouching(game, model).length > 0) return {};
  const { attacked } = sceneOf(game).turn;
  const shooter = isShooter(model);
  if (shooter && attacked) return { control: takeCover(game, model, expected) };
  const armed = isArmed(game, model) && !attacked && model.points >= ACTION_COST;
  if (rangeBetween(game, INCHES, model, foe) === null)
    return armed
      ? { control: formButton("Shoot…", "attack", model, expected) }
      : { control: blindAdvance(model, foe, expected), line: assumedRangeLine(INCHES) };
  const wall =
    armed && game.field ? roundTheWall(game, model, foe, superFooting(game, game.field, model), expected) : {};
  return {
    ...wall,
    control:
      wall.control ?? moveOption(game, model, expected, `Advance on ${shortName(foe)}`, `towards model ${foe.name}`),
  };
}

/** Of a side that has yet to pick, so many models are looked at, and so many get a button. */
const [MODELS_WEIGHED, MODELS_OFFERED] = [4, 2];

/** Those that can attack come first. */
function picks(game: SuperGame, expected: Expectation): Control[] {
  const up = modelsUp(game).slice(0, MODELS_WEIGHED);
  const offers = new Map<SuperModel, Control>();
  for (const model of up) {
    // Whether a long way is open is worked out once the model has been picked.
    const quick =
      offers.size < MODELS_OFFERED &&
      !model.masked &&
      (isArmed(game, model) || nearestFoes(game, model).some((foe) => isNear(game, model, foe)));
    const attack = quick && bestAttack(game, model, expected, 1);
    if (attack) offers.set(model, andEnd(attack, `${shortName(model)}: ${attack.label}`));
  }
  const others = up
    .filter((model) => !offers.has(model))
    .map(
      (model): Control => ({
        label: shortName(model),
        press: { kind: "do", expected, shortcut: { kind: "activate", character: model.id } },
      }),
    );
  return [...offers.values(), ...others].slice(0, offers.size > 0 ? MODELS_OFFERED : MODELS_WEIGHED);
}

/** While there is anything better to do, End turn comes third, where no button that leaves the turn open ever was. */
export function turnCard(game: SuperGame, expected: Expectation): TurnCard {
  const { turn, sides } = sceneOf(game);
  const model = activeModel(game);
  if (!model)
    return {
      lines: [`▶️ ${bold(sides[turn.up ?? 0] ?? "")} is up: pick a model.`],
      likely: likely(picks(game, expected), expected),
    };

  const end = endTurn(model, expected);
  if (model.masked) return { lines: [headline(game, model)], likely: behindMore(end, expected) };
  const attack = bestAttack(game, model, expected);
  const { control, line } = attack ? {} : advice(game, model, expected);
  const lines = [headline(game, model), ...(line ? [line] : warnings(game, model))];
  if (attack) {
    // A power's name ends at its colon.
    const whole = andEnd(attack, `${attack.label.split(attack.label.includes(": ") ? ": " : " ")[0]} & end`);
    const breakFree = conditionOf(game, model, "held") && escapes(game, model, expected).at(-1);
    return { lines, likely: likely([breakFree ? { ...breakFree, label: "Escape" } : whole, attack, end], expected) };
  }
  const stating = control?.press.kind === "assuming" && model.points >= ACTION_COST && !turn.attacked;
  const other = stating
    ? formButton("Attack…", "attack", model, expected)
    : !isHeld(game, model) && moveButton(game, model, expected);
  return { lines, likely: likely(control ? [control, other, end] : [end, other], expected) };
}

export function superMoves(game: SuperGame, model: SuperModel, expected: Expectation): FinerMoves {
  const form = (label: string, kind: FormKind): Control => formButton(label, kind, model, expected);
  const affordable = model.points >= ACTION_COST;
  return {
    lines: [headline(game, model), ...warnings(game, model), ...measured(game, model)],
    buttons: [
      ...(isHeld(game, model) ? [] : [moveButton(game, model, expected)]),
      ...(affordable && !sceneOf(game).turn.attacked
        ? [form(game.field ? "Another attack…" : "Attack at a range…", "attack")]
        : []),
      ...(affordable ? [form("Act…", "act")] : []),
      endTurn(model, expected),
    ],
    attacks: attackOptions(game, model, expected),
    moves: moveOptions(game, model, expected),
  };
}

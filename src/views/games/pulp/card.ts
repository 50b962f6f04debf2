import type { Expectation } from "../../../records/table.ts";
import { highest } from "../../../rules/play/highest.ts";
import { Planner } from "../../../rules/play/moving/planner.ts";
import { isEnding } from "../../../rules/play/waiting.ts";
import { moveAction, movesLeft, planPulpMove, strideOf, towards } from "../../../rules/pulp/moving.ts";
import { pointsOf, unitOf } from "../../../rules/pulp/points.ts";
import { withinReach } from "../../../rules/pulp/shots.ts";
import { CENTIMETRES, isCast, type PulpGame, type PulpModel } from "../../../rules/pulp/state.ts";
import { canPass, modelsUp } from "../../../rules/pulp/turn-order.ts";
import { actingThisRound, byRange, foesOf, rangeBetween, sceneOf } from "../../../rules/state/pieces.ts";
import { namesOf } from "../../../rules/text/names.ts";
import { attempt, listed, Refusal } from "../../../rules/text/refusal.ts";
import type { Control } from "../../message/controls.ts";
import { bold, counted, subtext } from "../../message/markdown.ts";
import type { Shortcut } from "../../message/presses.ts";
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
  anyCanMove,
  blastOption,
  escapeOption,
  hasRangedWeapon,
  MOVERS_TRIED,
  moveOptions,
  type Option,
  pulpFooting,
  shotOptions,
} from "./options.ts";

/** The foes that a whole batch can be sent against from a menu. */
const BATCH_TARGETS = 6;

function control(
  expected: Expectation,
  { label, detail, shortcut }: Option,
  style: Control["style"] = "plain",
): Control {
  return { label, ...(detail && { detail }), style, press: { kind: "do", expected, shortcut } };
}

function headline(game: PulpGame, up: readonly PulpModel[]): string {
  const [first] = up;
  const who = `▶️ ${listed(namesOf(up).map(bold), "and", up.length > 3 ? 2 : 3)} ${up.length > 1 ? "are" : "is"} up`;
  const points = `**${counted(pointsOf(up), "point")}**`;
  if (!first) return who;
  if (up.length === 1)
    return `${who}: ${points}, ${counted(movesLeft(game, first), "move")}${game.field || first.masked ? "" : ` of ${strideOf(first)} cm`}`;
  if (unitOf(game, first).length === up.length) return `${who}: ${points} to share`;
  return `${who}: ${up.every((model) => model.points === first.points) ? "" : "at most "}${points} each`;
}

/** With no map, whether any of these models has foes and no range yet. */
function anyUnmeasured(game: PulpGame, models: readonly PulpModel[]): boolean {
  const measured = new Set<number>();
  for (const { between } of sceneOf(game).ranges) measured.add(between[0]).add(between[1]);
  return !game.field && models.some((model) => !measured.has(model.id) && foesOf(game, model).length > 0);
}

/** While one of the cast is up, all who have points can act with it. */
function troupeOf(game: PulpGame): PulpModel[] {
  const cast = modelsUp(game).every((model) => isCast(game, model));
  return cast ? actingThisRound(game).filter((model) => isCast(game, model) && model.points > 0) : [];
}

/** Of a squad, this many models are looked at for the card's first button. */
const MODELS_WEIGHED = 4;

/** What the GM's models can do together, the best first. */
function batchButtons(game: PulpGame, cast: readonly PulpModel[], expected: Expectation): Control[] {
  const foes = cast[0] ? foesOf(game, cast[0]) : [];
  const planner = new Planner(game);
  const [armed, unsighted]: [PulpModel[], PulpModel[]] = [[], []];
  for (const model of cast) {
    // Of a crowd, it is enough to know that there are some of each.
    if (armed.length > 0 && unsighted.length >= MOVERS_TRIED) break;
    (withinReach(game, model, foes).length > 0 ? armed : unsighted).push(model);
  }
  const offer = (label: string, shortcut: Shortcut): Control => control(expected, { label, shortcut });
  const fire = { kind: "attack", character: "all", target: "nearest" } as const;
  const press = { ...fire, approach: true };
  if (armed.length > 0 && anyCanMove(planner, unsighted, "nearest"))
    return [offer("Fire or advance", press), offer("All fire", fire)];
  const offers = [
    ...(armed.length > 0 ? [offer("All fire", fire)] : []),
    ...(anyCanMove(planner, cast, "nearest")
      ? [offer("All advance", { kind: "move", character: "all", to: "nearest" })]
      : []),
  ];
  if (offers.length > 0) return offers;
  const [foe] = foes;
  const blind =
    foe && cast.some((model) => movesLeft(game, model) > 0 && rangeBetween(game, CENTIMETRES, model, foe) === null);
  return blind
    ? [{ label: "Fire or advance", press: { kind: "assuming", expected, target: foe.id, shortcut: press } }]
    : [];
}

/** The shot with the most dice, and before it the same for as many points as it takes. */
function bestShots(game: PulpGame, up: readonly PulpModel[], expected: Expectation): Control[] {
  const shots = up
    .slice(0, MODELS_WEIGHED)
    .flatMap((model) => shotOptions(game, model, 4).map((shot) => ({ model, shot })));
  const best = highest(shots, ({ shot }) => shot.dice);
  if (!best) return [];
  const { model, shot } = best;
  const name = shortName(shot.foe);
  const once = control(expected, {
    shortcut: shot.shortcut,
    label: up.length > 1 ? `${shortName(model)}: Attack` : shot.label.replace(shot.foe.name, () => name),
  });
  if (pointsOf(up) < 2) return [up.length > 1 ? { ...once, label: `${once.label} ${name}` } : once];
  return [
    { label: `All points on ${name}`, press: { kind: "all-out", expected, model: model.id, target: shot.foe.id } },
    once,
  ];
}

/** What to do with no shot at hand. */
function advice(game: PulpGame, model: PulpModel, expected: Expectation): Advice {
  const [foe] = byRange(game, CENTIMETRES, model, foesOf(game, model));
  if (!foe) return {};
  const armed = hasRangedWeapon(game, model);
  if (rangeBetween(game, CENTIMETRES, model, foe) === null)
    return armed || movesLeft(game, model) <= 0
      ? { control: formButton("Attack…", "attack", model, expected) }
      : { control: blindAdvance(model, foe, expected), line: assumedRangeLine(CENTIMETRES) };
  const wall =
    armed && game.field ? roundTheWall(game, model, foe, pulpFooting(game, game.field, model), expected) : {};
  if (wall.control) return wall;
  const plan = attempt(() => planPulpMove(game, moveAction(model, "nearest")));
  if (plan instanceof Refusal) return wall;
  const shortcut = { kind: "move", character: model.id, to: "nearest" } as const;
  return { ...wall, control: control(expected, { label: `Advance on ${shortName(plan.goal ?? foe)}`, shortcut }) };
}

/** While there is anything better to do, Done comes after the two places where a button may leave the turn open. */
export function turnCard(game: PulpGame, expected: Expectation): TurnCard {
  const up = modelsUp(game);
  const [first] = up;
  if (!first) return { lines: [], likely: [] };
  const troupe = troupeOf(game);
  const act = formButton("Act…", "act", first, expected);
  const card = (line: string | false | undefined, ...controls: (Control | false | undefined)[]): TurnCard => ({
    lines: [headline(game, up), ...(line ? [line] : [])],
    likely: likely(controls, expected),
  });

  const done = control(
    expected,
    troupe.length > 1
      ? { label: "All done", shortcut: { kind: "done", character: "all" } }
      : { label: "Done", shortcut: { kind: "done", character: first.id } },
  );
  if (first.masked) return { lines: [headline(game, up)], likely: behindMore(done, expected) };
  if (troupe.length > 1) {
    const [best, second = act] = batchButtons(game, troupe, expected);
    const hint =
      best?.press.kind === "assuming"
        ? assumedRangeLine(CENTIMETRES)
        : anyUnmeasured(game, troupe) &&
          subtext("Some have no range yet. `/gm place at:12` states it for a whole group.");
    return card(hint, best, second, done);
  }
  const shots = bestShots(game, up, expected);
  const [struggle] = up.flatMap((model) => escapeOption(game, model, up.length > 1));
  if (struggle) return card(false, shots[0], control(expected, struggle), act, done);
  const blast = up.length === 1 || shots.length === 0 ? blastOption(game, first) : undefined;
  // A blast takes the place of the single shot where it catches a crowd, or nothing else reaches.
  if (blast && (blast.caught > 1 || shots.length === 0))
    return card(false, shots[0], control(expected, blast), act, done);
  if (shots.length > 0) return card(false, ...shots, act, done);
  const mover = up.find((model) => movesLeft(game, model) > 0) ?? first;
  const { control: best, line } = advice(game, mover, expected);
  const named =
    best && up.length > 1 ? { ...best, label: `${shortName(mover)}: ${best.label.replace(/ on .*/, "")}` } : best;
  return card(
    line,
    named,
    up.length === 1 && movesLeft(game, first) > 0 && moveButton(game, first, expected),
    act,
    done,
  );
}

function batchMoves(
  game: PulpGame,
  cast: readonly PulpModel[],
  lead: PulpModel,
): { attacks: Option[]; moves: Option[] } {
  const foes = byRange(game, CENTIMETRES, lead, foesOf(game, lead)).slice(0, BATCH_TARGETS);
  const planner = new Planner(game);
  const move = (label: string, to: string): Option[] =>
    anyCanMove(planner, cast, to) ? [{ label, shortcut: { kind: "move", character: "all", to } }] : [];
  const inReach = new Set(cast.flatMap((model) => withinReach(game, model, foes)));
  return {
    attacks: foes
      .filter((foe) => inReach.has(foe))
      .map((foe) => ({
        label: `All fire at ${foe.name}`,
        shortcut: { kind: "attack", character: "all", target: foe.id },
      })),
    moves: [
      ...move("All advance", "nearest"),
      ...foes.flatMap((foe) => move(`All advance on ${foe.name}`, towards(foe))),
      ...move("All take cover", "cover"),
      ...move("All back away", "away"),
    ],
  };
}

export function pulpMoves(game: PulpGame, model: PulpModel, expected: Expectation): FinerMoves {
  const troupe = troupeOf(game);
  const batch = troupe.length > 1 ? batchMoves(game, troupe, model) : { attacks: [], moves: [] };
  const offer = (option: Option): Control => control(expected, option);
  const alone = foesOf(game, model).length === 0;
  const buttons = [
    movesLeft(game, model) > 0 && moveButton(game, model, expected),
    !game.field && !alone && formButton("Attack at a range…", "attack", model, expected),
    formButton("Act…", "act", model, expected),
    canPass(game) && offer({ label: "Pass", shortcut: { kind: "pass" } }),
    offer({ label: "Done", shortcut: { kind: "done", character: model.id } }),
    alone &&
      troupe.length > 0 &&
      !isEnding(game) &&
      control(expected, { label: "End scene", shortcut: { kind: "end-scene" } }, "risky"),
  ];
  return {
    lines: [headline(game, [model])],
    buttons: buttons.filter((button) => button !== false),
    attacks: [...batch.attacks, ...[blastOption(game, model) ?? []].flat(), ...shotOptions(game, model, 16)].map(offer),
    moves: [...escapeOption(game, model, false), ...batch.moves, ...moveOptions(game, model, 3)].map(offer),
  };
}

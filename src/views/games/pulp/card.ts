import type { Expectation } from "../../../records/table.ts";
import { Planner } from "../../../rules/play/planner.ts";
import { isEnding } from "../../../rules/play/waiting.ts";
import { movesLeft, strideOf, towards } from "../../../rules/pulp/moving.ts";
import { pointsOf, unitOf } from "../../../rules/pulp/points.ts";
import { withinReach } from "../../../rules/pulp/shots.ts";
import { CENTIMETRES, isCast, type PulpGame, type PulpModel } from "../../../rules/pulp/state.ts";
import { canPass, modelsUp } from "../../../rules/pulp/turn-order.ts";
import { findModel } from "../../../rules/state/lookup.ts";
import { actingThisRound, byRange, foesOf, sceneOf } from "../../../rules/state/pieces.ts";
import { namesOf } from "../../../rules/text/names.ts";
import { listed } from "../../../rules/text/refusal.ts";
import type { Control } from "../../message/controls.ts";
import { bold, counted, subtext } from "../../message/markdown.ts";
import type { FormKind, Shortcut } from "../../message/presses.ts";
import type { FinerMoves, TurnCard } from "../game-view.ts";
import { formButton, moreButton } from "../offers.ts";
import { anyCanMove, moveOptions, type Option, shotOptions } from "./options.ts";

/** A menu holds 25 options, so the card offers this many models' own moves. The others are a command away. */
const MODELS_OFFERED = 8;
/** The foes that a whole batch can be sent against from a menu. */
const BATCH_TARGETS = 6;

interface Offers {
  buttons: Control[];
  fire: Control[];
  move: Control[];
}

function control(expected: Expectation, { shortcut, ...words }: Option, style: Control["style"] = "plain"): Control {
  return { ...words, style, press: { kind: "do", expected, shortcut } };
}

/** What each model that is up can do by itself. */
function ownOffers(game: PulpGame, expected: Expectation, up: readonly PulpModel[]): Offers {
  const models = up.slice(0, MODELS_OFFERED);
  const each = models.map((model) => {
    const named = (offer: Control): Control =>
      up.length > 1 ? { ...offer, label: `${model.name}: ${offer.label}` } : offer;
    const form = (label: string, kind: FormKind): Control =>
      named({ label, press: { kind: "form", expected, form: kind, model: model.id } });
    const shots = shotOptions(game, model, Math.floor(16 / models.length)).map(({ dice, ...shot }) => ({
      dice,
      offer: named(control(expected, shot, "main")),
    }));
    const moves = models.length > 3 ? [] : moveOptions(game, model, 4 - models.length);
    return {
      shots,
      stated:
        game.field || foesOf(game, model).length === 0
          ? []
          : [{ ...form("Fire at a range…", "attack"), detail: "Such as 12, contact, or 12 in cover" }],
      moves: moves.map((move) => named(control(expected, move))),
      typed: movesLeft(game, model) > 0 ? [form(game.field ? "Move to a cell…" : "Move a distance…", "move")] : [],
      act: form("Act…", "act"),
    };
  });
  const shots = each.flatMap((own) => own.shots);
  const stated = each.flatMap((own) => own.stated);
  const likeliest =
    shots.toSorted((a, b) => b.dice - a.dice)[0]?.offer ?? stated[0] ?? each.flatMap((own) => own.moves)[0];
  return {
    buttons: [likeliest ?? [], each[0]?.act ?? []].flat(),
    fire: [...shots.map(({ offer }) => offer), ...stated],
    move: each.flatMap(({ moves, typed, act }) => [...moves, ...typed, ...(up.length > 1 ? [act] : [])]),
  };
}

/** What the GM's models can do together, for one tap. */
function batchOffers(game: PulpGame, expected: Expectation, cast: readonly PulpModel[]): Offers {
  const [first] = cast;
  const foes = first ? byRange(game, CENTIMETRES, first, foesOf(game, first)).slice(0, BATCH_TARGETS) : [];
  const targets = cast.map((model) => withinReach(game, model, foesOf(game, model)));
  const unsighted = cast.filter((_, index) => targets[index]?.length === 0);
  const planner = new Planner(game);
  const attack = { kind: "attack", character: "all" } as const;
  const offer = (label: string, shortcut: Shortcut): Control => control(expected, { label, shortcut });
  const move = (label: string, to: string): Control[] =>
    anyCanMove(planner, cast, to) ? [offer(label, { kind: "move", character: "all", to })] : [];

  const firing = unsighted.length < cast.length;
  const mixed = firing && anyCanMove(planner, unsighted, "nearest");
  const [likeliest, ...others] = [
    ...(mixed ? [offer("Fire or advance", { ...attack, target: "nearest", approach: true })] : []),
    ...(firing ? [offer("All fire", { ...attack, target: "nearest" })] : []),
    ...move("All advance", "nearest"),
  ];
  return {
    buttons: likeliest ? [{ ...likeliest, style: "main" }, ...others] : [],
    fire: foes
      .filter((foe) => targets.some((inReach) => inReach.includes(foe)))
      .map((foe) => offer(`All fire at ${foe.name}`, { ...attack, target: foe.id })),
    move: [
      ...foes.flatMap((foe) => move(`All advance on ${foe.name}`, towards(foe))),
      ...move("All take cover", "cover"),
      ...move("All back away", "away"),
    ],
  };
}

/** The likeliest shot, for as many points as it takes. */
function allOut(game: PulpGame, expected: Expectation, likeliest: Control | undefined): Control[] {
  const shot = likeliest?.press.kind === "do" && likeliest.press.shortcut;
  if (!shot || shot.kind !== "attack") return [];
  const [model, target] = [findModel(game, shot.character), findModel(game, shot.target)];
  return [
    {
      label: `All points on ${target.name}`,
      style: "main",
      press: { kind: "all-out", expected, model: model.id, target: target.id },
    },
  ];
}

function headline(game: PulpGame, up: readonly PulpModel[]): string {
  const [first] = up;
  const who = `▶️ ${listed(namesOf(up).map(bold), "and", up.length > 3 ? 2 : 3)} ${up.length > 1 ? "are" : "is"} up`;
  const points = `**${counted(pointsOf(up), "point")}**`;
  if (!first) return who;
  if (up.length === 1) return `${who}: ${points}, ${counted(movesLeft(game, first), "move")} of ${strideOf(first)} cm`;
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

export function turnCard(game: PulpGame, expected: Expectation): TurnCard {
  const up = modelsUp(game);
  const troupe = troupeOf(game);
  const batch = troupe.length > 1;
  const { buttons } = batch ? batchOffers(game, expected, troupe) : ownOffers(game, expected, up);
  const done = batch
    ? control(expected, { label: "All done", shortcut: { kind: "done", character: "all" } })
    : control(expected, { label: "Done", shortcut: { kind: "done", ...(up[0] && { character: up[0].id }) } });
  const hint = batch && anyUnmeasured(game, troupe);
  return {
    lines: [
      headline(game, up),
      ...(hint ? [subtext("Some have no range yet. `/gm place at:12` states it for a whole group.")] : []),
    ],
    likely: [
      ...(batch || pointsOf(up) < 2 ? [] : allOut(game, expected, buttons[0])),
      ...buttons.slice(0, 2),
      done,
      moreButton(expected),
    ],
  };
}

export function pulpMoves(game: PulpGame, model: PulpModel, expected: Expectation): FinerMoves {
  const troupe = troupeOf(game);
  const batch = troupe.length > 1 ? batchOffers(game, expected, troupe) : null;
  const own = ownOffers(game, expected, [model]);
  const offers = [...own.fire, ...own.move];
  const isForm = ({ press }: Control): boolean => press.kind === "form";
  const over = troupe.length > 0 && !isEnding(game) && foesOf(game, model).length === 0;
  return {
    lines: [headline(game, [model])],
    buttons: [
      ...offers.filter(isForm),
      formButton("Act…", "act", model, expected),
      ...(canPass(game) ? [control(expected, { label: "Pass", shortcut: { kind: "pass" } })] : []),
      control(expected, { label: "Done", shortcut: { kind: "done", character: model.id } }),
      ...(over ? [control(expected, { label: "End scene", shortcut: { kind: "end-scene" } }, "risky")] : []),
    ],
    attacks: [...(batch?.fire ?? []), ...own.fire.filter((offer) => !isForm(offer))],
    moves: [...(batch?.move ?? []), ...own.move.filter((offer) => !isForm(offer))],
  };
}

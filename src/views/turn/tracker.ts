import type { TableEvent } from "../../records/journal.ts";
import type { SeenTable } from "../../records/table.ts";
import type { Model } from "../../rules/state/game.ts";
import { foesOf, inPlay, isInPlay, pieceOf, sceneOf, sideOf } from "../../rules/state/pieces.ts";
import type { Seen } from "../../rules/state/secrets.ts";
import { isSuperGame } from "../../rules/supersystem/state.ts";
import { conditionMarks } from "../games/conditions.ts";
import { sideMark } from "../map/sides.ts";
import { buttonRows, type Control, menuRows, OPTIONS_A_MENU } from "../message/controls.ts";
import { bold, displayNames, plain, subtext } from "../message/markdown.ts";
import type { TrackerAct } from "../message/presses.ts";
import type { Reply } from "../message/reply.ts";
import { summary } from "../story/summary.ts";
import { formButton } from "./buttons.ts";

/* The one card of a game at a real table, and the private panel of one of its models. */

/** So many models have a button each, on the card or as targets. More go in a menu. */
const MOST_BUTTONS = { models: 20, targets: 10 };
const MOST_LINES = 40;

function tracking({ id }: SeenTable, label: string, act: TrackerAct, style: Control["style"] = "plain"): Control {
  return { label, style, press: { kind: "tracker", gameId: id, act } };
}

export function undoButton(table: SeenTable): Control {
  return tracking(table, "Undo", { kind: "undo", revision: table.ledger.revision });
}

/** The fallen too, since a wound can be marked off again. */
export function onTheTracker(game: Seen): Model[] {
  return game.models
    .filter((model) => pieceOf(game, model)?.left === false)
    .sort((a, b) => sideOf(game, a) - sideOf(game, b));
}

function modelLine(game: Seen, model: Model): string {
  const { name, vitality, maxVitality, luck, maxLuck, points } = model;
  const facts = [
    `♥ ${vitality}/${maxVitality}`,
    maxLuck > 0 && `Luck ${luck}`,
    vitality > 0 ? `${points} AP` : "out",
    ...conditionMarks(game, model),
  ];
  return `${sideMark(sideOf(game, model))} ${bold(name)} ${facts.filter(Boolean).join(" · ")}`;
}

function pickButton({ id }: SeenTable, label: string, model: number | null): Control {
  return { label, press: { kind: "more", gameId: id, model } };
}

export function trackerCard(table: SeenTable): { lines: string[]; controls: Control[] } {
  const { game } = table;
  const { name, round, sides } = sceneOf(game);
  const models = onTheTracker(game);
  const order = isSuperGame(game) ? sceneOf(game).turn.order.flatMap((side) => sides[side] ?? []) : [];
  const placeInSide = (model: Model): number =>
    models.indexOf(model) - models.findIndex((other) => sideOf(game, other) === sideOf(game, model));
  // With too many to list, each side has its share of the lines.
  const first = new Set(models.toSorted((a, b) => placeInSide(a) - placeInSide(b)).slice(0, MOST_LINES));
  const shown = models.filter((model) => first.has(model));
  const lines = [
    `${bold(name)} · Round ${round}${order[0] ? ` · ${plain(order[0])} has the initiative` : ""}`,
    ...shown.map((model) => modelLine(game, model)),
    ...(models.length > MOST_LINES ? [subtext(`And ${models.length - MOST_LINES} more, in \`/team list\`.`)] : []),
  ];
  const picks =
    models.length > MOST_BUTTONS.models
      ? [pickButton(table, "Pick a model…", null)]
      : models.map((model) => pickButton(table, model.name, model.id));
  const controls = [
    ...picks,
    tracking(table, "Next round", { kind: "round", round }, "main"),
    undoButton(table),
    tracking(table, "End…", { kind: "ending" }),
  ];
  return { lines, controls: table.status === "playing" ? controls : [] };
}

function markButtons(table: SeenTable, model: Model): Control[] {
  const marks = [
    { what: "vitality", label: "♥", most: model.maxVitality },
    { what: "points", label: "AP", most: model.vitality > 0 ? Infinity : 0 },
    { what: "luck", label: "Luck", most: model.maxLuck },
  ] as const;
  // Each keeps its place, so that a second tap lands where the first did.
  return marks.flatMap(({ what, label, most }) =>
    most > 0
      ? [-1, 1].map((by) =>
          tracking(table, `${label} ${by < 0 ? "−" : "+"}`, { kind: "mark", model: model.id, what, by }),
        )
      : [],
  );
}

/** It stays open, and says what its last tap `did`. One of the `others` may be picked instead. */
export function trackerPanel(
  table: SeenTable,
  model: Model,
  others: readonly Model[],
  did: readonly TableEvent[] = [],
): Reply {
  const { game, id: gameId } = table;
  const standing = isInPlay(game, model);
  const foes = foesOf(game, model);
  // In Pulp Action the players are allies unless they say otherwise, and may fight even so.
  const targets = !standing ? [] : foes.length > 0 ? foes : inPlay(game).filter((other) => other !== model);
  const attacks = targets.map((target) =>
    tracking(table, `Attack ${target.name}`, { kind: "attack", model: model.id, target: target.id }, "main"),
  );
  const few = attacks.length <= MOST_BUTTONS.targets;
  // A menu holds 25. This one starts after the model in hand, so that it leads on to them all.
  const picks = [...others.filter(({ id }) => id > model.id), ...others.filter(({ id }) => id < model.id)].map(
    (other) => pickButton(table, other.name, other.id),
  );
  return {
    panels: [{ lines: [...summary(did, displayNames(table)), modelLine(game, model)] }],
    rows: [
      ...(few
        ? buttonRows(attacks)
        : [
            ...menuRows("attack", "Attack…", attacks),
            ...menuRows("more", "More targets…", attacks.slice(OPTIONS_A_MENU)),
          ]),
      ...buttonRows([
        ...markButtons(table, model),
        ...(foes.length > 0 && standing ? [formButton("Attack with…", "attack", model, { gameId })] : []),
      ]),
      ...menuRows("pick", "Pick another model…", picks),
    ],
  };
}

/** A typed move is answered in private, so that the card is changed where it is and the channel gains no message. */
export function trackerEcho(table: SeenTable, events: readonly TableEvent[]): Reply | undefined {
  const { tabletop, scene } = table.game;
  const begins = events.some(({ kind }) => kind === "scene-started" || kind === "game-started");
  const lines = tabletop && scene && !begins ? summary(events, displayNames(table)) : [];
  return lines.length > 0 ? { panels: [{ lines }] } : undefined;
}

export function endingQuestion(table: SeenTable): Reply {
  const { sides, pieces } = sceneOf(table.game);
  const staying = [...sides.entries()].filter(([side]) => pieces.some((piece) => piece.side === side && !piece.left));
  const ending = (label: string, side: number | null): Control =>
    tracking(table, label, { kind: "end", scenes: table.ledger.scenes, side });
  return {
    content: "How did the battle end? The result goes on the teams' records.",
    rows: buttonRows([
      ...staying.slice(0, 20).map(([side, name]) => ending(`${name} won`, side)),
      ending("A draw", null),
    ]),
  };
}

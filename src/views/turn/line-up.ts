import { cellName } from "../../rules/battlefield/cells.ts";
import { distanceText } from "../../rules/battlefield/distances.ts";
import { CONDITIONS, conditionsOf } from "../../rules/play/conditions.ts";
import { rulesOf } from "../../rules/referee/registry.ts";
import type { Model } from "../../rules/state/game.ts";
import { groupName, modelsById } from "../../rules/state/lookup.ts";
import { cellOf, inPlay, isActing, isBystander, NO_SIDE, sceneOf } from "../../rules/state/pieces.ts";
import { ridersOf, vehicleOf } from "../../rules/state/riders.ts";
import type { Seen } from "../../rules/state/secrets.ts";
import { namesOf } from "../../rules/text/names.ts";
import { conditionMarks } from "../games/conditions.ts";
import { viewOf } from "../games/registry.ts";
import { sideMark } from "../map/sides.ts";
import { plain, subtext } from "../message/markdown.ts";
import { nameList } from "../message/telling.ts";

/** The card has this many lines for a side, and for ranges. `/game status` and `/map` have the rest. */
const LISTED = 10;

function grouped<T>(things: readonly T[], keyOf: (thing: T) => string): [T, ...T[]][] {
  const groups = new Map<string, [T, ...T[]]>();
  for (const thing of things) {
    const key = keyOf(thing);
    const group = groups.get(key);
    if (group) group.push(thing);
    else groups.set(key, [thing]);
  }
  return [...groups.values()];
}

/** "Thug 1, 2, 5" for models that were spawned together. */
function shortNames(models: readonly Model[]): string {
  return grouped(models, (model) => groupName(model) ?? `#${model.id}`)
    .map(([first, ...rest]) => {
      const numbers = rest.slice(0, LISTED).map(({ name }) => `, ${name.slice(name.lastIndexOf(" ") + 1)}`);
      return `${plain(first.name)}${numbers.join("")}${rest.length > LISTED ? ` and ${rest.length - LISTED} more` : ""}`;
    })
    .slice(0, LISTED)
    .join(", ");
}

function stateText(game: Seen, model: Model, withCell: boolean): string {
  const cell = withCell && !vehicleOf(game, model) ? cellOf(game, model) : null;
  const notes = [...conditionMarks(game, model), ...(cell ? [cellName(cell)] : [])].map((note) => ` · ${note}`);
  const inRound = isActing(game, model)
    ? viewOf(game).roundNote(game, model)
    : isBystander(game, model) || game.scene?.free
      ? ""
      : " · arriving";
  return `♥ ${model.vitality}/${model.maxVitality}${notes.join("")}${inRound}`;
}

/** Three or more of a kind that stand alike share a line, and the map says where they are. */
function modelLines(game: Seen, models: readonly Model[]): string[] {
  const likeness = (model: Model): string => {
    const kind = groupName(model);
    return kind ? `${kind} ${stateText(game, model, false)}` : `#${model.id}`;
  };
  const lines: string[] = [];
  for (const alike of grouped(models, likeness)) {
    if (alike.length > 2) lines.push(`${shortNames(alike)} ${stateText(game, alike[0], false)}`);
    else for (const model of alike) lines.push(`${plain(model.name)} ${stateText(game, model, true)}`);
  }
  return lines;
}

function sideLines(game: Seen, side: number): string[] {
  const pieces = sceneOf(game).pieces.filter((piece) => piece.side === side && !piece.left);
  const models = modelsById(
    game,
    pieces.map(({ model }) => model),
  );
  const lines = modelLines(
    game,
    models.filter(({ vitality }) => vitality > 0),
  );
  const out = models.filter(({ vitality }) => vitality === 0);
  const rest = [lines.length > LISTED && "more standing", out.length > 0 && `out: ${nameList(namesOf(out), 4)}`].filter(
    Boolean,
  );
  return [...lines.slice(0, LISTED), ...(rest.length > 0 ? [`*${rest.join("; ")}*`] : [])].map(
    (line) => `${sideMark(side)} ${line}`,
  );
}

/** Models of one kind that are all as far from another. */
interface AtRange {
  many: Model[];
  one: Model;
  range: number;
}

/** With no map, the contacts and ranges that have been stated, nearest first. */
function statedRanges(game: Seen): AtRange[] {
  const standing = new Map(
    // A rider's ranges are its vehicle's.
    game.models
      .filter((model) => model.vitality > 0 && !vehicleOf(game, model))
      .map((model) => [model.id, { model, kind: groupName(model) }]),
  );
  const alike = new Map<string, AtRange>();
  for (const { between, range } of game.scene?.ranges ?? []) {
    const [a, b] = [standing.get(between[0]), standing.get(between[1])];
    if (!a || !b) continue;
    const [many, one] = b.kind && !a.kind ? [b, a] : [a, b];
    const key = `${many.kind ?? many.model.id} ${one.model.id} ${range}`;
    const known = alike.get(key);
    if (known) known.many.push(many.model);
    else alike.set(key, { many: [many.model], one: one.model, range });
  }
  return [...alike.values()].sort((a, b) => a.range - b.range);
}

function rangeLine(game: Seen, { many, one, range }: AtRange): string {
  const distance = range === 0 ? "**in contact**" : distanceText(rulesOf(game).scale, range);
  return `${shortNames(many)} ↔ ${plain(one.name)}: ${distance}`;
}

export function rangeLines(game: Seen): string[] {
  return statedRanges(game).map((stated) => rangeLine(game, stated));
}

/** Who is aboard each vehicle. */
export function riderLines(game: Seen): string[] {
  const ridden = modelsById(game, [...new Set(sceneOf(game).pieces.flatMap(({ rides }) => rides ?? []))]);
  const crews = ridden.map((vehicle) => `${plain(vehicle.name)}: ${shortNames(ridersOf(game, vehicle))}`);
  const more = crews.length > AT_A_GLANCE ? ["…"] : [];
  return crews.length > 0 ? [`🛞 Aboard ${[...crews.slice(0, AT_A_GLANCE), ...more].join(" | ")}`] : [];
}

/** Everyone in the scene, for the turn card. */
export function lineUp(game: Seen): string[] {
  const ranges = statedRanges(game);
  const lines: string[] = [];
  for (const side of [...sceneOf(game).sides.keys(), NO_SIDE]) lines.push(...sideLines(game, side));
  lines.push(...riderLines(game), ...ranges.slice(0, LISTED).map((stated) => rangeLine(game, stated)));
  if (ranges.length > LISTED) lines.push(subtext(`${ranges.length - LISTED} more ranges: see \`/map\`.`));
  return lines;
}

const AT_A_GLANCE = 4;

/** A line for each side and one for the nearest ranges, for a card that has no map to show them. */
export function shortLineUp(game: Seen): string[] {
  const { sides, pieces } = sceneOf(game);
  const lines = [...sides.keys(), NO_SIDE].flatMap((side) => {
    const ids = pieces.filter((piece) => piece.side === side && !piece.left).map(({ model }) => model);
    const standing = modelsById(game, ids).filter(({ vitality }) => vitality > 0);
    const kinds = grouped(standing, (model) => groupName(model) ?? `#${model.id}`).map(([model, ...alike]) =>
      alike.length > 0
        ? `${plain(groupName(model) ?? model.name)} ×${alike.length + 1}`
        : `${plain(model.name)} ${stateText(game, model, false)}`,
    );
    const more = kinds.length > AT_A_GLANCE ? ["…"] : [];
    return kinds.length > 0 ? `${sideMark(side)} ${[...kinds.slice(0, AT_A_GLANCE), ...more].join(" | ")}` : [];
  });
  const ranges = statedRanges(game)
    .slice(0, 2)
    .map((stated) => rangeLine(game, stated));
  return [...lines, ...ranges];
}

/** One line of the conditions that have a rule, for the models that the card does not otherwise list one by one. */
export function conditionLine(game: Seen): string[] {
  const marked = inPlay(game).flatMap((model) => {
    const marks = conditionsOf(game, model).map(({ name }) => `${CONDITIONS[name].mark} ${name}`);
    return marks.length > 0 && (game.field || groupName(model)) ? `${plain(model.name)} ${marks.join(", ")}` : [];
  });
  const more = marked.length > AT_A_GLANCE ? ["…"] : [];
  return marked.length > 0 ? [[...marked.slice(0, AT_A_GLANCE), ...more].join(" | ")] : [];
}

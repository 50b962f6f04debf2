import { cellName } from "../../../rules/battlefield/cells.ts";
import { TERRAIN_MARKS } from "../../../rules/battlefield/field.ts";
import { CONDITION_NAMES } from "../../../rules/state/conditions.ts";
import { type Crop, inCrop } from "../crop.ts";
import type { LetteredToken } from "../initials.ts";
import type { MapPicture } from "../picture.ts";
import { sideName } from "../words.ts";
import { drawMove, drawShot, REACH, REACH_AND_ATTACK } from "./action.ts";
import { PAGE_WIDTH } from "./board.ts";
import { CONDITION_MARKS } from "./conditions.ts";
import { box, drawable, fitted, INK, type Pen, type Point, useFont } from "./pen.ts";
import { drawCover, drawWall } from "./terrain.ts";
import type { Palette } from "./themes.ts";
import { drawHalo, drawToken, drawVitality } from "./tokens.ts";

export const LEGEND_LINE = 38;
const MARGIN = 24;
const ICON = 40;
const TEXT = 24;
const MOST_LINES = 6;

interface Entry {
  /** Drawn about a centre. */
  readonly icon?: (pen: Pen, at: Point) => void;
  readonly bright?: string;
  readonly faint?: string;
}

export type LegendLine = { entry: Entry; x: number }[];

/** Who is who, side by side, and then a key to the marks that this picture uses. */
export function layOutLegend(
  pen: Pen,
  picture: MapPicture,
  tokens: readonly LetteredToken[],
  crop: Crop,
  palette: Palette,
): LegendLine[] {
  useFont(pen, TEXT, "left");
  const standing = tokens.filter((token) => token.vitality > 0);
  const sides = [...new Set(standing.map((token) => token.side))]
    .sort((a, b) => a - b)
    .map((side) => ({
      icon: (pen: Pen, at: Point): void => drawToken(pen, at, 13, { side, initials: "", acted: false, active: false }),
      name: fitted(pen, drawable(sideName(picture, side)), 300),
      models: standing.filter((token) => token.side === side),
    }));
  const named = sides.flatMap(({ icon, name, models }) =>
    flow(pen, [{ icon, bright: `${name}:` }, ...modelEntries(pen, models, crop)]),
  );
  const counted = (): LegendLine[] =>
    flow(
      pen,
      sides.map(({ icon, name, models }) => ({ icon, bright: name, faint: `×${models.length}` })),
    );
  const who = named.length <= MOST_LINES ? named : counted().slice(0, MOST_LINES);
  return [...who, ...flow(pen, keyEntries(picture, palette))];
}

/** Models numbered alike share an entry. One out of view says where it is. */
function modelEntries(pen: Pen, models: readonly LetteredToken[], crop: Crop): Entry[] {
  const groups = new Map<string, LetteredToken[]>();
  const stem = (text: string): string => text.replace(/\s*\d+$/, "");
  for (const model of models) {
    const key = `${stem(model.initials)} ${stem(model.name)}`;
    groups.set(key, [...(groups.get(key) ?? []), model]);
  }
  return [...groups.values()].flatMap(([first, ...others]) => {
    if (!first) return [];
    const name = fitted(pen, drawable(others.length > 0 ? stem(first.name) : first.name), 240);
    const unseen = [first, ...others].filter((model) => !inCrop(crop, model.cell)).length;
    if (others.length === 0)
      return { bright: first.initials, faint: unseen ? `${name} (at ${cellName(first.cell)})` : name };
    return {
      bright: `${stem(first.initials)}#`,
      faint: `${name} ×${others.length + 1}${unseen ? ` (${unseen} out of view)` : ""}`,
    };
  });
}

function keyEntries(picture: MapPicture, palette: Palette): Entry[] {
  const { field, tokens, reach, reachAndAttack, lastMove, lastShot } = picture;
  const tile = ({ x, y }: Point): Point => ({ x: x - 14, y: y - 14 });
  const wash =
    (...layers: { wash: string }[]) =>
    (pen: Pen, at: Point): void => {
      for (const colour of [palette.floor[0], ...layers.map((layer) => layer.wash)])
        box(pen, colour, tile(at).x, tile(at).y, 28, 28);
    };
  const ends = ({ x, y }: Point): [Point, Point] => [
    { x: x - 7, y },
    { x: x + 17, y },
  ];
  const has = (mark: string): boolean => field.rows.some((row) => row.includes(mark));
  const spent = tokens.find((token) => token.acted && !token.active);
  const key: [boolean, string, Required<Entry>["icon"]][] = [
    [tokens.some((token) => token.active), "up now", (pen, at) => drawHalo(pen, at, 9)],
    [spent !== undefined, "has acted", (pen, at) => spent && drawToken(pen, at, 13, { ...spent, initials: "" })],
    [
      tokens.some((token) => token.maxVitality > 1),
      "Vitality",
      (pen, at) => drawVitality(pen, at, 24, { vitality: 3, maxVitality: 3 }),
    ],
    ...CONDITION_NAMES.map((name): (typeof key)[number] => [
      tokens.some((token) => token.conditions?.includes(name)),
      name,
      (pen, at) => CONDITION_MARKS[name](pen, at, 7),
    ]),
    [reachAndAttack.length > 0, "move and attack", wash(REACH, REACH_AND_ATTACK)],
    [reach.length > reachAndAttack.length, "move", wash(REACH)],
    [lastMove !== null, "last move", (pen, at) => drawMove(pen, ends(at))],
    [
      lastShot !== null,
      lastShot?.hit ? "hit" : "miss",
      (pen, at) => drawShot(pen, ...ends({ x: at.x - (lastShot?.hit ? 8 : 0), y: at.y }), lastShot?.hit === true, 5),
    ],
    [has(TERRAIN_MARKS.wall), "wall", (pen, at) => drawWall(pen, tile(at), 28, palette)],
    [has(TERRAIN_MARKS.cover), "cover", (pen, at) => drawCover(pen, tile(at), 30, palette)],
  ];
  return key.filter(([used]) => used).map(([, faint, icon]) => ({ icon, faint }));
}

function flow(pen: Pen, entries: readonly Entry[]): LegendLine[] {
  const lines: LegendLine[] = [];
  let x = Infinity;
  for (const entry of entries) {
    const width = (entry.icon ? ICON : 0) + widthOf(pen, entry.bright) + widthOf(pen, entry.faint);
    if (x + width > PAGE_WIDTH - MARGIN / 2) {
      lines.push([]);
      x = entry.icon ? MARGIN : MARGIN + ICON;
    }
    lines.at(-1)?.push({ entry, x });
    x += width + 12;
  }
  return lines;
}

function widthOf(pen: Pen, text: string | undefined): number {
  return text ? pen.measureText(text).width + 7 : 0;
}

export function drawLegend(pen: Pen, lines: readonly LegendLine[], top: number): void {
  for (const [index, line] of lines.entries()) {
    const y = top + (index + 0.5) * LEGEND_LINE;
    for (const { entry, x } of line) {
      entry.icon?.(pen, { x: x + 16, y });
      const start = entry.icon ? x + ICON : x;
      useFont(pen, TEXT, "left");
      pen.fillStyle = INK.bright;
      if (entry.bright) pen.fillText(entry.bright, start, y);
      pen.fillStyle = INK.faint;
      if (entry.faint) pen.fillText(entry.faint, start + widthOf(pen, entry.bright), y);
    }
  }
}

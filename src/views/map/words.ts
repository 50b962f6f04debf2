import { type Cell, cellName, columnName, sameCell } from "../../rules/battlefield/cells.ts";
import { TERRAIN_MARKS, terrainAt } from "../../rules/battlefield/field.ts";
import { NO_SIDE } from "../../rules/state/pieces.ts";
import { oneLine } from "../../rules/text/names.ts";
import { type Crop, cropOf, cropToAction, inCrop, lastOf } from "./crop.ts";
import { type LetteredToken, lettered } from "./initials.ts";
import type { MapPicture, Token } from "./picture.ts";
import { sideMark, sideStyle } from "./sides.ts";
import { signAt, signOf } from "./things.ts";

const ALT_TEXT_LIMIT = 1024;
const MAP_TEXT_LIMIT = 1700;
/** Two characters a cell: a wider grid wraps on a phone. */
const TEXT_CELLS = 18;

/** What the picture shows, for a screen reader, the most useful first. */
export function altText(picture: MapPicture): string {
  const { field, lastMove, lastShot } = picture;
  const active = picture.tokens.find((token) => token.active);
  const [moveStart, moveEnd] = [lastMove?.at(0), lastMove?.at(-1)];
  const opening = [
    `${tidy(picture.title)}. Map of ${tidy(field.name)}, ${field.width} by ${field.height}, ${tidy(picture.scale)}.`,
    active && `${tidy(active.name)} is up, at ${cellName(active.cell)}.`,
    moveStart && moveEnd && `Last move: ${cellName(moveStart)} to ${cellName(moveEnd)}.`,
    lastShot &&
      `Last attack: ${cellName(lastShot.from)} at ${cellName(lastShot.to)}, a ${lastShot.hit ? "hit" : "miss"}.`,
  ];
  const models = bySide(picture.tokens).map((token, index, all) => {
    const side = `${sideName(picture, token.side)} (${sideStyle(token.side).looks}): `;
    return `${all[index - 1]?.side === token.side ? "" : side}${tokenText(token)}.`;
  });
  return asManyAsFit(
    opening.filter(Boolean).join(" "),
    [...models, ...thingsText(picture).map(({ text }) => `${text}.`)],
    " ",
    ALT_TEXT_LIMIT,
  );
}

/** The map for a code block, for when the picture cannot be drawn or attached. */
export function mapAsText(picture: MapPicture): string {
  const tokens = lettered(picture.tokens);
  const crop = textCrop(picture);
  const hasCover = picture.field.rows.some((row) => row.includes(TERRAIN_MARKS.cover));
  const opening = [
    `${tidy(picture.title)} (${tidy(picture.scale)})`,
    ...gridLines(picture, crop, tokens),
    `${cellName(crop)} to ${cellName(lastOf(crop))}. # wall${hasCover ? ", + cover" : ""}${picture.reach.length > 0 ? ", : in reach" : ""}`,
  ];
  const inViewFirst = bySide(tokens).sort((a, b) => Number(inCrop(crop, b.cell)) - Number(inCrop(crop, a.cell)));
  const legend = inViewFirst.map((token) => `${sideMark(token.side)} ${token.initials} ${tokenText(token)}`);
  return asManyAsFit(
    opening.join("\n"),
    [...legend, ...thingsText(picture).map(({ sign, text }) => `${sign} ${text}`)],
    "\n",
    MAP_TEXT_LIMIT,
  );
}

export function sideName(picture: MapPicture, side: number): string {
  return side === NO_SIDE ? "Bystanders" : tidy(picture.sides[side] ?? `Side ${side + 1}`);
}

function textCrop(picture: MapPicture): Crop {
  const { around } = picture;
  const rows = TEXT_CELLS + 8;
  if (around === null || around === "all")
    return cropToAction(picture, { wide: TEXT_CELLS, high: rows }, around ? rows : TEXT_CELLS);
  return cropOf(picture);
}

function gridLines(picture: MapPicture, crop: Crop, tokens: readonly LetteredToken[]): string[] {
  const columns = Array.from({ length: crop.columns }, (_, index) => crop.x + index);
  const line = (label: string, marks: string[]): string =>
    `${label.padStart(2)} ${marks.map((mark) => mark.padEnd(2)).join("")}`.trimEnd();
  const markOf = (cell: Cell): string => {
    const token = tokens.findLast((token) => sameCell(token.cell, cell));
    if (token) return token.initials.slice(-2);
    const sign = signAt(picture.things ?? [], cell);
    const terrain = terrainAt(picture.field, cell);
    if (sign && (sign !== "~" || terrain !== "wall")) return sign;
    return terrain === "open" && picture.reach.some((other) => sameCell(other, cell)) ? ":" : TERRAIN_MARKS[terrain];
  };
  // Two-letter column names are written downwards.
  const names = columns.map((x) => columnName(x).padStart(2));
  const heads = [0, 1].map((letter) =>
    line(
      "",
      names.map((name) => name.charAt(letter)),
    ),
  );
  const rows = Array.from({ length: crop.rows }, (_, index) => crop.y + index);
  const body = rows.map((y) =>
    line(
      String(y + 1),
      columns.map((x) => markOf({ x, y })),
    ),
  );
  return [...heads.filter((head) => head !== ""), ...body];
}

function bySide<T extends Token>(tokens: readonly T[]): T[] {
  return tokens.toSorted((a, b) => a.side - b.side);
}

function thingsText({ things = [] }: MapPicture): { sign: string; text: string }[] {
  return things.map((thing) => ({ sign: signOf(thing), text: tidy(`${thing.name} is ${thing.about}`) }));
}

function tokenText(token: Token): string {
  const health = token.vitality > 0 ? `Vitality ${token.vitality}/${token.maxVitality}` : "out";
  const notes = [token.active ? "up now" : token.acted && "has acted", ...(token.conditions ?? [])].filter(Boolean);
  return [`${tidy(token.name)} at ${cellName(token.cell)}`, health, ...notes].join(", ");
}

/** One short line that cannot close a code block. */
function tidy(text: string): string {
  const line = oneLine(text).replaceAll("`", "'");
  return line.length > 100 ? `${line.slice(0, 99).replace(/\p{Surrogate}/u, "")}…` : line;
}

function asManyAsFit(opening: string, models: readonly string[], joiner: string, limit: number): string {
  const whole = [opening, ...models].join(joiner);
  if (whole.length <= limit) return whole;
  let text = opening;
  let left = models.length;
  const rest = (): string => `${joiner}And ${left} more.`;
  for (const model of models) {
    if ((text + joiner + model + rest()).length > limit) break;
    text += joiner + model;
    left--;
  }
  return text + rest();
}

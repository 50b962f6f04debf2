import { execFile } from "node:child_process";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { createCanvas, loadImage } from "@napi-rs/canvas";
import { expect, onTestFinished, test, vi } from "vitest";
import { mapPainter as painter } from "../../../src/discord/sending.ts";
import { packageFile } from "../../../src/package-files.ts";
import { type Cell, distance, rectangle } from "../../../src/rules/battlefield/cells.ts";
import { openField } from "../../../src/rules/battlefield/field.ts";
import { job, POOLS } from "../../../src/table/workers/pool.ts";
import { boardFor, cardBoardFor, centreOf } from "../../../src/views/map/canvas/board.ts";
import { drawable } from "../../../src/views/map/canvas/pen.ts";
import { spread } from "../../../src/views/map/canvas/spread.ts";
import { cropOf } from "../../../src/views/map/crop.ts";
import { lettered } from "../../../src/views/map/initials.ts";
import type { MapPicture, Token } from "../../../src/views/map/picture.ts";
import { sideStyle } from "../../../src/views/map/sides.ts";
import { at, readyMade, walled } from "../../rules/battlefield/fields.ts";
import { crowd, duel, token } from "./pictures.ts";

/** The colours in the middle of one cell of the finished PNG. */
async function coloursAt(picture: MapPicture, cell: Cell) {
  const image = await loadImage(await painter.draw(picture));
  const pen = createCanvas(image.width, image.height).getContext("2d");
  pen.drawImage(image, 0, 0);
  const board = cardBoardFor(cropOf(picture));
  const { x, y } = centreOf(board, cell);
  const pixels = pen.getImageData(x - board.size / 4, y - board.size / 4, board.size / 2, board.size / 2).data;
  return (Buffer.from(pixels).toString("hex").match(/.{8}/g) ?? []).map((pixel) => `#${pixel.slice(0, 6)}`);
}

test("a token stands in its cell, in its side's colour, with lettering", async () => {
  expect(await coloursAt(duel(), at("F2"))).toEqual(expect.arrayContaining([sideStyle(1).fill, sideStyle(1).ink]));
  expect(await coloursAt(duel(), at("F3"))).not.toContain(sideStyle(1).fill);
});

const withWarbot = (changes: Partial<Token>) => ({
  tokens: duel().tokens.map((one) => (one.side === 1 ? { ...one, ...changes } : one)),
});

test.each([
  ["a wall", { field: walled("D4", 8) }, "D4"],
  ["reach", { reach: [at("C6")] }, "C6"],
  ["a move", { lastMove: [at("C3"), at("C7")] }, "C5"],
  ["a shot", { lastShot: { from: at("F6"), to: at("F2"), hit: true } }, "F4"],
  ["having acted", withWarbot({ acted: true }), "F2"],
  ["being out", withWarbot({ vitality: 0 }), "F2"],
])("%s shows where it is, and not elsewhere", async (_, changes, where) => {
  expect(await coloursAt(duel(changes), at(where))).not.toEqual(await coloursAt(duel(), at(where)));
  expect(await coloursAt(duel(changes), at("H8"))).toEqual(await coloursAt(duel(), at("H8")));
});

test("every kind of field makes a small PNG that fits a phone's screen", async () => {
  const fields = [...readyMade, openField(8, 60), openField(60, 8)];
  for (const picture of [
    ...fields.map((field) => duel({ field, around: "all" })),
    duel({ tokens: [] }),
    { ...crowd(), around: "all" as const },
  ]) {
    const png = await painter.draw(picture);
    expect(png.toString("latin1", 1, 4)).toBe("PNG");
    expect(png.readUInt32BE(20) / png.readUInt32BE(16)).toBeLessThan(1.7);
    expect(png.length).toBeLessThan(600_000);
  }
});

test("a scrum on the largest field keeps its tokens legible and apart", () => {
  const scrum = rectangle(at("AA30"), at("AE33")).map((cell, index) => token(`Thug ${index}`, cell));
  const { placed, radius } = spread(boardFor({ x: 0, y: 0, columns: 60, rows: 60 }), lettered(scrum));
  const gaps = placed.flatMap((a, index) => placed.slice(index + 1).map((b) => distance(a.at, b.at)));
  expect(radius).toBeGreaterThanOrEqual(20);
  expect(Math.min(...gaps)).toBeGreaterThan(1.9 * radius);
});

test("what the font lacks is spelt in Latin letters", () => {
  expect(["Łucja Océane", "Зоя", "Moth 🦋", "Nguyễn"].map(drawable)).toEqual([
    "Łucja Océane",
    "Zoya",
    "Moth",
    "Nguyen",
  ]);
});

test("a picture that cannot be drawn fails alone", async () => {
  await expect(painter.draw({} as MapPicture)).rejects.toThrow();
  expect(await painter.draw(duel())).toBeInstanceOf(Buffer);
});

test("the thread stops when it has been idle for a minute, and starts again", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const first = await painter.draw(duel());
  expect(POOLS.drawing.threads).toHaveLength(1);
  vi.advanceTimersByTime(60_000);
  expect(POOLS.drawing.threads).toHaveLength(0);
  expect(first.equals(await painter.draw(duel()))).toBe(true);
});

test("a file is read on a thread that does not draw, and that stops soon after", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  await painter.draw(duel());
  const bytes = Buffer.from("Name: Zoë\nHero, Agility 3");
  await job("src/table/workers/roster.ts").run({ bytes, name: "team.txt", rules: "pulp" });
  expect(POOLS.occasional.threads).toHaveLength(1);

  vi.advanceTimersByTime(5000);

  expect([POOLS.drawing.threads.length, POOLS.occasional.threads.length]).toEqual([1, 0]);
});

test("the main thread never loads the canvas, and an idle thread lets the process end", async () => {
  const script = `
    const { mapPainter } = await import(${JSON.stringify(pathToFileURL(packageFile("dist/src/discord/sending.js")))});
    const { createRequire } = await import("node:module");
    const png = await mapPainter.draw(${JSON.stringify(duel())});
    const loaded = Object.keys(createRequire(import.meta.url).cache);
    console.log(png.toString("latin1", 1, 4), ["piscina", "canvas"].filter((name) => loaded.some((file) => file.includes(name))).join());`;
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", script], {
    timeout: 60_000,
  });
  expect(stdout.trim()).toBe("PNG piscina");
});

test("nothing of one map is left on the next", async () => {
  const before = await painter.draw(duel());
  await painter.draw(duel({ field: walled("A1:H1", 8), title: "Another battle" }));
  await painter.draw(crowd());
  expect(before.equals(await painter.draw(duel()))).toBe(true);
});

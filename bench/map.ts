import { readFileSync } from "node:fs";
import { createCanvas } from "@napi-rs/canvas";
import { mapPainter as painter } from "../src/discord/sending.ts";
import { packageFile } from "../src/package-files.ts";
import { deploy } from "../src/rules/battlefield/deployment.ts";
import { readMap } from "../src/rules/battlefield/map-text.ts";
import { reachable } from "../src/rules/battlefield/paths.ts";
import type { MapPicture } from "../src/views/map/picture.ts";
import { interleaved, millisecondsOf, ms, type Row } from "./measure.ts";

/** The whole street, with ten models a side and every kind of mark. */
function fullMap(): MapPicture {
  const field = readMap(readFileSync(packageFile("maps", "street.txt"), "utf8"), "street");
  const south = deploy(field, 0, 10, []);
  const north = deploy(field, 1, 10, south);
  const tokens = [...south, ...north].map((cell, index) => ({
    name: `${index < 10 ? "Guard" : "Thug"} ${(index % 10) + 1}`,
    cell,
    side: index < 10 ? 0 : 1,
    vitality: 1 + (index % 8),
    maxVitality: 8,
    active: index === 0,
    acted: index % 3 === 1,
  }));
  const [from, ...allies] = south;
  const [to] = north;
  if (!from || !to) throw new Error("Nobody was deployed");
  const routes = reachable({ field, foes: north, allies, flies: false }, from, 10);
  return {
    field,
    title: "Round 1",
    scale: "1 cell = 1″",
    sides: ["Guards", "Thugs"],
    tokens,
    reach: routes.map((route) => route.to),
    reachAndAttack: routes.filter((route) => route.length <= 7).map((route) => route.to),
    lastMove: routes[0]?.corners ?? null,
    lastShot: { from, to, hit: true },
    around: "all",
  };
}

/** Twenty discs on a plain 900 by 900 canvas, with the library's defaults, on the main thread. */
function plainDiscs(): Promise<Buffer> {
  const canvas = createCanvas(900, 900);
  const pen = canvas.getContext("2d");
  pen.fillRect(0, 0, 900, 900);
  pen.fillStyle = "orange";
  for (let disc = 1; disc <= 20; disc++) {
    pen.beginPath();
    pen.arc(disc * 42, (disc * 170) % 880, 20, 0, 2 * Math.PI);
    pen.fill();
  }
  return canvas.encode("png");
}

/** All the time that the event loop was not free, so no single stall can be longer. */
async function busyFor(work: () => Promise<Buffer>): Promise<number> {
  const before = performance.eventLoopUtilization();
  await work();
  return performance.eventLoopUtilization(before).active;
}

export async function benchMap(): Promise<Row[]> {
  const picture = fullMap();
  const draw = (): Promise<Buffer> => painter.draw(picture);
  const { whole, plain, busy, plainBusy } = await interleaved(
    { warmUp: 10, rounds: 41 },
    {
      whole: () => millisecondsOf(draw),
      plain: () => millisecondsOf(plainDiscs),
      busy: () => busyFor(draw),
      plainBusy: () => busyFor(plainDiscs),
    },
  );
  return [
    {
      work: "Draw a full map with 20 models",
      measured: ms(whole),
      baseline: `${ms(plain)} for 20 plain discs`,
      target: "at most 35 ms",
      met: whole <= 35,
    },
    {
      work: "Event loop held up by that map",
      measured: ms(busy),
      baseline: `${ms(plainBusy)} for 20 plain discs`,
      target: "under 5 ms",
      met: busy < 5,
    },
  ];
}

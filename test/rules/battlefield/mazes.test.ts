import { expect, test } from "vitest";
import { cellName, sameCell } from "../../../src/rules/battlefield/cells.ts";
import { cellsTouching, touching } from "../../../src/rules/battlefield/contact.ts";
import { openField, readArea, withTerrain } from "../../../src/rules/battlefield/field.ts";
import { Obstacles } from "../../../src/rules/battlefield/obstacles.ts";
import { exactly, farthestAlong, reachable } from "../../../src/rules/battlefield/paths.ts";
import { inSight } from "../../../src/rules/battlefield/sight.ts";
import { Walks } from "../../../src/rules/battlefield/walks.ts";
import { Wayfinder } from "../../../src/rules/battlefield/wayfinder.ts";
import { party } from "../pulp-tables.ts";
import { at } from "./fields.ts";

/** Corridors with pillars, joined at alternate ends: the way from south to north is over 600 cells. */
function maze() {
  const rows = Array.from({ length: 60 }, (_, y) => {
    if (y < 7 || y > 52 || y % 2 === 0) return ".".repeat(60);
    if (y % 4 === 1) return "..#.".repeat(15);
    return y % 8 === 3 ? `.${"#".repeat(59)}` : `${"#".repeat(59)}.`;
  });
  return { ...openField(60, 60), rows };
}

const ground = { field: maze(), foes: [at("B2")], allies: [], flies: false };
const unhurried = () => ({ left: Infinity });

test("move by move, a model crosses a maze nearly as directly as the exact route does", () => {
  const goals = cellsTouching(ground.field, at("B2"));
  const exact = exactly(ground, at("B59"), goals, Infinity, unhurried())?.length ?? Number.NaN;
  const ways = new Wayfinder();
  let [here, walked] = [at("B59"), 0];
  while (!touching(ground.field, here, at("B2")) && walked < 2 * exact) {
    const way = ways.toContact(ground, here, at("B2"), 8);
    const move = way && (way.length <= 8 ? way : farthestAlong(ground, way, 8));
    if (!move) throw new Error(`Stuck at ${cellName(here)}`);
    expect(move.length).toBeLessThanOrEqual(8);
    [here, walked] = [move.to, walked + move.length];
  }
  expect(exact).toBeGreaterThan(600);
  expect(walked / exact).toBeLessThan(1.05);
});

test("in a maze, the nearest foe is the one with the shortest way, and a walled-off one has none", () => {
  // The first is nearer as the crow flies, but a corridor farther on.
  const foes = [at("AD33"), at("BG37")];
  expect(new Wayfinder().nearestFoe({ ...ground, foes }, at("AD59"))).toEqual(at("BG37"));
  const sealed = withTerrain(ground.field, readArea(ground.field, "A7:BH7"), "wall");
  expect(new Wayfinder().toContact({ ...ground, field: sealed }, at("B59"), at("B2"), 8)).toBeNull();
});

test("a very long move still has clear legs, within its limit, to every cell that it offers", () => {
  const pillars = Array.from({ length: 60 }, (_, y) => (y % 3 === 1 ? ".#.".repeat(20) : ".".repeat(60)));
  const field = { ...ground.field, rows: pillars };
  const routes = reachable({ ...ground, field, foes: [] }, at("A1"), 100);
  expect(routes).toHaveLength(3600 - 400 - 1);
  const blocked = routes.filter(({ corners }) =>
    corners.some((end, index) => !inSight(field, corners[index - 1] ?? end, end)),
  );
  expect(blocked).toEqual([]);
  const exact = exactly({ ...ground, field, foes: [] }, at("A1"), [at("BH31")], 100, unhurried());
  const rough = routes.find(({ to }) => sameCell(to, at("BH31")));
  expect((rough?.length ?? Number.NaN) / (exact?.length ?? Number.NaN)).toBeLessThan(1.08);
});

test("a crowd advances through a maze, each to a cell of its own", () => {
  const table = party(maze());
  for (let spawned = 0; spawned < 60; spawned += 10) table.gm({ kind: "spawn", name: "Thug", count: 10 });
  table.gm({ kind: "start-scene" }, "1 1");
  const walks = new Walks(
    new Obstacles(maze(), []),
    ["Jack", "Vera"].map((name) => at(table.cell(name) ?? "")),
  );
  table.gm({ kind: "move", character: "all", to: "nearest" });
  const moves = table.all("moved").map(({ from, to }) => ({ from: at(from ?? ""), to: at(to ?? "") }));
  expect(new Set(moves.map(({ to }) => cellName(to))).size).toBe(moves.length);
  expect(moves.length).toBeGreaterThan(40);
  expect(moves.filter(({ from, to }) => walks.lengthFrom(to) >= walks.lengthFrom(from))).toEqual([]);
});

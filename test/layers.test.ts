import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";
import { packageFile } from "../src/package-files.ts";

/** Folders from the bottom up. Each may import those before it; folders in one list never import each other. */
const LAYERS = [
  ["src/package-files.ts"],
  ["src/rules/text"],
  ["src/rules/dice", "src/rules/battlefield", "src/rules/roster-files"],
  ["src/rules/odds"],
  ["src/rules/state"],
  ["src/rules/play"],
  ["src/rules/tactics"],
  ["src/rules/supersystem", "src/rules/pulp"],
  ["src/rules/referee"],
  ["src/rules/waits"],
  ["src/rules/plans"],
  ["src/rules/adventures", "src/rules/collections", "src/rules/checks"],
  ["src/rules/simulation"],
  ["src/index.ts", "src/records", "migrations"],
  ["src/store"],
  ["src/table/workers"],
  ["src/table/core"],
  ["src/table/play"],
  ["src/table/club"],
  ["src/table/adventures"],
  ["src/table/archive"],
  ["src/views/map"],
  ["src/views/message"],
  ["src/views/games"],
  ["src/views/story"],
  ["src/views/turn"],
  ["src/views/pages"],
  ["src/interaction"],
  ["commands"],
  ["src/discord"],
  ["src/practice/discord"],
  ["src/practice/transcript", "src/practice/page"],
  ["src/cli"],
];

/** Who alone may import what. */
const RESERVED = [
  { imports: /^src\/store\//, to: /^src\/(store|table|cli)\// },
  { imports: /^(kysely|better-sqlite3)/, to: /^(src\/store|migrations)\// },
  { imports: /^(discord\.js|@discordjs|discord-api-types)/, to: /^(?!src\/(rules|records|store|table)\/)/ },
  // The rules are pure, and the practice table knows nothing of the games.
  { imports: /^node:/, to: /^(?!src\/rules\/)/ },
  { imports: /^(commands|src\/(?!practice\/|package-files))/, to: /^(?!src\/practice\/)/ },
];

const files = ["src", "commands", "migrations"].flatMap((folder) =>
  readdirSync(packageFile(folder), { recursive: true, encoding: "utf8" })
    .map((name) => posix.join(folder, name.replaceAll("\\", "/")))
    .filter((name) => /\.[jt]s$/.test(name)),
);

/** Type imports count too. */
function importsOf(file: string) {
  const found = readFileSync(packageFile(file), "utf8").matchAll(
    /(?:^(?:import|export|\}).* from |^import |\bimport\()"([^"]+)"/gm,
  );
  return [...found].map(([, path = ""]) => (path.startsWith(".") ? posix.join(posix.dirname(file), path) : path));
}

const graph = new Map(files.map((file) => [file, importsOf(file)]));
const imports = [...graph].flatMap(([from, targets]) => targets.map((to) => ({ from, to })));
const folderOf = (file: string) => LAYERS.flat().findLast((folder) => `${file}/`.startsWith(`${folder}/`));
const heightOf = (file: string) => LAYERS.findIndex((layer) => layer.includes(folderOf(file) ?? ""));

test("every file is in a layer, and every import is found", () => {
  expect(files.filter((file) => !folderOf(file))).toEqual([]);
  expect(imports.filter(({ to }) => /^(src|commands|migrations)\//.test(to) && !graph.has(to))).toEqual([]);
  expect(imports.length).toBeGreaterThan(files.length);
});

test("imports run one way", () => {
  const across = imports.filter(({ from, to }) => graph.has(to) && folderOf(from) !== folderOf(to));
  expect(across.filter(({ from, to }) => heightOf(to) >= heightOf(from))).toEqual([]);
});

test("SQL, Discord and I/O stay where they belong", () => {
  expect(
    imports.filter(({ from, to }) => RESERVED.some((rule) => rule.imports.test(to) && !rule.to.test(from))),
  ).toEqual([]);
});

test("no files import each other in a circle", () => {
  const circles: string[] = [];
  const cleared = new Set<string>();
  const follow = (file: string, way: string[]) => {
    if (way.includes(file)) circles.push([...way.slice(way.indexOf(file)), file].join(" → "));
    else if (!cleared.has(file)) {
      for (const next of graph.get(file) ?? []) follow(next, [...way, file]);
      cleared.add(file);
    }
  };
  for (const file of files) follow(file, []);
  expect(circles).toEqual([]);
});

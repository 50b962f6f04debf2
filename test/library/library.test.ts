import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import * as library from "../../src/index.ts";
import { packageFile } from "../../src/package-files.ts";

const page = readFileSync(packageFile("docs", "library.md"), "utf8");

/** Inside the package, Node resolves its name through `exports`, as it does for anyone who has installed it. */
function run(source: string, flags: string[] = []) {
  return execFileSync(process.execPath, [...flags, "--input-type=module", "--eval", source], {
    cwd: packageFile(),
    encoding: "utf8",
  });
}

function asModule(source: string) {
  return `data:text/javascript,${encodeURIComponent(source)}`;
}

/** The packages that importing `specifier` loads. */
function packagesLoadedBy(specifier: string) {
  const hooks = asModule(`
    import { writeSync } from "node:fs";
    export async function resolve(specifier, context, next) {
      const resolved = await next(specifier, context);
      writeSync(1, resolved.url + "\\n");
      return resolved;
    }`);
  const register = asModule(`import { register } from "node:module"; register(${JSON.stringify(hooks)});`);
  const urls = run(`import ${JSON.stringify(specifier)}`, ["--no-warnings", "--import", register]);
  return [...new Set([...urls.matchAll(/.*node_modules\/((?:@[^/]+\/)?[^/]+)/g)].map(([, name]) => name))].sort();
}

test("the manual's example prints what the manual says", () => {
  const [example = "", printed] = [...page.matchAll(/^```\w+\n([\s\S]*?)^```/gm)].map(([, text]) => text);
  expect(example).toContain('from "cliffhanger-bot"');
  expect(run(example)).toBe(printed);
});

test("the library loads neither Discord nor SQLite", () => {
  expect(packagesLoadedBy("cliffhanger-bot")).toEqual([
    "any-ascii",
    "csv-parse",
    "csv-stringify",
    "iconv-lite",
    "jschardet",
    "jsonc-parser",
    "klona",
    "lru-cache",
    "pure-rand",
    "zod",
  ]);
});

test("the manual lists every export, and no others", () => {
  const listed = [...page.matchAll(/^\| (`.*?) \|/gm)].flatMap(([, cell = ""]) =>
    [...cell.matchAll(/`(\w+)/g)].map(([, name]) => name),
  );
  expect(listed.sort()).toEqual(Object.keys(library).sort());
});

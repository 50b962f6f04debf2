// Installs the last commit outside the checkout and runs it: from `npm pack`, or with --git from a git URL.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { packageFile } from "../../src/package-files.ts";
import { startStandIn } from "../../src/practice/discord/stand-in.ts";
import { launch } from "./program.ts";

const scratch = mkdtempSync(join(tmpdir(), "cliffhanger-package-"));
const [clone, folder] = [join(scratch, "clone"), join(scratch, "host")];
const installed = join(folder, "node_modules", "cliffhanger-bot");
const program = [join(folder, "node_modules", ".bin", "cliffhanger")];

function run(cwd: string, command: string, ...args: string[]): void {
  execFileSync(command, args, { cwd, stdio: ["ignore", "ignore", "inherit"] });
}

function packed(): string {
  symlinkSync(packageFile("node_modules"), join(clone, "node_modules"));
  mkdirSync(join(clone, "dist"));
  writeFileSync(join(clone, "dist", "stale.js"), "");
  run(clone, "npm", "pack", "--loglevel=error");
  return join(clone, readdirSync(clone).find((name) => name.endsWith(".tgz")) ?? "");
}

/** Compiling SQLite takes minutes, so the checkout's build is offered as a ready-made one, if this Node can load it. */
function offerBuiltSqlite(): void {
  const require = createRequire(import.meta.url);
  const addon = "build/Release/better_sqlite3.node";
  try {
    require(`better-sqlite3/${addon}`);
  } catch {
    return;
  }
  const { version } = require("better-sqlite3/package.json");
  const name = `better-sqlite3-v${version}-node-v${process.versions.modules}-${process.platform}-${process.arch}.tar.gz`;
  run(packageFile("node_modules", "better-sqlite3"), "tar", "czf", join(scratch, name), addon);
  process.env.npm_config_better_sqlite3_local_prebuilds = scratch;
}

offerBuiltSqlite();
run(scratch, "git", "clone", "--quiet", packageFile(), clone);
const source = process.argv.includes("--git") ? `git+${pathToFileURL(clone)}` : packed();
mkdirSync(folder);
writeFileSync(join(folder, "package.json"), '{ "allowScripts": { "better-sqlite3": true } }');
run(folder, "npm", "install", "--engine-strict", "--no-audit", "--no-fund", source);

assert(!existsSync(join(installed, "dist", "stale.js")), "A stale file was shipped");
for (const shelf of ["maps", "adventures"])
  assert.deepEqual(readdirSync(join(installed, shelf)), readdirSync(join(clone, shelf)));

const standIn = await startStandIn();
const host = { folder, standIn, program };
async function output(...args: string[]): Promise<string> {
  const { code, out, err } = await launch({ ...host, args }).ended;
  assert.deepEqual({ code, err }, { code: 0, err: "" }, out);
  return out;
}

assert.match(await output("--version"), /^\d+\.\d+\.\d+/);
assert.match(await output("--help"), /backup.*restore.*doctor/s);
writeFileSync(join(folder, "lines.txt"), "p1: /spar\n");
assert.match(await output("play", "lines.txt"), /Wildman.*map\.png/s);

const practice = launch({ ...host, env: { DISCORD_TOKEN: "", PORT: "0" } });
try {
  const page = await fetch(await practice.printed(/http:\/\/127\.0\.0\.1:\d+/));
  assert.match(await page.text(), /<title>.*Cliffhanger/i);
} finally {
  practice.child.kill();
}
assert.equal((await practice.ended).code, 0);

const live = launch(host);
try {
  await live.printed(/Logged in/);
  const answer = await standIn.as("p1").command("spar");
  assert(answer.kind === "replied" && !answer.message.onlyFor, "/spar was not answered");
  for (let waited = 0; waited < 600 && answer.message.attachments.length === 0; waited++) await sleep(100);
  assert.equal(answer.message.attachments[0]?.bytes.subarray(1, 4).toString(), "PNG");
  assert.match(await output("doctor"), /1 live game/);
  assert.match(await output("backup"), /Backed up/);
} finally {
  live.child.kill();
}
assert.equal((await live.ended).code, 0);

await standIn.close();
rmSync(scratch, { recursive: true });
console.log(`${source.startsWith("git+") ? "A git URL" : "The tarball"} installs and runs on Node ${process.version}.`);

// Installs the last commit by the hosting guide's own commands, and runs it: from a tarball, or with --git from a git URL.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";

import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { packageFile } from "../../src/package-files.ts";
import { startStandIn } from "../../src/practice/discord/stand-in.ts";
import { launch } from "./program.ts";

const scratch = mkdtempSync(join(tmpdir(), "cliffhanger-package-"));
const [clone, folder] = [join(scratch, "clone"), join(scratch, "host")];
const installed = join(folder, "node_modules", "cliffhanger-bot");
const program = [join(folder, "node_modules", ".bin", "cliffhanger")];

const fromGit = process.argv.includes("--git");

/** Any npm is to refuse git URLs, as npm 12 does. It goes among the defaults, which the guide's own settings override. */
function strictDefaults(): string {
  const usual = execFileSync("npm", ["config", "get", "globalconfig"], { encoding: "utf8" }).trim();
  const file = join(scratch, "npmrc");
  writeFileSync(file, `${existsSync(usual) ? readFileSync(usual, "utf8") : ""}\nallow-git=none\n`);
  return file;
}

/** The guide's commands, with nothing changed but their two folders. */
function guideCommands(): string {
  const guide = readFileSync(join(clone, "docs", "hosting.md"), "utf8");
  const blocks = [...guide.matchAll(/```sh\n(.*?)```/gs)].map(([, block = ""]) => block);
  const commands = blocks.find((block) => block.includes(fromGit ? "npm install git+" : "npm pack"));
  assert(commands, "The guide has no such commands");
  return commands.replaceAll("/path/to/your/copy", clone).replaceAll("~/bot", folder);
}

execFileSync("git", ["clone", "--quiet", packageFile(), clone]);
// As after `npm ci` and an older build.
symlinkSync(packageFile("node_modules"), join(clone, "node_modules"));
mkdirSync(join(clone, "dist"));
writeFileSync(join(clone, "dist", "stale.js"), "");
const install = spawnSync("sh", ["-ec", guideCommands()], {
  cwd: scratch,
  encoding: "utf8",
  env: {
    ...process.env,
    npm_config_globalconfig: strictDefaults(),
    npm_config_engine_strict: "true",
    npm_config_loglevel: "warn",
    // Where the addon has to be compiled, that is far quicker unoptimised.
    CFLAGS: "-O0",
    CXXFLAGS: "-O0",
  },
});
assert.equal(install.status, 0, install.stderr);
// npm 11 runs the scripts that npm 12 would block, and names them.
assert.doesNotMatch(install.stderr, /scripts +(?!cliffhanger-bot@)\S+@\d/);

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

rmSync(join(folder, "node_modules", "better-sqlite3", "build"), { recursive: true });
const bare = await launch({ ...host, args: ["play", "lines.txt"] }).ended;
assert.match(`${bare.code} ${bare.err}`, /^65 .*better-sqlite3, is missing/);

await standIn.close();
rmSync(scratch, { recursive: true });
console.log(`${fromGit ? "A git URL" : "The tarball"} installs and runs on Node ${process.version}.`);

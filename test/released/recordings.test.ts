import { execFileSync } from "node:child_process";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { expect, test } from "vitest";
import { packageFile } from "../../src/package-files.ts";
import { openClub } from "../play/club.ts";
import { expectSameOutcome, readRecording, replay } from "./replay.ts";

const path = (...names: string[]) => packageFile("test/fixtures/released/b2d434b", ...names);
const NAMES = readdirSync(path("transcripts")).map((file) => basename(file, ".json"));

const CORRECTED: Record<string, { handfuls: number; why: string }> = {
  "pulp-adventure": { handfuls: 24, why: "An order to return fire shot at foes who only advanced" },
};

// The dice and the outcome are a promise. The wording may improve: renew printed/ with --update, and read the diff.
test.each(NAMES)("%s plays as it did in the release", async (name) => {
  const club = await openClub({ seed: name });
  for (const file of readdirSync(path("rosters"))) club.file(file, readFileSync(path("rosters", file)));
  const recording = readRecording(path("transcripts", `${name}.json`));

  const printed = await replay(club, recording);

  expectSameOutcome(club, recording, CORRECTED[name]);
  await expect(printed).toMatchFileSnapshot(`printed/${name}.txt`);
});

test("the release's games in progress play on, and are undone, as they would have been there", async () => {
  const club = await openClub({ prepare: (database) => copyFileSync(path("games.sqlite"), database) });
  const recording = readRecording(path("played-on.json"));

  await replay(club, recording);

  expectSameOutcome(club, recording);
});

test("code written against the release's types still compiles", () => {
  const flags = "--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext --types node".split(" ");
  const line = [packageFile("node_modules/typescript/bin/tsc"), ...flags, "test/released/library-types.ts"];
  const compile = () => execFileSync(process.execPath, line, { cwd: packageFile(), stdio: "inherit" });

  expect(compile).not.toThrow();
});

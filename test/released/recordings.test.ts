import { execFileSync } from "node:child_process";
import { copyFileSync, readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { expect, test } from "vitest";
import { packageFile } from "../../src/package-files.ts";
import { openClub } from "../play/club.ts";
import { RELEASED_ADVENTURE } from "./adventure.ts";
import { expectSameOutcome, readRecording, replay } from "./replay.ts";

const path = (...names: string[]) => packageFile("test/fixtures/released/b2d434b", ...names);
const NAMES = readdirSync(path("transcripts")).map((file) => basename(file, ".json"));

const CORRECTED: Record<string, { handfuls: number; why: string }> = {
  "pulp-adventure": { handfuls: 24, why: "An order to return fire shot at foes who only advanced" },
};

// With no map, the release went on using a range after a move had changed it. These presses relied on that, so
// they are played as the commands that state the range which the release assumed.
const RESTATED: Record<string, Record<string, string | string[]>> = {
  // The Jade Heron has been rewritten since, so the recording opens the release's own file.
  "pulp-adventure": { "gm: /gm adventure": "/gm adventure file:jade-heron.json" },
  "supersystem-no-map": {
    // “Stunned” was only a note, and now costs a turn. The recording meant a note.
    "gm: /gm set who:Mesmer vitality:4 conditions:stunned, tied up":
      "/gm set who:Mesmer vitality:4 conditions:dazed, tied up",
    "do:{game}:r13:move:#7:towards model Zoya": "/move to:6 character:Goon 3 reach:Zoya",
    "do:{game}:r18:attack:#5:#2::ranged": "/attack target:Zoya with:ranged range:6",
    "do:{game}:r21:attack:#3:#5::ranged": "/attack target:Goon 1 with:ranged range:6",
    "do:{game}:r26:move:#6:towards model Mesmer": "/move to:6 character:Goon 2 reach:Mesmer",
    "do:{game}:r31:move:#7:towards model Mesmer": "/move to:6 character:Goon 3 reach:Mesmer",
    "do:{game}:r37:attack:#3:#7::mental": "/attack target:Goon 3 with:mental range:2",
    "do:{game}:r49:attack:#7:#3:a:grab": "/attack target:Mesmer with:grab approach:true range:2",
    "do:{game}:r54:move:#3:towards model Goon 2": "/move to:2 character:Mesmer reach:Goon 2",
    "do:{game}:r58:attack:#5:#3:a:close": "/attack target:Mesmer with:close approach:true range:4",
    "do:{game}:r61:attack:#7:#3::ranged": "/attack target:Mesmer with:ranged range:3",
    "do:{game}:r64:move:#2:towards model Goon 1": "/move to:4 character:Zoya reach:Goon 1",
  },
  // The help has other menus, and its topics keep their names.
  "dice-and-odds": Object.fromEntries(
    ["goals", "orders", "gm", "start"].map((topic) => [`page:help:0:${topic}`, `/help topic:${topic}`]),
  ),
  // Erasing now asks first.
  "rosters-and-seats": { erase: ["[Erase me…]", "[Erase me for good]"] },
  "pulp-no-map": {
    "do:{game}:r25:attack:#10:#5::Pistol": "/attack target:Kid character:Priest with:Pistol range:20",
    "do:{game}:q25:answer:fire": "/attack target:Priest character:Bruno range:20",
    "do:{game}:q29:answer:fire": "/attack target:Cultist 2 character:Bruno range:20",
  },
};

// The dice and the outcome are a promise. The wording may improve: renew printed/ with --update, and read the diff.
test.each(NAMES)("%s plays as it did in the release", async (name) => {
  const club = await openClub({ seed: name });
  for (const file of readdirSync(path("rosters"))) club.file(file, readFileSync(path("rosters", file)));
  club.file("jade-heron.json", RELEASED_ADVENTURE);
  const recording = readRecording(path("transcripts", `${name}.json`));

  const steps = recording.steps.flatMap((step) => {
    const command = RESTATED[name]?.[step.value ?? step.id ?? step.line];
    return command ? [command].flat().map((line) => ({ line: `${step.line.split(":")[0]}: ${line}` })) : step;
  });

  const printed = await replay(club, { ...recording, steps });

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

import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packageFile } from "../../src/package-files.ts";
import { playBack } from "./play-back.ts";

function recordingsIn(folder: string) {
  return readdirSync(packageFile("test/recorded", folder)).map((name) => {
    const path = packageFile("test/recorded", folder, name);
    return { name, path, recording: readFileSync(path, "utf8") };
  });
}

// Every move of these is typed, so only a change to the rules or the dice can alter them. Nothing renews them.
test.each(recordingsIn("typed"))("$name has the same dice and outcome", async ({ name, recording }) => {
  expect(await playBack(name, recording)).toBe(recording);
});

// Plans and the bot may learn to choose better. `npx vitest run test/recorded --update` renews these: read the diff.
test.each(recordingsIn("chosen"))("plans and the bot choose as before in $name", async ({ name, path, recording }) => {
  const played = await playBack(name, recording);

  expect(played).not.toContain("nothing happens");
  expect(played).toContain("winner in round");
  await expect(played).toMatchFileSnapshot(path);
});

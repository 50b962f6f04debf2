import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pino } from "pino";
import { describe, expect, onTestFinished, test } from "vitest";
import { startService } from "../../src/cli/service.ts";
import type { Option } from "../../src/practice/discord/commands.ts";
import { type StandInOptions, startStandIn } from "../../src/practice/discord/stand-in.ts";

async function discord(options?: StandInOptions) {
  const standIn = await startStandIn(options);
  const folder = mkdtempSync(join(tmpdir(), "cliffhanger-test-"));
  onTestFinished(() => standIn.close().then(() => rmSync(folder, { recursive: true })));
  const { token, apiUrl } = standIn;
  const log = pino({ level: "silent" });
  const start = (guildId: string | null = null) =>
    startService({ token, apiUrl, guildId, databasePath: join(folder, "bot.db"), log });
  const puts = () => standIn.requests.filter(({ request }) => request.startsWith("PUT")).length;
  return { standIn, start, puts };
}

type Definition = { name: string; options: Option[]; [field: string]: unknown };

const DIFFERENCES: Record<string, (roll: Definition, all: Definition[]) => unknown> = {
  "an option that we removed": (roll) => roll.options.push({ type: 3, name: "old", description: "Old" }),
  "an option that we added": (roll) => roll.options.pop(),
  "a flag that we removed": (roll) => Object.assign(roll.options[1] ?? {}, { autocomplete: true }),
  "a limit that we removed": (roll) => Object.assign(roll.options[1] ?? {}, { min_length: 3 }),
  "another description": (roll) => Object.assign(roll, { description: "Old" }),
  "a permission that we removed": (roll) => Object.assign(roll, { default_member_permissions: "8" }),
  "a command that we removed": (roll, all) => all.push({ ...roll, name: "old" }),
};

describe.each(["global", "guild"] as const)("%s commands", (scope) => {
  test("are registered when Discord's copy differs, and only then", async () => {
    const { standIn, start, puts } = await discord();
    const restart = async () => (await start(scope === "guild" ? standIn.guildId : null)).stop();
    await restart();
    standIn.commands.list(scope).reverse();
    await restart();
    expect(puts()).toBe(1);
    expect(standIn.commands.list(scope === "guild" ? "global" : "guild")).toEqual([]);

    for (const [difference, alter] of Object.entries(DIFFERENCES)) {
      const all = standIn.commands.list(scope) as Definition[];
      alter(all.find(({ name }) => name === "roll") as Definition, all);
      const before = puts();
      await restart();
      expect(puts(), difference).toBe(before + 1);
    }
  });
});

test.each([400, 429])(
  "with the day's new commands spent (30034, as a %i), the old ones go on working",
  async (status) => {
    const { standIn, start, puts } = await discord();
    await (await start()).stop();
    standIn.commands.list("global").pop();
    standIn.faults.failNext({ status, code: 30034, retryAfter: 40_000, match: /^PUT/ });

    const service = await start();

    expect(puts()).toBe(2);
    expect(await standIn.as("p1").command("roll", { pool: "5D" })).toMatchObject({ kind: "replied" });
    await service.stop();
  },
);

test("the bot runs as many shards as Discord asks for", async () => {
  const { standIn, start } = await discord({ shards: 3 });

  const service = await start();

  expect(standIn.gateway.logins.identified).toBe(3);
  for (const where of ["table", "dm"])
    expect(await standIn.as("p1", where).command("roll", { pool: "5D" })).toMatchObject({ kind: "replied" });
  await service.stop();
});

test("an Entry Point command is kept, and is no reason to register again", async () => {
  const { standIn, start, puts } = await discord();
  standIn.commands.enableActivities();
  expect(() => standIn.commands.replace("global", [])).toThrow("Entry Point");

  await (await start()).stop();
  await (await start()).stop();

  expect(puts()).toBe(1);
  expect(standIn.commands.list("global").filter(({ type }) => type === 4)).toMatchObject([
    { name: "launch", handler: 2 },
  ]);
});

import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import Database from "better-sqlite3";
import { describe, expect, test } from "vitest";
import { packageFile } from "../../src/package-files.ts";
import { guildId } from "../../src/practice/discord/ids.ts";
import type { startStandIn } from "../../src/practice/discord/stand-in.ts";
import { openStore } from "../../src/store/open.ts";
import { machine } from "./machine.ts";
import { BUILT } from "./program.ts";

const PATIENCE = { timeout: 30_000 };

async function host(options?: Parameters<typeof startStandIn>[0]) {
  const { standIn, folder, run } = await machine(options);
  const start = async (options?: Parameters<typeof run>[0]) => {
    const bot = run(options);
    await bot.printed(/Logged in.*\nhttps:\S+/);
    return bot;
  };
  return { standIn, folder, run, start, gm: standIn.as("gm"), path: join(folder, "data", "cliffhanger.db") };
}

const oneLine = (words: string) => expect.stringMatching(new RegExp(`^[^\\n]*${words}[^\\n]*\\n$`));

describe("starting", () => {
  test.each([
    [{ DISCORD_TOKEN: "wrong" }, 77, "Reset the token"],
    [{ DISCORD_TOKEN: "two words" }, 78, "DISCORD_TOKEN must be"],
    [{ PORT: "eighty" }, 78, "PORT must be"],
    [{ ERASE_AFTER_DAYS: "0" }, 78, "from 1 to 3650, or never"],
    [{ ERASE_AFTER_DAYS: "soon" }, 78, "from 1 to 3650, or never"],
    [{ DATABASE_URL: "postgres://db/games" }, 78, "SQLite file"],
    [{ DATABASE_URL: "." }, 65, "Cannot use"],
    [{ DISCORD_GUILD_ID: "123456789012345678", LOG_LEVEL: "warn" }, 78, "Invite it with https:"],
  ])("with %o gives one line, and exit code %i", async (env, code, words) => {
    const { run } = await host();

    expect(await run({ env }).ended).toEqual({ code, out: "", err: oneLine(words) });
  });

  test.each([
    [{ 1: {} }, "Turn on Guild Install"],
    [{ 0: {} }, "Upgrade Cliffhanger"],
  ])(
    "with its commands refused, and contexts %o, names the mend and asks not to be tried again",
    async (contexts, mend) => {
      const { run, standIn } = await host({ portal: { integration_types_config: contexts } });
      standIn.faults.failNext({ status: 400, code: 50035, match: /^PUT/ });

      const ended = await run({ env: { LOG_LEVEL: "warn" } }).ended;

      expect(ended).toEqual({ code: 78, out: "", err: oneLine(`refuses the commands.*${mend}`) });
    },
  );

  test.each([{}, { DISCORD_GUILD_ID: guildId }])(
    "behind a proxy that refuses, with %o, asks to be tried again",
    async (env) => {
      const { run, standIn } = await host();
      standIn.faults.failNext({ status: 403, match: /commands/ });

      expect(await run({ env: { ...env, LOG_LEVEL: "warn" } }).ended).toEqual({
        code: 75,
        out: "",
        err: oneLine("Check the network"),
      });
    },
  );

  test("while Discord is down asks to be tried again", async () => {
    const { run, standIn } = await host();
    standIn.faults.failNext({ status: 503, times: 4 });

    expect(await run().ended).toEqual({ code: 75, out: "", err: oneLine("Cannot log in") });
  });

  test.each([
    ["UTF-8 with a byte-order mark", (text: string) => Buffer.from(`\ufeff${text}`)],
    ["UTF-16", (text: string) => Buffer.from(`\ufeff${text}`, "utf16le")],
    ["Windows-1252", (text: string) => Buffer.from(text, "latin1")],
  ])("reads a .env that Notepad saved as %s", async (_, encode) => {
    const { start, standIn, folder } = await host();
    writeFileSync(join(folder, ".env"), encode(`DISCORD_TOKEN = "${standIn.token}" \r\nDATABASE_URL=café.db\r\n`));

    await start({ env: { DISCORD_TOKEN: undefined } });

    expect(readdirSync(folder)).toContain("café.db");
  });

  test("names a .env that Notepad saved as .env.txt", async () => {
    const { run, folder } = await host();
    writeFileSync(join(folder, ".env.txt"), "DISCORD_TOKEN=abc");

    expect(await run({ env: { DISCORD_TOKEN: undefined } }).ended).toMatchObject({ code: 78, err: oneLine("Rename") });
  });

  const sqlOn = (change: string) => (path: string) => new Database(path).exec(change).close();
  test.each([
    ["damaged", (path: string) => writeFileSync(path, readFileSync(path).fill(7, 16_384, 32_768))],
    ["not a database", (path: string) => writeFileSync(path, "A shopping list. ".repeat(99))],
    ["newer Cliffhanger", sqlOn("insert into kysely_migration values ('999-future', '2040')")],
    ["another program", sqlOn("drop table kysely_migration")],
  ])("refuses a database, untouched: %s", async (words, spoil) => {
    const { run, path, standIn } = await host();
    await (await openStore(path)).close();
    spoil(path);
    const before = readFileSync(path);

    expect(await run().ended).toEqual({ code: 65, out: "", err: oneLine(words) });
    expect(readFileSync(path).equals(before)).toBe(true);
    expect(standIn.requests).toEqual([]);
  });
});

test.each(["start", "play", "doctor", "backup"])("without SQLite's addon, %s says so and ends", async (command) => {
  const { run, path } = await host();
  if (command === "backup") await (await openStore(path)).close();

  const { code, out, err } = await run({ args: [command], env: { NODE_OPTIONS: "--no-addons" } }).ended;

  expect(code).toBe(command === "doctor" ? 1 : 65);
  expect(out + err).toMatch(/better-sqlite3, is missing.*npm rebuild/);
});

describe("stopping", () => {
  test.each([
    [4004, 77, "AuthenticationFailed"],
    [4011, 75, "ShardingRequired"],
    [4014, 77, "DisallowedIntents"],
  ])("the gateway's close %i ends the bot with %i, and the reason", async (close, code, reason) => {
    const { start, standIn } = await host();
    const bot = await start();

    standIn.gateway.drop(close);

    expect(await bot.ended).toMatchObject({ code, err: expect.stringContaining(`${close} (${reason})`) });
  });

  test("a 401 ends the bot, and the next one announces the move", async () => {
    const { start, standIn, gm } = await host();
    const bot = await start();
    standIn.faults.failNext({ status: 404, code: 10062, match: /callback/ });
    standIn.faults.failNext({ status: 401, match: /^POST \/channels/ });

    void gm.command("game start", { rules: "pulp" });

    expect(await bot.ended).toMatchObject({ code: 77, err: expect.stringMatching(/401.*Reset the token/) });
    await start();
    await expect.poll(() => gm.messages().length, PATIENCE).toBe(1);
  });

  test.each([
    ["finishes a reply that is in flight", 1, 1],
    ["does not wait long, and leaves the move for the next start", 600, 0],
  ])("SIGTERM %s", async (_, retryAfter, announced) => {
    const { start, standIn, gm } = await host();
    const bot = await start();
    standIn.faults.failNext({ status: 429, retryAfter, match: /callback/ });
    void gm.command("game start", { rules: "pulp" });
    await expect.poll(() => standIn.requests.map(({ status }) => status), PATIENCE).toContain(429);

    bot.child.kill("SIGTERM");

    expect(await bot.ended).toMatchObject({ code: 0 });
    expect(gm.messages()).toHaveLength(announced);
    await start();
    await expect.poll(() => gm.messages().length, PATIENCE).toBe(1);
  });
});

test.skipIf(process.platform === "win32")("a write that the system refuses is told as a full disk", async () => {
  const { start, gm, path } = await host();
  const bot = await start({ program: ["bash", "-c", 'ulimit -f 400; exec "$@"', "bash", ...BUILT] });
  await gm.command("game start", { rules: "pulp" });

  for (let n = 0; n < 100 && !gm.messages().at(-1)?.onlyFor; n++) await gm.command("say", { text: `Words ${n}` });

  expect(gm.messages().at(-1)?.content).toContain("disk is full");
  bot.child.kill();
  await bot.ended;
  await start();
  await gm.command("say", { text: "Room at last" });
  const file = new Database(path, { readonly: true });
  expect(gm.messages().filter(({ onlyFor }) => !onlyFor)).toHaveLength(
    file.prepare("select * from journal").all().length,
  );
  file.close();
});

test.skipIf(process.platform === "win32")(
  "an upgrade with no room for its copy says so, and leaves no scrap",
  async () => {
    const { run, start, path } = await host();
    const old = packageFile("test/fixtures/schemas/001-initial.sqlite");
    mkdirSync(dirname(path));
    copyFileSync(old, path);
    // Larger than SQLite's cache, so that the copy fails part way, with a journal of its own.
    new Database(path).exec("create table ballast as select zeroblob(20e6)").close();

    const { code, err } = await run({ program: ["bash", "-c", 'ulimit -f 64; exec "$@"', "bash", ...BUILT] }).ended;

    expect([code, err]).toEqual([65, oneLine("disk is full")]);
    expect(readdirSync(dirname(path)).filter((name) => name.includes("before"))).toEqual([]);
    await start();
  },
);

test("the log is JSON, and holds no token or secret even when requests fail", async () => {
  const { start, standIn, gm, path } = await host();
  const bot = await start({ env: { LOG_LEVEL: "trace" } });
  standIn.faults.failNext({ status: 400, code: 50035, match: /callback/ });
  await gm.command("game start", { rules: "pulp" });
  standIn.faults.failNext({ status: 500, match: /callback|webhooks/, times: 8 });
  await gm.command("roll", { pool: "4D" });
  const file = new Database(path).exec("update games set ledger = '{'");
  await gm.command("game status");
  bot.child.kill();
  const { out, err } = await bot.ended;

  const tokens = standIn.requests.flatMap(({ request }) => /\/\d+\/([\w-]{36})/.exec(request)?.[1] ?? []);
  const secrets = [standIn.token, ...tokens, file.prepare("select secret from games").pluck().get()];
  file.close();
  const lines = err.trim().split("\n");
  expect(lines.map((line) => JSON.parse(line).msg)).toEqual(
    expect.arrayContaining(["Discord rejected a message", "An answer did not reach Discord", "A command failed"]),
  );
  expect(tokens.length).toBeGreaterThan(2);
  for (const secret of secrets) expect(out + err).not.toContain(secret);
});

test("beside a running bot, backup and doctor work, and restore and a second bot are refused", async () => {
  const { start, run, gm, folder, standIn } = await host();
  const bot = await start();
  await gm.command("game start", { rules: "pulp" });
  mkdirSync(join(folder, "safe"));
  const [named, dated, doctor, second] = await Promise.all(
    [["backup", "copy.db"], ["backup", "safe"], ["doctor"], []].map((args) => run({ args }).ended),
  );

  expect([named?.code, dated?.code]).toEqual([0, 0]);
  expect(readdirSync(join(folder, "safe"))).toEqual([expect.stringMatching(/^cliffhanger-\d{4}-.*\.db$/)]);
  expect(doctor).toMatchObject({
    code: 0,
    out: expect.stringMatching(/^ok +Token.*\nok +User Install.*\nok +Commands.*\nok .*1 live game/),
  });
  expect(second).toMatchObject({ code: 73, err: oneLine("Another Cliffhanger") });
  expect(await run({ args: ["backup", "copy.db"] }).ended).toMatchObject({ code: 65, err: oneLine("exists already") });
  expect(await run({ args: ["restore", "copy.db"] }).ended).toMatchObject({ code: 73 });
  expect(standIn.gateway.logins.identified).toBe(1);

  await gm.command("say", { text: "After the backup" });
  bot.child.kill("SIGKILL");
  await bot.ended;
  const { code, out } = await run({ args: ["restore", "copy.db"] }).ended;
  expect(code).toBe(0);
  const aside = new Database(join(folder, /is now (.*)/.exec(out)?.[1] ?? ""));
  expect(aside.prepare("select * from journal where events like '%After the backup%'").all()).toHaveLength(1);
  aside.close();
  await start();
  await expect.poll(() => gm.messages().at(-1)?.embeds[0]?.description, PATIENCE).toContain("restored from a backup");
});

test.each([
  [{ interactions_endpoint_url: "https://example.com" }, "Interactions Endpoint URL"],
  [{ bot_require_code_grant: true }, "Code Grant"],
  [{ integration_types_config: { 1: {} } }, "Guild Install"],
  [{ integration_types_config: { 0: { oauth2_install_params: { scopes: ["applications.commands"] } } } }, "bot scope"],
  [{ install_params: { scopes: ["applications.commands"] } }, "bot scope"],
])("doctor names the setting %o", async (portal, words) => {
  const { run } = await host({ portal });

  const { out } = await run({ args: ["doctor"] }).ended;

  expect(out.match(/^FAULT Application.*/gm)).toEqual([expect.stringContaining(words)]);
});

test("the log and doctor name the copy that an upgrade keeps, until it is deleted", async () => {
  const { run, path } = await host();
  const copy = `${path}.before-002-smaller-moves`;
  mkdirSync(dirname(path), { recursive: true });
  copyFileSync(packageFile("test/fixtures/schemas/001-initial.sqlite"), path);
  const bot = run();
  await bot.printed(/Logged in/);
  bot.child.kill();

  expect((await bot.ended).err).toContain(basename(copy));
  expect((await run({ args: ["doctor"] }).ended).out).toMatch(/^note .*before-002.*Delete it/m);
  rmSync(copy);
  expect((await run({ args: ["doctor"] }).ended).out).not.toContain("upgrade");
});

test("the bot erases a removed server's games by the host's setting, and doctor says when", async () => {
  const { start, run, gm, standIn, path } = await host();
  standIn.channels.removeBot();
  const bot = await start();
  await gm.command("game start", { rules: "pulp" });
  bot.child.kill();
  await bot.ended;
  const doctor = async (env = {}) => (await run({ args: ["doctor"], env }).ended).out;

  expect(await doctor()).toMatch(/^note +Server \d+ has the commands without the bot.*erased on \d{4}-/m);
  new Database(path).exec("update absences set since = since - 10 * 86400000, has_commands = 0").close();
  expect(await doctor({ ERASE_AFTER_DAYS: "never" })).toContain("no longer has the bot. Its games are kept.");

  const { output } = await start({ env: { ERASE_AFTER_DAYS: "7" } });
  await expect.poll(() => output.err, PATIENCE).toContain("Erased the games");
  expect(await doctor()).toContain("0 live games");
});

test("doctor reads a database that the first release left", async () => {
  const { run, path } = await host();
  mkdirSync(dirname(path));
  copyFileSync(packageFile("test/fixtures/schemas/002-smaller-moves.sqlite"), path);

  expect((await run({ args: ["doctor"] }).ended).out).toMatch(/^ok +Database.*2 live games/m);
});

test("doctor names each fault", async () => {
  const { run, path } = await host();
  await (await openStore(path)).close();
  writeFileSync(path, "A shopping list. ".repeat(99));

  const [unregistered, refused] = await Promise.all(
    [{}, { DISCORD_TOKEN: "wrong" }].map((env) => run({ args: ["doctor"], env }).ended),
  );

  expect(unregistered).toMatchObject({ code: 1, out: expect.stringMatching(/FAULT Commands.*\nFAULT Database/) });
  expect(refused).toMatchObject({ code: 1, out: expect.stringMatching(/^FAULT Token/) });
});

test("with User Install off, the commands are registered all the same, and doctor says how to turn it on", async () => {
  const { start, run } = await host({ portal: { integration_types_config: { 0: {} } } });
  await start();

  const { code, out } = await run({ args: ["doctor"] }).ended;

  expect(code).toBe(0);
  expect(out).toMatch(/^note +User Install is off.*Installation page.*\nok +Commands/m);
});

import { setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";
import { sql } from "kysely";
import { describe, expect, test } from "vitest";
import { controlsOf, labelOf } from "../../src/practice/discord/controls.ts";
import { textsOf } from "../../src/practice/discord/layout.ts";
import { type Club, DAY, HOUR, openClub } from "../play/club.ts";

const CALLBACK = /callback$/;
const POST = /^POST \/channels/;
const LATE = { status: 404, code: 10062, match: CALLBACK };
const ASK = "p1: /act doing:search the crypt skill:intuition";

async function crypt() {
  const club = await openClub();
  await club.play("gm: /game start rules:pulp", "p1: /character sample name:Indiana Jack");
  await club.play("gm: /game settings setting:remind value:off");
  return club;
}

/** Runs a command whose reply may never come, and gives back what was posted. */
async function send(club: Club, seat: string, name: string, values = {}, where = "table") {
  const { client } = club.service.bot;
  const heard = new Promise((resolve) => client.once("interactionCreate", resolve));
  void club.standIn.as(seat, where).command(name, values);
  await heard;
  await club.service.bot.settled();
  return club.transcript.news();
}

/** The GM narrates, and the reply comes too late, so that the outbox must deliver. */
function lateWords(club: Club, text: string, where = "table") {
  club.standIn.faults.failNext(LATE);
  return send(club, "gm", "say", { text }, where);
}

const requests = (club: Club, match: RegExp) => club.standIn.requests.filter(({ request }) => match.test(request));
const told = (club: Club, text: string) =>
  club.standIn.chat
    .all()
    .filter((it) => !it.onlyFor && JSON.stringify([it.content, it.embeds, textsOf(it.components)]).includes(text));

describe("a reply that fails", () => {
  test.each([
    ["10062", LATE],
    ["10015", { status: 404, code: 10015, match: CALLBACK }],
    ["50027", { status: 401, code: 50027, match: CALLBACK }],
    ["a 429", { status: 429, match: CALLBACK }],
    ["5xx past every retry", { status: 503, match: CALLBACK, times: 4 }],
    ["a lost answer, and so 40060", { status: "reset", match: CALLBACK, when: "after" }],
  ] as const)("with %s: the move is stored once and announced once", async (_, fault) => {
    const club = await crypt();
    club.standIn.faults.failNext(fault);

    await send(club, "p1", "roll", { pool: "4D", label: "the rope" });

    expect(told(club, "the rope")).toHaveLength(1);
    expect(club.query("select rolls from games")).toEqual([{ rolls: 1 }]);
    expect(club.query("select * from outbox")).toEqual([]);
  });

  test("though it arrived is not repeated, even by the next process", async () => {
    const club = await crypt();
    club.standIn.faults.failNext({ status: 502, match: CALLBACK, when: "after", times: 4 });
    club.standIn.faults.failNext({ status: 502, match: /@original/, times: 8 });
    await send(club, "gm", "say", { text: "a bell tolls" });
    expect(club.query("select number from outbox")).toHaveLength(1);

    await club.restart(60_000);

    expect(told(club, "a bell tolls")).toHaveLength(1);
    expect(club.query("select * from outbox")).toEqual([]);
  });

  test("for a command that only reads is let go", async () => {
    const club = await crypt();
    club.standIn.faults.failNext(LATE);

    expect(await send(club, "p1", "game status")).toBe("");
    expect(requests(club, POST)).toEqual([]);
  });

  test("after an attack: the stored dice are announced, and no others rolled", async () => {
    const club = await openClub();
    await club.play("gm: /game start rules:pulp map:none", "p1: /character sample name:Indiana Jack");
    await club.play("p2: /character sample name:Bruno", "gm: /gm difficulty level:normal");
    club.standIn.faults.failNext(LATE);
    club.dice(...Array(40).fill(1));

    const news = await send(club, "gm", "attack", {
      character: "Jack",
      target: "Bruno",
      range: "6",
      difficulty: "normal",
    });
    const stored = club.query("select rolls from games");

    expect(news).toMatch(/Bruno.*needing 5 or 6: 1\n/s);
    expect(requests(club, POST)).toHaveLength(1);
    expect(await club.restart(60_000)).toBe("");
    expect(club.query("select rolls from games")).toEqual(stored);
  });

  test.each([
    [200000, "AutoMod"],
    [240000, "link filter"],
  ])("with %i tells the channel, and still pings who is up", async (code, cause) => {
    const club = await crypt();
    club.standIn.faults.failNext({ status: 400, code, match: CALLBACK });

    expect(await club.play(ASK)).toContain(cause);
    expect(club.message.pings).toEqual(["gm"]);
    expect(await club.play("gm: /turn")).toContain("search the crypt");
  });

  test.each([50006, 50035])("with %i is logged as our fault, and never sent again", async (code) => {
    const club = await crypt();
    club.standIn.faults.failNext({ status: 400, code, match: CALLBACK });

    expect(await club.play(ASK)).toContain("a fault in the bot");
    expect(await club.wait(HOUR)).toBe("");
    expect(club.takeErrors()).toEqual([expect.stringContaining(`"code":${code}`)]);
  });

  test.each([10007, 10013])("with %i goes without its ping", async (code) => {
    const club = await crypt();
    club.standIn.faults.failNext({ status: 404, code, match: CALLBACK });

    expect(await club.play(ASK)).toContain("search the crypt");
    expect(club.message.pings).toEqual([]);
  });

  test.each([40005, 50045, 400001])("with %i goes without its file, and says so", async (code) => {
    const club = await crypt();
    club.standIn.faults.failNext({ status: 400, code, match: /^PATCH/ });

    expect(await club.play("p1: /team export")).toContain("A file was left out");
    expect(club.message.attachments).toEqual([]);
  });
});

describe("a victory that follows the private answer to a plan", () => {
  const REFUSED = { status: 403, code: 50001, match: POST };
  const FOLLOW_UP = /^POST \/webhooks/;

  /** Wildman's next blow fells Zoya. */
  async function lastBlow(where = "table") {
    const club = await openClub();
    if (where !== "table") club.standIn.channels.open(where, { invited: true });
    const lines = [
      "gm: /game start rules:supersystem map:12x12",
      "p1: /character create name:Wildman stats:Stk 30 Dge 4 Str 30 Tou 4 Mnd 2 Res 3 Sen 2 AP 8 Vitality 6",
      "p2: /character sample name:Zoya",
      "p1: /orders initiative:first",
      "p2: /orders initiative:last",
      "gm: /scene start",
      "gm: /gm place who:Wildman at:F6",
      "gm: /gm place who:Zoya at:F7",
      "gm: /gm set who:Zoya vitality:1",
    ];
    await club.play(...lines.map((line) => line.replace(":", ` in #${where}:`)));
    return club;
  }

  test.each([
    ["the message is refused", [REFUSED]],
    ["it arrives unheard, and its repeat is refused", [{ status: "reset", match: POST, when: "after" }, REFUSED]],
    [
      "it is refused, and a follow-up's answer would be lost",
      [REFUSED, { status: "reset", match: FOLLOW_UP, when: "after" }],
    ],
  ] as const)("is told once when %s", async (_, faults) => {
    const club = await lastBlow();
    for (const fault of faults) club.standIn.faults.failNext(fault);

    expect(await club.play("p1: /orders plan:attack Zoya")).toMatch(/^\(only p1 sees this\).*🏆/s);

    expect(told(club, "🏆")).toHaveLength(1);
    expect(club.query("select * from outbox")).toEqual([]);
  });

  test("is told once when it is refused, and the bot dies before striking it off", async () => {
    const club = await lastBlow();
    club.standIn.faults.failNext(REFUSED);
    const file = new Database(club.databasePath);
    file.exec("create trigger dying before delete on outbox begin select raise(abort, 'died'); end");
    await club.play("p1: /orders plan:attack Zoya");
    file.exec("drop trigger dying").close();
    expect(club.query("select number from outbox")).toHaveLength(1);

    await club.restart(60_000);

    expect(told(club, "🏆")).toHaveLength(1);
    expect(club.query("select * from outbox")).toEqual([]);
  });

  test.each([
    ["table", (club: Club) => club.standIn.channels.deny("table", "SendMessages")],
    ["table/vault", (club: Club) => club.standIn.channels.open("table/vault", { invited: false })],
  ])("goes as a follow-up in #%s, where the bot may not post", async (where, bar) => {
    const club = await lastBlow(where);
    bar(club);

    await club.play(`p1 in #${where}: /orders plan:attack Zoya`);

    expect(told(club, "🏆")).toHaveLength(1);
    expect(club.query("select * from outbox")).toEqual([]);
  });
});

describe("an announcement that Discord refuses", () => {
  test.each([
    [10003, "does not exist", 0],
    [10004, "not in this server", 0],
    [50007, "direct messages", 0],
    [50278, "direct messages", 0],
    [40058, "forum", 0],
    [40067, "forum", 0],
    [50001, "View Channel", 1],
    [50013, "Send Messages", 2],
    [160005, "locked", 1],
    [160006, "too many active threads", 1],
    [160007, "too many active threads", 1],
    [50001, "in a private thread, @mention the bot", 1],
  ])("with %i waits, is explained at the next move, and then goes in order", async (code, cause, daily) => {
    const club = await crypt();
    club.standIn.faults.failNext({ status: 403, code, match: POST, times: 100 });
    await lateWords(club, "first words");
    const tries = requests(club, POST).length;

    await club.wait(23 * HOUR);
    expect(requests(club, POST)).toHaveLength(tries);
    await club.wait(HOUR);
    expect(requests(club, POST)).toHaveLength(tries + daily);

    club.standIn.faults.clear();
    const answer = await club.play("gm: /say text:second words");
    expect(answer).toMatch(new RegExp(`only gm sees this.*${cause}`, "s"));
    expect(told(club, "first words")).toHaveLength(1);
    expect(club.query("select * from outbox")).toEqual([]);
  });

  test.each([
    [40004, 400],
    [40333, 403],
    [undefined, 403],
    [undefined, 400],
  ])("with the code %s and the status %i, which passes, goes whole at the next try", async (code, status) => {
    const club = await crypt();
    club.standIn.faults.failNext({ status, code, match: POST });
    await lateWords(club, "first words");

    await club.wait(60_000);

    expect(told(club, "first words")).toHaveLength(1);
  });

  test("arrives by itself within a day of the permission being granted", async () => {
    const club = await crypt();
    club.standIn.channels.deny("table", "SendMessages");
    await lateWords(club, "first words");
    await lateWords(club, "second words");

    club.standIn.channels.deny("table");

    expect(await club.wait(DAY)).toMatch(/first words.*second words/s);
  });

  test("is tried for two weeks, and no longer", async () => {
    const club = await crypt();
    club.standIn.channels.deny("table", "ViewChannel");
    await lateWords(club, "first words");

    for (let day = 0; day < 30; day++) await club.wait(DAY);

    expect(requests(club, POST)).toHaveLength(15);
  });

  test("along with its apology is dropped, and holds nothing up", async () => {
    const club = await crypt();
    club.standIn.faults.failNext({ status: 400, code: 200000, match: POST, times: 2 });
    await lateWords(club, "first words");

    expect(await lateWords(club, "second words")).toContain("second words");
    expect(club.query("select * from outbox")).toEqual([]);
  });

  test("with 5xx every time gives way to an apology, and the next one follows", async () => {
    const club = await crypt();
    club.standIn.faults.failNext({ status: 500, match: POST, times: 9 * 4 });
    await lateWords(club, "first words");
    await lateWords(club, "second words");

    let news = "";
    for (let hour = 0; hour < 8; hour++) news += await club.wait(HOUR);

    expect(news).toMatch(/kept failing.*second words/s);
  });

  test.each([
    ["its own row", "update outbox set body = '{' where number = (select max(number) from outbox)"],
    ["its journal entry", "update journal set events = '{' where events like '%first words%'"],
  ])("or that cannot be read back from %s gives way to an apology", async (_, damage) => {
    const club = await crypt();
    club.standIn.faults.failNext({ status: 500, match: POST, times: 4 });
    await lateWords(club, "first words");
    new Database(club.databasePath).exec(damage).close();

    expect(await lateWords(club, "second words")).toMatch(/a fault in the bot.*second words/s);
    expect(club.takeErrors()).toHaveLength(1);
  });

  test.each(["doomed", "doomed/thread"])(
    "because #%s has gone keeps its game, and is not tried again",
    async (where) => {
      const club = await openClub();
      await club.play(`gm in #${where}: /game start rules:pulp`, `p1 in #${where}: /character sample name:Bruno`);
      await club.play(`p1 in #${where}: /act doing:search skill:intuition`);

      club.standIn.channels.delete("doomed");
      for (let day = 0; day < 6; day++) await club.wait(DAY);
      await club.restart(DAY);

      expect(requests(club, POST).map(({ code }) => code)).toEqual([10003]);
      expect(club.query("select status from games")).toEqual([{ status: "playing" }]);
    },
  );

  test("because the bot has left the server keeps its game", async () => {
    const club = await crypt();
    await club.play("gm: /game settings setting:remind value:24", ASK);

    club.standIn.gateway.dispatch("GUILD_DELETE", { id: club.standIn.guildId });
    await expect.poll(() => club.service.bot.client.guilds.cache.size).toBe(0);
    club.standIn.faults.failNext({ status: 404, code: 10004, match: POST, times: 100 });
    for (let day = 0; day < 6; day++) await club.wait(DAY);

    expect(requests(club, POST)).toHaveLength(1);
    expect(club.query("select status from games")).toEqual([{ status: "playing" }]);
  });
});

describe("the map", () => {
  const EDIT = /^PATCH/;

  test("that cannot be drawn goes as text", async () => {
    const club = await openClub({ painter: { draw: () => Promise.reject(new Error("no canvas")) } });

    expect(await club.play("p1: /spar")).toContain("```");
    expect(told(club, "Warbot")).toHaveLength(1);
  });

  test.each([40005, 50045, 400001, 50013])("that is refused with %i goes as text", async (code) => {
    const club = await openClub();
    club.standIn.faults.failNext({ status: 400, code, match: EDIT });

    expect(await club.play("p1: /spar")).toContain("```");
  });

  test.each([10008, 50083])("takes its card to a new message after %i, with the story told once", async (code) => {
    const club = await openClub();
    club.standIn.faults.failNext({ status: 400, code, match: EDIT });

    await club.play("p1: /spar");

    expect(club.transcript.latest.map(({ attachments }) => attachments.length)).toEqual([1]);
    expect(told(club, "Dice seal")).toHaveLength(1);
  });

  test("waits out a 429 for too many edits of old messages", async () => {
    const club = await openClub();
    club.standIn.faults.failNext({ status: 429, code: 30046, match: EDIT });

    await club.play("p1: /spar");

    expect(club.transcript.latest.map(({ attachments }) => attachments.length)).toEqual([1]);
  });

  test("that is drawn late leaves alone a card which has grown and been retired meanwhile", async () => {
    let drawn = Promise.resolve();
    const club = await openClub({ painter: { draw: () => drawn.then(() => Buffer.from("map")) } });
    await club.play(
      "gm: /game start rules:supersystem map:12x12",
      "p1: /character sample name:Wildman",
      "p2: /character sample name:Zoya",
      "p1: /orders initiative:first",
      "p2: /orders initiative:last",
      "gm: /scene start",
    );
    let finishDrawing = () => {};
    drawn = new Promise((resolve) => (finishDrawing = resolve));
    const { message: card } = await club.standIn.as("gm").command("gm place", { who: "Wildman", at: "F6" });
    const labels = () => controlsOf(card).map(labelOf);
    const advance = controlsOf(card).find((control) => /Zoya/.test(labelOf(control)));
    await club.standIn.as("p1").press(card, advance.custom_id, []);
    await club.standIn.as("gm").command("scene end");
    await expect.poll(labels, { timeout: 10_000 }).not.toContain("End turn");

    finishDrawing();
    await club.service.bot.settled();

    expect(labels()).not.toContain("End turn");
    expect(textsOf(card.components).join()).toMatch(/Wildman\*\* hits/);
  });

  test("that is slow in one game does not keep another's delivered message in the outbox", async () => {
    let drawn = Promise.resolve();
    const club = await openClub({ painter: { draw: () => drawn.then(() => Buffer.from("map")) } });
    await club.play("gm: /game start rules:pulp");
    club.standIn.faults.failNext({ status: 500, match: POST, times: 8 });
    await lateWords(club, "first words");
    club.standIn.faults.failNext(LATE);
    await send(club, "p1", "spar", {}, "ring");
    expect(club.query("select number from outbox")).toHaveLength(2);
    let finishDrawing = () => {};
    drawn = new Promise((resolve) => (finishDrawing = resolve));

    const waiting = club.wait(60_000);

    // Until it is struck off, a crash and a few minutes would have it posted again.
    await expect.poll(() => club.query("select number from outbox"), { timeout: 10_000 }).toEqual([]);
    finishDrawing();
    await waiting;
    expect(told(club, "first words")).toHaveLength(1);
  });

  test("leaves a dead token alone", async () => {
    const club = await openClub();
    club.standIn.faults.failNext({ status: 401, code: 50027, match: EDIT });

    await club.play("p1: /spar");

    expect(requests(club, EDIT)).toHaveLength(1);
  });
});

describe("a missing permission", () => {
  test.each([
    ["EmbedLinks", "p1: /roll pool:2D", "lacks Embed Links"],
    ["AttachFiles", "p1: /turn", "lacks Attach Files"],
  ] as const)("%s is named where it is missed, and the game can be played", async (permission, line, words) => {
    const club = await openClub();
    club.standIn.channels.deny("table", permission);

    await club.play("p1: /spar");

    expect(told(club, "Wildman")).toHaveLength(1);
    expect(controlsOf(club.message).length).toBeGreaterThan(0);
    expect(permission === "EmbedLinks" ? club.message.embeds : club.message.attachments).toEqual([]);
    expect(await club.play(line)).toContain(words);
  });

  test("in a thread that is not cached still lets an announcement through as text", async () => {
    const club = await openClub();
    await club.play("gm in #table/old: /game start rules:pulp", "p1 in #table/old: /character sample name:Bruno");
    await club.play("p1 in #table/old: /act doing:search the crypt skill:intuition");
    club.standIn.channels.open("table/old", { archived: true, unlisted: true });
    club.standIn.channels.deny("table", "EmbedLinks");

    expect(await club.restart(DAY)).toMatch(/reminder.*search the crypt.*\[Normal · /s);
  });
});

describe("a command that takes over two seconds", () => {
  /** Keeps the database busy until the bot has deferred. */
  function stall(club: Club) {
    const before = requests(club, CALLBACK).length;
    void club.service.tables.db.transaction().execute(async (db) => {
      await sql`select 1`.execute(db);
      while (requests(club, CALLBACK).length === before) await sleep(50);
    });
  }

  test("posts its success as an ordinary message that pings, and clears the placeholder", async () => {
    const club = await crypt();
    stall(club);

    await club.play(ASK);

    expect(club.transcript.latest).toMatchObject([{ pings: ["gm"] }]);
    expect(club.message.onlyFor).toBeUndefined();
    expect(requests(club, POST)).toHaveLength(1);
  });

  test("keeps its refusal private", async () => {
    const club = await crypt();
    stall(club);

    expect(await club.play("p1: /gm rest")).toMatch(/only p1 sees this.*Only the GM/s);
    expect(requests(club, /^PATCH.*@original/)).toHaveLength(1);
  });

  test("where the bot may not post, follows up in public", async () => {
    const club = await crypt();
    club.standIn.channels.deny("table", "SendMessages");
    stall(club);

    await club.play(ASK);

    expect(club.transcript.latest).toMatchObject([{ pings: ["gm"] }]);
    expect(told(club, "search the crypt")).toHaveLength(1);
  });
});

test("one user flooding costly commands is slowed, and nobody else is", async () => {
  const club = await openClub();
  await club.play("p1: /spar");

  const answers = [];
  for (let n = 0; n < 20; n++) answers.push(await club.transcript.play("p1: /map"));

  expect(answers.filter((answer) => /Try again in \d+ s/.test(answer))).toHaveLength(8);
  expect(await club.transcript.play("p2: /map")).toContain("map.png");
  expect(await club.transcript.play("p1: /roll pool:5D")).not.toContain("Try again");
  expect(await club.play("p1: /map")).toContain("map.png");
});

test("an interaction that comes again, even to the next process, takes effect once", async () => {
  const club = await crypt();
  club.standIn.faults.repeatNextInteraction();
  await club.play("p1: /roll pool:4D");
  await club.restart();

  club.standIn.interactions.repeatLatest(1);
  await club.play("p1: /game status");

  expect(club.query("select rolls from games")).toEqual([{ rolls: 1 }]);
});

test("a refused interaction that comes again to the next process, and now works, is announced in public", async () => {
  const club = await crypt();
  await club.play("gm: /game resume");
  await club.service.tables.db.updateTable("games").set({ status: "paused" }).execute();
  await club.restart();

  club.standIn.interactions.repeatLatest(1);
  await club.play("p1: /game status");

  expect(told(club, "The game resumes")).toHaveLength(1);
});

import { copyFileSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import Database from "better-sqlite3";
import { describe, expect, test } from "vitest";
import { controlsOf, labelOf } from "../../src/practice/discord/controls.ts";
import { flatten, textsOf } from "../../src/practice/discord/layout.ts";
import { backUp } from "../../src/store/backup.ts";
import { DAY, openClub } from "./club.ts";

/** Wildman is up, next to Zoya. */
async function duel(map = "12x12", whileDrawing = async () => {}) {
  const drawn = [];
  const club = await openClub({
    painter: {
      async draw(picture) {
        const png = Buffer.from(`map ${drawn.push(picture)}`);
        await whileDrawing();
        return png;
      },
    },
  });
  await club.play(
    `gm: /game start rules:supersystem name:Tomb map:${map}`,
    "p1: /character sample name:Wildman",
    "p2: /character sample name:Zoya",
  );
  club.dice(4, 4, 1, 1);
  await club.play(
    "gm: /scene start",
    ...(map === "none"
      ? ["gm: /gm place who:Zoya at:contact"]
      : ["gm: /gm place who:Wildman at:F6", "gm: /gm place who:Zoya at:F7"]),
    "p1: [Team Wildman first]",
  );
  const cards = () => club.standIn.chat.all().filter(({ laidOut }) => laidOut);
  const live = () => cards().filter((card) => labels(card).some((label) => label !== "Dice"));
  const telling = (words) => cards().filter((card) => textsOf(card.components).join().includes(words));
  return { club, drawn, cards, live, telling };
}

const labels = (message) => controlsOf(message).map(labelOf);
/** Wildman's eight dice and his re-roll score nothing, and Zoya dodges. */
const misses = [...Array(9).fill(1), 4, 4, 4, 4];

const hits = [...Array(8).fill(4), 1, 1, 1, 1, 1, 1, ...Array(6).fill(4), ...Array(30).fill(1)];

test("a visit grows one card, and the next player is pinged on another", async () => {
  const { club, cards, live } = await duel();
  const card = cards().at(-1);
  club.dice(...misses);

  await club.play("p1: [Attack Zoya]");
  expect(live()).toEqual([card]);
  expect(labels(card).slice(0, 2)).toEqual(["Keep attacking Zoya", "Dice"]);
  expect(await club.play("p2: [Dice]")).toMatch(/the first turn.*Strike/s);

  await club.play("p1: [End turn]");
  expect(live().map(({ pings }) => pings)).toEqual([["p2"]]);
  expect(labels(card)).toEqual(["Dice"]);
  expect(textsOf(card.components).join()).toMatch(/the first turn.*Wildman.*Zoya/s);
  expect(card.attachments).toEqual([]);
});

test("a press on a private panel changes the card, unless chat has buried it", async () => {
  const { club, cards, live, telling } = await duel();
  const card = cards().at(-1);
  club.dice(...misses);

  await club.play("p1: [More…]", "p1: [Attack… > Attack Zoya]");
  expect(telling("attack made")).toEqual([card]);

  await club.play('p3: "Nice try"', "p1: [More…]", "p1: [Move… > Back away]");
  expect(live()).toEqual([cards().at(-1)]);
  expect(labels(card)).toEqual(["Dice"]);
});

test("one card is left live by /turn, a restart and a reminder, and the same map is not drawn again", async () => {
  const { club, drawn, cards, live, telling } = await duel();
  const [drawings, posted] = [drawn.length, cards().length];

  await club.play("p2: /turn");
  await club.wait(DAY + 1);
  expect(drawn).toHaveLength(drawings);
  expect(live()[0].attachments).toHaveLength(1);
  await club.restart();
  await club.play("p1: /done");

  expect(cards()).toHaveLength(posted + 3);
  expect(live()).toEqual([cards().at(-1)]);
  expect(telling("the first turn")).toHaveLength(1);
});

test.each([
  ["the answer to it is lost", { status: "reset", match: /callback/, when: "after" }],
  ["it arrives, and nothing more is heard", { status: 504, match: /callback|@original/, when: "after", times: 8 }],
  ["it never arrives", { status: 404, code: 10062, match: /callback/ }],
])("an update is told once when %s", async (_, fault) => {
  const { club, live, telling } = await duel();
  club.dice(...misses);
  club.standIn.faults.failNext(fault);

  const card = live()[0];
  const attack = controlsOf(card).find((control) => labelOf(control) === "Attack Zoya");
  const pressed = club.standIn.as("p1").press(card, attack.custom_id, []);
  await expect.poll(() => telling("attack made").length, { timeout: 10_000 }).toBe(1);
  await club.service.bot.settled();
  await club.wait(60_000);
  await pressed;

  expect(telling("**Wildman** misses")).toHaveLength(1);
  expect(telling("the first turn")).toHaveLength(1);
  expect(live()).toHaveLength(1);
});

test("a saving throw that is asked for says what must be rolled", async () => {
  const { club } = await duel();

  expect(await club.play("gm: /gm save who:Wildman ask:true with:Dodge tn:3 damage:2 reason:a beam")).toContain(
    "**Wildman** owes a saving throw (a beam): Dodge, TN 3. Failing costs 2 Vitality.",
  );
});

test("each person has one line and one button for their questions, and sees only their own choices", async () => {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:pulp",
    "p1: /character sample name:Vera Storm",
    "p1: /character sample name:Sparks",
    "p2: /character sample name:Indiana Jack",
    "gm: /gm check who:Vera, Sparks, Jack skill:agility",
  );
  const card = club.message;
  expect(labels(card)).toEqual(["Answer…", "Answer…"]);
  expect(await club.play("p3: [Answer…]")).toContain("No question waits for you");

  const own = await club.play("p2: [Answer…]");
  expect(own).toMatch(/only p2 sees this.*Indiana Jack/s);
  expect(own).not.toMatch(/Vera|Sparks/);

  await club.play("p2: [Roll]");
  expect(labels(card)).toEqual(["Answer…"]);
  expect(textsOf(card.components).join()).toMatch(/Indiana Jack.*Agility.*❓/s);
});

describe("a ping", () => {
  test.each(["12x12", "none"])(
    "says the game, the harm and what is owed, and then is the card (map: %s)",
    async (map) => {
      const { club, live } = await duel(map);
      club.dice(...hits);
      await club.play("p1: [Attack Zoya]", "p1: [End turn]");

      const loss = 12 - club.query("select vitality from characters where name = 'Zoya'")[0].vitality;
      const { p2 } = club.standIn.people;
      expect(loss).toBeGreaterThan(0);
      expect(live()).toMatchObject([
        {
          notification: `Tomb: Zoya was hit for ${loss}. Your turn with Zoya. <@${p2.id}>`,
          content: "",
          mentions: ["p2"],
        },
      ]);
    },
  );

  test("becomes a card that recalls my last result, and the harm that older messages tell", async () => {
    const { club } = await duel();
    club.dice(...misses);
    await club.play("p1: [Attack & end]");
    await club.play("p1: /orders initiative:first", "gm: /gm damage who:Wildman amount:2");
    club.dice(4, 4, 1, 1);

    expect(await club.play("p2: [End turn]")).toContain(
      "-# Earlier: Wildman did not wound Zoya. Wildman was hit for 2.",
    );
  });

  test("that reminds says so, and tells of an attack that did no harm", async () => {
    const { club, live } = await duel();
    club.dice(...misses);
    await club.play("p1: [Attack Zoya]", "p1: [End turn]");
    await club.wait(DAY + 1);

    expect(live()[0].notification).toMatch(/^Tomb: Zoya was attacked, and not hurt. A reminder: your turn with Zoya./);
    expect(labels(live()[0])).toContain("Snooze");
  });

  test("calls nobody unhurt who has yet to save, and tells of no wound that has been mended", async () => {
    const club = await openClub();
    await club.play(
      "gm: /game start rules:pulp map:none",
      "p1: /character sample name:Vera Storm",
      "p1: /orders react:never saves:ask",
      "gm: /gm spawn name:Thug",
      "gm: /gm damage who:Vera amount:2",
      "gm: /gm rest",
      "gm: /gm check who:Vera skill:agility",
    );
    expect(club.message.notification).toMatch(/^Pulp Action: A roll for Vera Storm/);

    await club.play("p1: [Roll]");
    club.dice(6, 6);
    await club.play("gm: /attack character:Thug target:Vera range:4 difficulty:normal");
    expect(club.message.notification).toContain("Vera Storm was attacked. A saving throw for Vera Storm.");
  });

  test("with three sides calls only whoever is up, about their own models, and goes on after an erasure", async () => {
    const club = await openClub();
    await club.play(
      "gm: /game start rules:supersystem name:Tomb map:none",
      "p1: /character sample name:Wildman",
      "p2: /character sample name:Zoya",
      "p3: /character sample name:Warbot",
    );
    club.dice(4, 4, 1, 1, 1, 1);
    await club.play("gm: /scene start", "p1: [Team Wildman first]");
    await club.play("gm: /gm damage who:Zoya amount:2", "gm: /gm damage who:Warbot amount:3", "p1: [End turn]");
    const [next, name, loss] = club.message.pings[0] === "p2" ? ["p2", "Zoya", 2] : ["p3", "Warbot", 3];
    expect(club.message.notification).toBe(
      `Tomb: ${name} was hit for ${loss}. Your turn with ${name}. <@${club.standIn.people[next].id}>`,
    );

    await club.play("p1: /privacy", "p1: [Erase me…]", "p1: [Erase me for good]");
    await club.wait(60_000);
    await club.play(`${next}: [End turn]`);
    const [last, other, harm] = next === "p2" ? ["p3", "Warbot", 3] : ["p2", "Zoya", 2];
    expect(club.message.notification).toBe(
      `Tomb: ${other} was hit for ${harm}. Your turn with ${other}. <@${club.standIn.people[last].id}>`,
    );
  });

  test("does not wait for a map that is slow", async () => {
    let drawn = Promise.resolve();
    const club = await openClub({ painter: { draw: () => drawn.then(() => Buffer.from("map")) } });
    await club.play("gm: /game start rules:pulp", "p1: /character sample name:Bruno");
    let finish = () => {};
    drawn = new Promise((resolve) => {
      finish = resolve;
    });

    const { message } = await club.standIn.as("gm").command("scene start");
    await expect.poll(() => labels(message), { timeout: 10_000 }).toContain("Done");
    expect([message.pings, message.attachments]).toEqual([["p1"], []]);
    finish();
    await club.service.bot.settled();
    expect(message.attachments).toHaveLength(1);
  });

  test("stays in the inbox of whoever is still awaited, as its card grows and is retired", async () => {
    const club = await openClub();
    await club.play(
      "gm: /game start rules:pulp",
      "p1: /character sample name:Vera Storm",
      "p2: /character sample name:Indiana Jack",
      "p3: /character sample name:Sparks",
      "gm: /gm check who:all skill:agility",
    );
    const card = club.message;
    expect(card.notification.split("\n")).toHaveLength(3);

    await club.play("p1: [Answer…]", "p1: [Roll]");
    expect(card.mentions).toEqual(["p2", "p3"]);
    await club.play('p4: "Good luck"', "p2: [Answer…]", "p2: [Roll]");
    expect([labels(card).includes("Answer…"), card.mentions]).toEqual([false, ["p3"]]);
  });
});

test.each([
  ["grows the card", "Attack… > Attack Zoya"],
  ["pings the next player", "End turn"],
])("a private panel goes away once its move %s", async (_, press) => {
  const { club, live } = await duel();
  club.dice(...misses);
  await club.play("p1: [More…]", `p1: [${press}]`);

  expect(club.standIn.chat.all().filter(({ onlyFor }) => onlyFor)).toEqual([]);
  expect(live()).toHaveLength(1);
});

test("a panel's move is shown in a direct message that is closed to the bot", async () => {
  const club = await openClub();
  club.standIn.channels.open("dm/p1").stranger = true;
  await club.play("p1 in dm: /spar");
  if (labels(club.message).includes("Challengers first")) await club.play("p1 in dm: [Challengers first]");

  expect(await club.play("p1 in dm: [More…]", "p1 in dm: [End turn]")).toContain("Round 2");
  expect(club.query("select * from outbox")).toEqual([]);
});

test("a map that is kept through an edit keeps its alt text", async () => {
  const { club, live } = await duel();
  const [card] = live();
  const alt = () => flatten(card.components).flatMap(({ items = [] }) => items.map(({ description }) => description));
  const [before, file] = [alt(), card.attachments[0]];
  club.standIn.faults.failNext({ status: 500, match: /^PATCH/, times: 8 });
  club.dice(...misses);

  await club.play("p1: [Attack Zoya]");

  expect(before).toEqual([expect.stringContaining("Zoya")]);
  expect([alt(), card.attachments]).toEqual([before, [file]]);
});

test("a press that crosses with a card's new map keeps that map, and not the one that it saw", async () => {
  const club = await openClub();
  await club.play("p1: /spar", "p1: /turn");
  const card = club.message;
  const advance = () => club.standIn.as("p1").press(card, controlsOf(card).find(({ style }) => style === 1).custom_id);
  club.standIn.faults.uploadSpeed = 8000;

  await advance();
  // By now its map is on the way.
  await sleep(50);
  const second = await advance();
  await club.service.bot.settled();

  expect([second.kind, card.attachments.length]).toEqual(["updated", 1]);
});

test("a form that is opened again shows today's values, and not what was last typed into it", async () => {
  const club = await openClub();
  await club.play("gm: /game start rules:pulp", "p1: /character create name:Rex stats:agility 2");
  await club.play("p1: /character edit name:Rex", "p1: {Name: Max}", "gm: /character edit name:Max rename:Sam");

  expect(await club.play("p1: /character edit name:Sam")).toContain("{Name: Sam}");
});

test("edits through an interaction's token are not held to 50 a second, as ordinary messages are", async () => {
  const club = await openClub();
  const { client } = club.service.bot;
  const waits = [];
  client.rest.on("rateLimited", (limit) => waits.push(limit));
  const tokens = Array.from(
    { length: 120 },
    (_, n) => `/webhooks/${client.application.id}/token${n}/messages/@original`,
  );

  await Promise.allSettled(tokens.map((route) => client.rest.patch(route, { auth: false, body: {} })));

  expect(waits).toEqual([]);
});

describe("one live card is left, and each line is told once,", () => {
  const MOVES = {
    "an attack on the card": ["p1: [Attack Zoya]"],
    "an attack from a panel": ["p1: [More…]", "p1: [Attack… > Attack Zoya]"],
    "a typed attack": ["p1: /attack target:Zoya"],
    "an attack that ends the turn": ["p1: [Attack & end]"],
    "/turn": ["p1: [Attack Zoya]", "p2: /turn"],
  };

  /** Plays a line whose answer may never come. */
  async function playRisking(club, line) {
    const heard = new Promise((resolve) => club.service.bot.client.once("interactionCreate", resolve));
    const played = club.play(line);
    await heard;
    await club.service.bot.settled();
    return { played };
  }

  async function expectWhole({ club, live, telling }, why) {
    for (let minute = 0; minute < 3; minute++) await club.wait(60_000);
    const shown = club.standIn.chat.all().filter(({ onlyFor }) => !onlyFor);
    expect(live(), why).toEqual([shown.at(-1)]);
    expect(live()[0].attachments.length > 0 || textsOf(live()[0].components).join().includes("```"), why).toBe(true);
    expect(telling("**Wildman** misses"), why).toHaveLength(1);
    expect(
      shown.filter(({ content }) => content !== ""),
      why,
    ).toEqual([]);
    expect(shown.filter(({ pings }) => pings.includes("p2")).length, why).toBeLessThan(2);
    expect(club.query("select due_at from cards union all select next_at from outbox"), why).toEqual([
      { due_at: null },
    ]);
  }

  /** Tries a mishap at each request of a move in turn, until the move has no more. */
  async function atEachRequest(lines, mishap) {
    for (let nth = 0; ; nth++) {
      const table = await duel();
      const { club } = table;
      club.dice(...misses);
      await club.play(...lines.slice(0, -1));
      let made = 0;
      const { fault, strike, recover } = mishap(table);
      const matching = (test) => ({ [Symbol.search]: (request) => (test(request) ? 0 : -1) });
      const isStruck = (request) => {
        if (made++ !== nth) return false;
        strike?.();
        return fault.match?.test(request) ?? true;
      };
      club.standIn.faults.failNext({ ...fault, match: matching(isStruck) });
      if (recover)
        club.standIn.faults.failNext({ ...fault, when: "before", times: 1000, match: matching(() => made > nth) });
      const { played } = await playRisking(club, lines.at(-1));
      club.standIn.faults.clear();
      if (made <= nth) return expect(nth).toBeGreaterThan(1);
      await recover?.();
      await expectWhole(table, `request ${nth}`);
      await played;
    }
  }

  const cases = Object.entries(MOVES);

  test.each(cases.flatMap(([name, lines]) => ["before", "after"].map((when) => [when, name, lines])))(
    "by a crash just %s any request of %s",
    (when, _, lines) =>
      atEachRequest(lines, ({ club }) => {
        const saved = `${club.databasePath}.crash`;
        return {
          // What is still tried after the crash is lost, and the database is put back as it was then.
          fault: { status: 404, code: 10015, when },
          strike: () => backUp(club.databasePath, saved),
          async recover() {
            await club.service.stop();
            for (const end of ["-wal", "-shm"]) rmSync(club.databasePath + end, { force: true });
            copyFileSync(saved, club.databasePath);
            await club.restart();
          },
        };
      }),
    120_000,
  );

  test.each(cases.flatMap(([name, lines]) => [50013, 200000].map((code) => [code, name, lines])))(
    "by a refusal (%i) of any edit of %s",
    (code, _, lines) =>
      atEachRequest(lines, () => ({ fault: { status: code === 50013 ? 403 : 400, code, match: /^PATCH/ } })),
    120_000,
  );

  test.each([
    ["a typed move", ["p1: /done"]],
    ["a move from a panel", ["p1: [Move… > Back away]"]],
    ["/turn", ["p2: /turn"]],
  ])("by %s, after the card has been deleted", async (_, lines) => {
    const table = await duel();
    table.club.dice(...misses);
    await table.club.play("p1: [Attack Zoya]", "p1: [More…]");
    table.club.standIn.chat.delete(table.live()[0]);

    await table.club.play(...lines);

    await expectWhole(table);
  });

  test("but for the card before, which cannot be changed, by a filter that rejects every edit", async () => {
    const { club, live, telling } = await duel();
    club.dice(...misses);
    club.standIn.faults.failNext({ status: 400, code: 200000, match: /^PATCH/, times: 100 });

    await club.play("p1: [Attack & end]");
    for (let minute = 0; minute < 10; minute++) await club.wait(60_000);

    expect(live()).toHaveLength(2);
    expect(telling("**Wildman** misses")).toEqual(live().slice(-1));
    expect(club.query("select due_at from cards")).toEqual([{ due_at: null }]);
  });

  test("by a card that is deleted, and then buried by a roll", async () => {
    const { club, live, telling } = await duel();
    club.dice(...misses);
    await club.play("p1: [Attack Zoya]");
    club.standIn.chat.delete(live()[0]);

    await club.play("p2: /roll pool:3D", "p2: /turn");

    expect([live().length, telling("**Wildman** misses").length]).toEqual([1, 1]);
  });

  test.each([
    ["a deleted card's move to a new message", true],
    ["the courier's card for /turn", false],
  ])("by losing the answer to %s, until play has moved on", async (_, deleted) => {
    const { club, live, telling } = await duel();
    club.dice(...misses);
    await club.play("p1: [More…]");
    if (deleted) club.standIn.chat.delete(live()[0]);
    else club.standIn.faults.failNext({ status: 404, code: 10062, match: /callback/ });
    club.standIn.faults.failNext({ status: 404, code: 10015, match: /^POST \/channels/, when: "after" });

    const { played } = await playRisking(club, deleted ? "p1: [Attack… > Attack Zoya]" : "p2: /turn");
    expect(live()).toHaveLength(deleted ? 1 : 2);
    await club.play("p1: /done");
    await played;

    expect([live().length, telling("**Wildman** misses").length]).toEqual([1, Number(deleted)]);
  });

  test("by a crash as a deleted card's story is posted again, while the next card is still to come", async () => {
    const table = await duel();
    const { club, live } = table;
    const { faults, chat } = club.standIn;
    const saved = `${club.databasePath}.crash`;
    club.dice(...misses);
    await club.play("p1: [Attack Zoya]");
    // As an earlier crash leaves a card that it had yet to finish.
    new Database(club.databasePath).exec("update cards set due_at = 0").close();
    chat.delete(live()[0]);
    faults.failNext({ status: 404, code: 10062, match: /callback/ });
    faults.failNext({ status: 404, code: 10015, match: /^POST \/channels/ });
    chat.once("change", () => backUp(club.databasePath, saved));

    const { played } = await playRisking(club, "p1: /done");
    await club.service.stop();
    for (const end of ["-wal", "-shm"]) rmSync(club.databasePath + end, { force: true });
    copyFileSync(saved, club.databasePath);
    await club.restart();

    await expectWhole(table);
    await played;
  });

  /** The next message arrives, but the bot never hears so. It takes four, since discord.js tries again by itself. */
  const UNHEARD = { status: 504, match: /^POST \/channels/, when: "after", times: 4 };
  const refusedEdit = ({ id }) => ({ status: 403, code: 50013, match: new RegExp(`^PATCH.*${id}`) });

  /** Wildman misses, and his card must move to a new message, of which the bot hears nothing. */
  async function movedUnheard(why = "deleted") {
    const table = await duel();
    const { club, live } = table;
    club.dice(...misses);
    await club.play("p1: [More…]");
    const [old] = live();
    if (why === "deleted") club.standIn.chat.delete(old);
    else club.standIn.faults.failNext({ status: 400, code: 200000, match: /^PATCH \/channels/, times: 2 });
    club.standIn.faults.failNext(UNHEARD);
    const { played } = await playRisking(club, "p1: [Attack… > Attack Zoya]");
    await played;
    return { ...table, old, moved: live().at(-1) };
  }

  test.each(["p1: /done", "p2: /turn"])(
    "by a new message that cannot be edited until its nonce is forgotten, after %s",
    async (line) => {
      const table = await movedUnheard();
      table.club.standIn.faults.failNext(refusedEdit(table.moved));

      await table.club.play(line);
      await table.club.wait(10 * 60_000);

      await expectWhole(table);
    },
  );

  test.each([
    ["nothing more happens", () => {}],
    ["play moves on", ({ club }) => club.play("p1: /done")],
    [
      "the old card is pressed",
      ({ club, old }) => club.press("p1: [More…]", old).then(() => club.play("p1: [Move… > Back away]")),
    ],
  ])("by a filter that rejects an edit, and a move that goes unheard, when %s", async (_, next) => {
    const table = await movedUnheard("rejected");
    expect(table.live()).toEqual([table.old, table.moved]);

    await next(table);

    await expectWhole(table);
  });

  test("by a card that is deleted again, before the bot has heard where it went", async () => {
    const table = await movedUnheard();
    table.club.standIn.chat.delete(table.moved);

    await table.club.play("p1: /done");

    await expectWhole(table);
  });

  test.each([
    ["the live card", []],
    ["the card before", ["p1: /done"]],
  ])("by a long outage, after which %s is deleted and moves unheard", async (_, lines) => {
    const { club, live, telling } = await duel();
    const { faults, chat } = club.standIn;
    const [card] = live();
    club.dice(...misses);
    faults.failNext({ status: 503, match: new RegExp(`^PATCH.*(${card.id}|original)`), times: 1000 });
    await club.play("p1: [Attack Zoya]", ...lines);
    for (let minute = 0; minute < 6; minute++) await club.wait(60_000);

    faults.clear();
    chat.delete(card);
    faults.failNext(UNHEARD);
    for (let minute = 0; minute < 30; minute++) await club.wait(60_000);

    expect([live().length, telling("**Wildman** misses").length]).toEqual([1, 1]);
  });

  test("but for a server that deletes each new message at once, where the bot gives up", async () => {
    const { club } = await duel();
    const { chat } = club.standIn;
    let posted = 0;
    chat.on("change", (change, message) => {
      if (change === "posted" && ++posted) queueMicrotask(() => chat.delete(message));
    });

    await club.play("p1: /done");
    for (let minute = 0; minute < 10; minute++) await club.wait(60_000);

    expect(posted).toBe(2);
  });

  test("by a crash as a deleted card's story is posted again, after an outage has made the tries rare", async () => {
    const table = await duel();
    const { club, live } = table;
    const { faults, chat } = club.standIn;
    const saved = `${club.databasePath}.crash`;
    club.dice(...misses);
    await club.play("p1: [Attack Zoya]");
    const [card] = live();
    faults.failNext(refusedEdit(card));
    await club.play("p1: /done");
    new Database(club.databasePath).exec("update cards set attempts = 9 where attempts > 0").close();
    chat.delete(card);
    chat.once("change", () => backUp(club.databasePath, saved));

    await club.wait(60_000);
    await club.service.stop();
    for (const end of ["-wal", "-shm"]) rmSync(club.databasePath + end, { force: true });
    copyFileSync(saved, club.databasePath);
    await club.restart();
    for (let minute = 0; minute < 61; minute++) await club.wait(60_000);

    expect([live().length, table.telling("**Wildman** misses").length]).toEqual([1, 1]);
  });

  test("by a deleted card whose story joins the live one, while the courier waits for a slow map too", async () => {
    let painting = Promise.resolve();
    const table = await duel("12x12", () => painting);
    const { club, live, drawn } = table;
    club.dice(...misses);
    await club.play("p1: [Attack Zoya]");
    club.standIn.chat.delete(live()[0]);
    await club.restart();
    let paint = () => {};
    painting = new Promise((resolve) => {
      paint = resolve;
    });
    const before = drawn.length;
    const drawings = () => expect.poll(() => drawn.length - before, { timeout: 10_000 });

    const turn = club.play("p2: /turn");
    await drawings().toBe(1);
    const round = club.wait(60_000);
    await drawings().toBe(3);
    paint();
    await Promise.all([turn, round]);

    await expectWhole(table);
  });

  test("by a ping that is deleted before it becomes the card", async () => {
    const table = await duel();
    const { chat } = table.club.standIn;
    chat.on("change", (change, message) => {
      if (change === "posted" && message.pings.length > 0) queueMicrotask(() => chat.delete(message));
    });
    table.club.dice(...misses);

    await table.club.play("p1: [Attack & end]");

    await expectWhole(table);
    expect(table.live()).toMatchObject([{ pings: [], mentions: ["p2"] }]);
  });
});

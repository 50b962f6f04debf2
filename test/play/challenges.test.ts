import { once } from "node:events";
import Database from "better-sqlite3";
import { Events } from "discord.js";
import { describe, expect, test } from "vitest";
import { controlsOf, labelOf } from "../../src/practice/discord/controls.ts";
import { type Club, DAY, openClub } from "./club.ts";
import {
  AGREED,
  accept,
  CHALLENGE,
  challenged,
  erase,
  fighting,
  inThread,
  members,
  standings,
  THREAD,
} from "./fighting.ts";

const THREADS = /POST .*threads/;
const games = (club: Club) => club.query("select id from games").length;

test("a challenge outlives a restart, and a double tap starts one battle", async () => {
  const club = await challenged();
  await club.restart(DAY);
  expect(await club.play("p1: [Pick a team…]")).toContain("is your opponent's");
  expect(await club.play("p3: [Pick a team…]")).toContain("for somebody else");
  await club.play("p2: [Pick a team…]");
  club.standIn.faults.doubleNextPress();
  const accepting = await club.play("p2: [Accept]");
  await club.restart(DAY);
  club.standIn.faults.doubleNextPress();

  const answer = await club.play("p1: [Fight]");

  expect(accepting).toMatch(/Chance to win: \*\*Team Wildman\*\* \d+%, \*\*Team Warbot\*\* \d+%/);
  expect(accepting.match(/\d+(?=%)/g)?.reduce((sum, share) => sum + Number(share), 0)).toBe(100);
  expect(accepting.match(/will you fight/g)).toHaveLength(1);
  expect(answer).toContain("already been accepted");
  expect(answer.match(/Round 1\*\*/g)).toHaveLength(1);
  expect(answer).not.toContain("GM");
  const pinged = club.transcript.latest.flatMap(({ pings }) => pings);
  expect(new Set(pinged).size).toBe(pinged.length);
  expect(games(club)).toBe(1);
});

test.each([
  ["accepted and fought", AGREED, []],
  ["accepted", accept("p2"), ["Fight", "Sheets", "Decline"]],
  ["declined on its card", ["p2: [Decline]"], ["Never challenge me"]],
  ["declined after a look at the odds", ["p2: [Pick a team…]", "p2: [Decline]"], ["Never challenge me"]],
  ["accepted and then withdrawn", [...accept("p2"), "p1: [Decline]"], ["Never challenge me"]],
])("a challenge that has been %s shows only the buttons that still work", async (_, lines, left) => {
  const club = await challenged();
  await club.play(...lines);

  expect(club.standIn.as("p3").messages().flatMap(controlsOf).map(labelOf)).toEqual(left);
});

test("a card that cannot be edited holds up nothing, and its buttons refuse", async () => {
  const club = await challenged();
  const card = club.seen;
  club.standIn.faults.failNext({ status: 403, code: 50001, match: /PATCH .channels/ });

  expect(await club.play(...AGREED)).toContain("The battle is in");
  expect(await club.press("p2: [Decline]", card)).toContain("already been accepted");
});

test("whoever has several teams picks one, and a wounded team from a game comes rested", async () => {
  const club = await challenged();
  await club.play("gm in #campaign: /game start rules:supersystem", "p2 in #campaign: /character sample name:Wildman");
  await club.play("gm in #campaign: /gm damage who:Wildman amount:3");

  expect(await club.play("p2: [Pick a team…]")).toContain("Which team");
  expect(await club.play("p2: [Your team… > Team Wildman]", "p2: [Accept]", "p1: [Fight]")).toContain("Wildman 2");

  expect(club.query("select name, vitality from characters order by vitality, name")).toEqual([
    { name: "Wildman", vitality: 4 },
    { name: "Wildman", vitality: 7 },
    { name: "Wildman 2", vitality: 7 },
  ]);
  expect(await club.play("p2: /team challenge user:@p3")).toContain("[Your team… > Team Warbot | Team Wildman]");
  expect(await club.play("p2: /team challenge user:@p3 map:none")).toContain(
    "Which team: Team Warbot or Team Wildman?",
  );
});

test("two who have no teams pick ready-made heroes, beside a game that is under way, and never a lesson's", async () => {
  const club = await openClub();
  await club.play("p1: /spar lesson:supersystem 2", "p1: /spar adventure:The Jade Heron");

  expect(await club.play("p1: /team challenge user:@p2")).toMatch(/only p1.*Which team(?!.*The heroes)/s);
  expect(await club.play("p1: [Your team… > Team Zoya]")).toMatch(/@p1 challenges @p2.*Team Zoya/s);
  await club.play("p2: [Pick a team…]", "p2: [Your team… > Team Warbot]", "p2: [Accept]", "p1: [Fight]");
  expect(club.query("select name from seats where game_id = (select id from games order by rowid desc)")).toEqual([
    { name: "Player 1" },
    { name: "Player 2" },
  ]);
  await club.play("p2 in #table/Team Zoya vs Team Warbot: /scene concede");

  expect(await club.play("p3: /team standings")).toMatch(/@p1 .* won 1.*Team Zoya/s);
});

test("without the permission for threads it is named, and the challenge waits", async () => {
  const club = await challenged();
  club.standIn.channels.deny("table", "CreatePublicThreads");

  expect(await club.play("p2: [Pick a team…]")).toContain("have Create Public Threads");
  expect(await club.play("p1: /team challenge user:@p3")).toContain("have Create Public Threads");
  expect(club.query("select state from challenges")).toEqual([{ state: "open" }]);
});

test("a thread that cannot be made leaves nothing, and one whose answer was lost is used", async () => {
  const club = await challenged();
  club.standIn.faults.failNext({ status: 400, code: 160006, match: THREADS });
  expect(await club.play(...AGREED)).toContain("too many active threads");
  expect(games(club)).toBe(0);

  club.standIn.faults.failNext({ status: 500, match: THREADS, when: "after" });
  expect(await club.play("p1: [Fight]")).toContain(`The battle is in ${THREAD}.`);
});

test("both players are added to the thread, and the battle is fought though one cannot be", async () => {
  const membersOf = ({ standIn }: Club) => standIn.channels.open(THREAD.slice(1)).members?.map(({ seat }) => seat);
  expect(membersOf(await fighting())?.sort()).toEqual(["p1", "p2"]);

  const club = await challenged();
  club.standIn.faults.failNext({ status: 403, code: 50001, match: /thread-members/ });
  expect(await club.play(...AGREED)).toMatch(/The battle is in.*Round 1|Round 1.*The battle is in/s);
  expect(membersOf(club)).toHaveLength(1);
});

test.each([
  ["by name, though one never moves", "", "@Player 1"],
  ["in words, if the challenge was stored without names", "json_remove(terms, '$.names')", "the player in seat 1"],
])("embeds hold no mention: the players are shown %s", async (_, older, shown) => {
  const club = await challenged();
  if (older) new Database(club.databasePath).exec(`update challenges set terms = ${older}`).close();
  await club.play(...AGREED, ...inThread("p2: /game status"));
  expect(club.message.embeds[0]?.description).toContain(shown);

  await club.play(...inThread("p2: /team list", "p2: /scene concede"), "p2: /team standings");

  expect(club.message.embeds[0]?.description).toContain(`Team Wildman** (${older ? "An unnamed player" : shown})`);
  expect(JSON.stringify(club.standIn.chat.all().flatMap(({ embeds }) => embeds))).not.toContain("<@");
});

test("where no thread can be made, the battle is fought on the spot", async () => {
  const club = await members();
  await club.play("p1 in #forum/ladder: /team challenge user:@p2 map:none");

  expect(await club.play(...accept("p2 in #forum/ladder"), "p1 in #forum/ladder: [Fight]")).toContain("Round 1");
  expect(await club.play("p1 in #forum/ladder: /team challenge user:@p3")).toContain("already being played");
  expect(await club.play("p1 in dm: /team challenge user:@p1")).toContain("in a server's channel");
});

describe("nobody is pestered", () => {
  test("a second challenge replaces the first, with no ping, and there is a limit", async () => {
    const club = await challenged();
    const first = club.message;

    await club.play(CHALLENGE);
    expect(first.pings).toHaveLength(1);
    expect(club.message.pings).toHaveLength(0);
    expect(await club.press("p2: [Pick a team…]", first)).toContain("withdrawn");
    expect(await club.play(...Array(9).fill(CHALLENGE))).toContain("10 challenges in 7 days");
  });

  test.each(["declined", "lapsed"])(
    "one that has %s is not made again for a week, and is then forgotten",
    async (how) => {
      const club = await challenged();
      const card = club.seen;
      if (how === "declined") await club.play("p2: [Decline]");
      await club.wait(3 * DAY);

      expect(await club.press("p2: [Pick a team…]", card)).toMatch(/declined|no longer open/);
      expect(await club.play(CHALLENGE)).toContain("ask again in 4 days");
      await club.wait(4 * DAY);
      expect(club.query("select * from challenges")).toEqual([]);
      expect(await club.play(CHALLENGE)).toContain("challenges @p2");
    },
  );

  test("someone can refuse them all, until they make one", async () => {
    const club = await challenged();
    await club.play("p2: [Never challenge me]");
    expect(await club.play(CHALLENGE)).toContain("asked not to be challenged");

    await club.play("p2: /team challenge user:@p3");
    expect(await club.play(CHALLENGE)).toContain("challenges @p2");
  });
});

test("neither player has a GM's power", async () => {
  const club = await fighting();
  const before = club.query("select state, status from games");
  const refusals = {
    "/game gm user:@p1": "has no GM",
    "/game end": "has no GM",
    "/scene end": "has no GM",
    "/game settings setting:deadline value:1": "has no GM",
    "/gm damage who:Warbot amount:9": "has no GM",
    "/gm skip": "has no GM",
    "/act doing:bring the roof down skill:strength": "needs a GM's ruling",
    "/game delete": "Manage Channels who is not playing",
    "/game leave": "/scene concede",
    "/game claim team:Team Warbot": "between its two players",
    "/character edit name:Wildman stats:Stk 20": "locked",
    "/character sample name:Zoya": "locked",
    "/team edit owner:@p3": "locked",
    "/done character:Warbot": "has no GM|not yours",
    "/game start rules:pulp": "already being played",
  };

  for (const [line, words] of Object.entries(refusals))
    expect(await club.play(...inThread(`p1: ${line}`)), line).toMatch(new RegExp(`only p1.*(${words})`, "s"));
  expect(await club.play(...inThread("admin: /game gm user:@p1"))).toContain("has no GM");
  expect(await club.play(...inThread("p3: /character sample name:Zoya"))).toContain("locked");
  expect(club.query("select state, status from games")).toEqual(before);
  expect(await club.play(...inThread("admin: /game delete", "admin: [Delete it for good]"))).toContain("deleted");
});

test("the result goes to the parent channel, is undone only by consent, and a rematch makes it final", async () => {
  const club = await fighting();

  expect(await club.play(...inThread("p2: /scene concede"))).toMatch(
    /in #table\)\n🏆 \*\*Team Wildman\*\* \(@p1\) beats/,
  );
  expect(await club.play(...inThread("p2: /game undo"))).toContain("may @p2 undo");
  expect(await club.play(...inThread("p1: [Allow the undo]"))).toMatch(/in #table\)\n.*has been undone/);
  expect(await club.play("p1: /team standings")).toContain("No battle");

  await club.play(...inThread("p2: /scene concede", "p2: [Rematch]"));
  expect(await club.play(...inThread(...accept("p1")))).toContain("retired dice secret");
  expect(await club.play(...inThread("p1: /scene concede"))).toMatch(/in #table\)\n🏆 \*\*Team Warbot/);

  // Taking a closed challenge up again would make its loser the GM, who could delete it.
  await club.play(...inThread("p1: /game end"));
  expect(await club.play(...inThread("p1: /game undo"))).toContain("result stands");
  await club.play(...inThread("p1: /game start rules:supersystem", "p1: /game delete", "p1: [Delete it for good]"));
  expect(await club.play("p1: /team standings")).toMatch(/@p1 .* played 2, won 1, drawn 0, lost 1/);
});

test("a result waits out a fault and a restart, and its thread does not wait with it", async () => {
  const club = await fighting();
  const parent = new RegExp(`POST /channels/${club.standIn.channels.open("table").id}/messages`);
  club.standIn.faults.failNext({ status: 500, match: parent, times: 100 });
  expect(await club.play(...inThread("p2: /scene concede"))).not.toContain("beats");
  await club.play(...inThread("p2: /game undo", "p1: [Allow the undo]"));
  expect(await club.wait(DAY)).toContain("a reminder");

  club.standIn.faults.clear();

  expect((await club.restart(DAY)) + (await club.wait(1000))).toMatch(/beats.*has been undone/s);
});

describe("a result that its channel refuses", () => {
  async function refused() {
    const club = await fighting();
    club.standIn.channels.deny("table", "SendMessages");
    expect(await club.play(...inThread("p2: /scene concede"))).not.toContain("beats");
    return club;
  }

  test("arrives once, within a day of the bot being let in, though a rematch has begun", async () => {
    const club = await refused();
    await club.play(...inThread("p2: [Rematch]", ...accept("p1")));

    club.standIn.channels.deny("table");

    expect(((await club.wait(DAY)) + (await club.wait(DAY))).match(/beats/g)).toHaveLength(1);
  });

  test("is explained at the next move, and goes then if it can", async () => {
    const club = await refused();
    club.standIn.channels.deny("table");

    const answer = await club.play(...inThread("p1: /say text:Well fought"));

    expect(answer).toMatch(/only p1 sees this.*could not post the result.*lacks View Channel/s);
    expect(answer + (await club.wait(1000))).toContain("beats");
    expect(club.query("select * from outbox")).toEqual([]);
  });

  test("holds up no reminder and no deadline in the thread", async () => {
    const club = await refused();
    await club.play(...inThread("p2: /game undo", "p1: [Allow the undo]"));

    expect(await club.wait(DAY)).toContain("a reminder");
    expect(await club.wait(6 * DAY)).toContain("Victory to Team Warbot");
  });
});

test("a challenger who presses the opponent's button is told what they field, and how to change it", async () => {
  const club = await challenged();
  expect(await club.play("p1: [Pick a team…]")).toContain("You are fielding Team Wildman");

  await club.play("p1: /character sample name:Doc Shock team:Sparks");

  expect(await club.play(`${CHALLENGE} team:Sparks`)).toMatch(/in place of their last.*Sparks/s);
});

test("an onlooker is promised no turn, and nobody is sent to a scene that cannot begin", async () => {
  const club = await fighting();
  expect(await club.play(...inThread("p3: /done"))).toContain("Only those who are playing can make a move");

  await club.play(...inThread("p2: /scene concede"));

  for (const line of ["p1: /turn", "p1: /orders plan:hold", "p1: /done"])
    expect(await club.play(...inThread(line))).toMatch(/^(?!.*scene start).*team challenge begins another/s);
  await club.play(...inThread("p1: /game end"));
  expect(await club.play(...inThread("p1: /turn"))).toContain("This challenge has been closed");
});

test("a week's silence concedes, after reminders that say so", async () => {
  const club = await fighting();
  expect(await club.wait(DAY)).toContain("Silence concedes the battle in 6 days");

  expect(await club.wait(6 * DAY)).toMatch(/Team Warbot\*\* \(@p2\) beats/);
});

test("erasure reaches a challenge, whoever made it", async () => {
  const club = await challenged();
  await club.play("p1: /team challenge user:@p3", "p3: [Never challenge me]");

  expect(await club.play("p3: /privacy")).toMatch(/1 challenge.*asked not to be challenged/s);
  await club.play(...erase("p3"));
  expect(club.query("select * from unchallengeable")).toEqual([]);
  expect(club.query("select * from challenges")).toHaveLength(1);
  await club.play(...erase("p1"));
  expect(club.query("select * from challenges")).toEqual([]);
  expect(await club.play("p2: [Pick a team…]")).toContain("no longer open");
});

describe("nobody fights a team that they were not shown", () => {
  const OGRE = "p2: /character edit name:Warbot stats:Stk 19";

  test("the challenger reads the sheets that were accepted with, and fights those", async () => {
    const club = await challenged();
    const card = club.seen;
    expect(await club.play("p2: [Sheets]")).toMatch(/only p2.*Wildman.*8D\[1\]/s);

    expect(await club.play(...accept("p2"))).toContain("@p1: will you fight that team?");
    expect(club.message.pings).toHaveLength(1);
    expect(games(club)).toBe(0);
    await club.play(OGRE);
    expect(await club.press("p2: [Pick a team…]", card)).toContain("already accepted");
    expect(await club.play("p2: [Fight]")).toContain("Only the challenger");
    const sheets = await club.play("p1: [Sheets]");

    expect(sheets).toMatch(/Team Warbot.*Team Wildman/s);
    expect(sheets).not.toContain("19D");
    expect(await club.play("p1: [Fight]", ...inThread("p1: /character show name:Warbot"))).not.toContain("19D");
  });

  test.each(["declines", "lets it lapse"])("a challenger who %s loses nothing, and can ask again", async (how) => {
    const club = await challenged();
    await club.wait(2 * DAY);
    await club.play(OGRE, ...accept("p2"));
    const card = club.seen;
    await club.wait(2 * DAY);
    expect(await club.play("p1: [Sheets]")).toContain("19D");

    await (how === "declines" ? club.play("p1: [Decline]") : club.wait(DAY));

    expect(await club.press("p1: [Fight]", card)).toMatch(/withdrawn|no longer open/);
    expect(await club.play(CHALLENGE)).toContain("challenges @p2");
    expect(club.message.pings).toHaveLength(1);
  });

  test("a rematch begins at once, unless the team has changed", async () => {
    const club = await fighting();
    await club.play(...inThread("p2: /scene concede", "p1: [Rematch]"));
    expect(await club.play(...inThread(...accept("p2")))).toContain("Round 1");

    await club.play(...inThread("p2: /scene concede", "p1: [Rematch]"), OGRE);
    expect(await club.play(...inThread(...accept("p2")))).toContain("will you fight that team?");
    expect(await club.play(...inThread("p1: [Fight]"))).toContain("Round 1");
  });
});

describe("a fair challenge", () => {
  const OGRE = "/character edit name:Wildman stats:Stk 19 Str 19 Dge 12 Tou 12";

  test("shows both ratings and the odds before Accept, in private, and says when it is lopsided", async () => {
    const club = await members();
    await club.play(`p1: ${OGRE}`, CHALLENGE);

    expect(await club.play("p2: [Pick a team…]")).toMatch(
      /only p2.*Wildman\*\*, rated \d+.*Warbot\*\*, rated \d+.*Chance to win.*lopsided:\*\* Team Wildman.*\[Accept\] \[Sheets\]/s,
    );
    expect(await club.play("p2: [Accept]")).toMatch(/will you fight.*lopsided/s);
  });

  test("holds both teams to its cap, and says by how much one is over", async () => {
    const club = await members();
    expect(await club.play(`${CHALLENGE} cap:180`)).toContain("rated 184, which is 4 over the cap of 180");

    await club.play(`${CHALLENGE} cap:200`, "p2: /character edit name:Warbot stats:Stk 19");

    expect(await club.play("p2: [Pick a team…]")).toMatch(/Team Warbot is rated 212, which is 12 over the cap of 200/);
  });

  test("fields what was shown, whoever edits their team meanwhile", async () => {
    const club = await challenged();
    await club.play("p2: [Pick a team…]", `p1: ${OGRE}`, "p2: /character edit name:Warbot stats:Stk 9");

    expect(await club.play("p2: [Accept]")).toContain("has changed since it was shown");
    await club.play("p2: [Your team… > Team Warbot]", "p2: [Accept]", "p1: [Fight]");
    expect(await club.play(...inThread("p2: /character show name:Wildman"))).toContain("8D[1]");
  });
});

describe("two who challenge each other", () => {
  test("fight one battle", async () => {
    const club = await challenged();
    const first = club.message;

    expect(await club.play("p2: /team challenge user:@p1 map:docks")).toMatch(/already challenged.*Team Wildman/s);
    expect(await club.play("p1: [Pick a team…]")).toContain("is your opponent's");
    await club.play(...AGREED);

    expect(await club.press("p2: [Pick a team…]", first)).toContain("already been accepted");
    expect(games(club)).toBe(1);
  });

  test("in different channels are pointed to the first, which stays out of the second", async () => {
    const club = await challenged();

    const answer = await club.play("p2 in #side-table: /team challenge user:@p1");

    expect(answer).toMatch(/only p2.*already challenged you/s);
    expect(answer).not.toContain("Wildman");
    await club.play("p2 in #side-table: [Decline]");
    expect(await club.play("p2 in #side-table: /team challenge user:@p1")).toContain("@p2 challenges @p1");
  });
});

test("a challenge is in the inbox of whoever it waits for, until it lapses", async () => {
  const club = await challenged();
  const inboxes = async () => [await club.play("p1 in dm: /inbox"), await club.play("p2 in dm: /inbox")];
  const empty = expect.stringContaining("all caught up");

  expect(await inboxes()).toEqual([
    empty,
    expect.stringMatching(/A challenge from \*\*Team Wildman.*lapses in 3 days/s),
  ]);
  await club.play(...accept("p2"));
  expect(await inboxes()).toEqual([expect.stringContaining("accepted by **Team Warbot**"), empty]);
  await club.wait(3 * DAY);
  expect(await inboxes()).toEqual([empty, empty]);
});

test.each([
  ["during the battle", []],
  ["during a pause", ["p1: /game pause", "p2: /game pause"]],
  ["after the battle", ["p1: /scene concede"]],
])("a loser who is erased %s leaves the win, against a former player", async (_, lines) => {
  const club = await fighting();

  const news = (await club.play(...inThread(...lines), ...erase("p1"))) + (await club.wait(1000));

  if (!lines.includes("p1: /scene concede")) expect(news).toContain("beats **Team Wildman** (a former player)");
  expect(news).not.toMatch(/\/game (claim|gm)/);
  const table = await standings(club);
  expect(table).toContain("1. @p2 1082 (provisional) · played 1, won 1");
  expect(table).not.toMatch(/@p1|Wildman/);
  expect(await club.play("p2: /team history")).toContain("1 won");
  expect(club.query("select * from saved_teams")).toHaveLength(1);
});

describe("a deleted thread", () => {
  const WORD = /@p1 @p2: the thread of your battle was deleted/g;
  async function remove(club: Club, path = THREAD) {
    const heard = once(club.service.bot.client, Events.Raw);
    club.standIn.channels.delete(path.slice(1));
    await heard;
    await club.service.bot.settled();
  }

  test.each([
    ["in play", []],
    ["in a pause", ["p1: /game pause", "p2: /game pause"]],
  ])("%s, while the bot is down, is a draw if the two are level, and both are told once", async (_, lines) => {
    const club = await fighting();
    await club.play(...inThread(...lines));
    await club.service.stop();
    club.standIn.channels.delete(THREAD.slice(1));

    const news =
      (await club.restart(DAY)) + (await club.wait(DAY)) + (await club.restart()) + (await club.wait(9 * DAY));

    expect(news.match(WORD)).toHaveLength(1);
    expect(news).toContain("draws with");
    expect(await standings(club)).toMatch(/1\. @p1 919 \(provisional\) · played 1, won 0, drawn 1.*1\. @p2 919/s);
    expect(club.query("select * from outbox")).toEqual([]);
  });

  test("goes to whoever is ahead, though an announcement was stuck", async () => {
    const club = await fighting();
    await club.play(...inThread("p1: /orders plan:attack nearest"));
    for (let turn = 0; turn < 6 && !club.query("select 1 from characters where vitality < 7")[0]; turn++)
      await club.play(...inThread("p2: /orders initiative:last", "p2: /done"));
    club.standIn.faults.failNext({ status: 500, match: /POST .channels/, times: 100 });
    await club.wait(DAY);
    club.standIn.faults.clear();
    await remove(club);

    const news = await club.wait(1000);

    expect(news).toMatch(/deleted.*Team Wildman\*\* \(@p1\) beats/s);
    expect(club.message.pings).toHaveLength(2);
    expect(await club.play("p2 in dm: /team history")).toContain("1 lost");
  });

  test("with its channel is told to each in a direct message", async () => {
    const club = await fighting();
    await remove(club, "#table");

    const news = (await club.wait(1000)) + (await club.wait(1000)) + (await club.wait(1000));

    expect(news.match(WORD)).toHaveLength(2);
    expect(await standings(club, "#side-table")).toContain("drawn 1");
  });

  test("after the battle leaves its result as it was", async () => {
    const club = await fighting();
    await club.play(...inThread("p2: /scene concede"));
    await remove(club);

    expect((await club.wait(1000)) + (await club.wait(DAY))).toBe("");
    expect(await standings(club)).toContain("@p1 1082 (provisional) · played 1, won 1");
  });
});

describe("the result reaches the record", () => {
  const PLANS = ["p1", "p2"].map((who) => `${who}: /orders plan:attack nearest wake:never`);

  test("of a saved team, though it has been renamed, and an undo takes it off", async () => {
    const club = await fighting();
    await club.play("p1: /team edit name:Claws", ...inThread(...PLANS));
    const fought = await club.play(...inThread("p1: /team history"));
    const [career = ""] = /\*\*Wildman\*\*: 1 scene.*/.exec(fought) ?? [];
    const [score = ""] = /\d won, \d lost/.exec(fought) ?? [];

    expect(career).toMatch(/[1-9]\d* dealt|dealt [1-9]/);
    expect(await club.play("p1: /team history team:Claws")).toContain(career);
    expect(await club.play("p1: /team history team:Claws")).toContain(score);

    await club.play(...inThread("p2: /game undo", "p1: [Allow the undo]"));
    expect(await club.play("p1: /team history")).toContain("not finished a scene");
  });

  test("of a team in a game, whose model was renamed for the battle", async () => {
    const club = await challenged();
    await club.play(
      "gm in #campaign: /game start rules:supersystem",
      "p2 in #campaign: /character sample name:Wildman",
    );
    await club.play("p2: [Pick a team…]", "p2: [Your team… > Team Wildman]", "p2: [Accept]", "p1: [Fight]");
    const thread = "in #table/Team Wildman vs Team Wildman 2";

    await club.play(`p1 ${thread}: /scene concede`);

    expect(await club.play("p2 in #campaign: /team history")).toMatch(/1 won, 0 lost.*Wildman\*\*: 1 scene/s);
    expect(await club.play("p2: /team history")).toContain("not finished a scene");
    await club.play(`p1 ${thread}: /game undo`, `p2 ${thread}: [Allow the undo]`);
    expect(await club.play("p2 in #campaign: /team history")).toContain("not finished a scene");
  });

  test("which an older copy does not replace unasked", async () => {
    const club = await challenged();
    await club.play("gm in #campaign: /game start rules:supersystem", "p1 in #campaign: /team copy from:Team Wildman");
    await club.play(...AGREED, ...inThread("p2: /scene concede"));

    expect(await club.play("p1 in #campaign: /team save")).toContain("has battles on its record");
    expect(await club.play(...inThread("p1: /team save"))).toContain("is saved");
    expect(await club.play("p1: /team history")).toContain("1 won, 0 lost");
    await club.play("p1 in #campaign: /team save replace:True");
    expect(await club.play("p1: /team history")).toContain("not finished a scene");
  });
});

test("a challenge has a last round, and takes plans but not the bot's play", async () => {
  const club = await fighting();

  expect(await club.play(...inThread("p1: /turn"))).toContain("Round 1 of 40");
  expect(await club.play(...inThread("p2: /orders plan:attack Wildman then auto"))).toContain(
    "The standings rank people",
  );
  expect(await club.play(...inThread("p2: /orders plan:goal"))).toMatch(/\*\*goal\*\*(?!.*Leave it to the bot)/s);
});

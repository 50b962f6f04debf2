import { describe, expect, test } from "vitest";
import { type Club, DAY, openClub } from "./club.ts";

const THREAD = "#table/Team Wildman vs Team Warbot";
const inThread = (...lines: string[]) => lines.map((line) => line.replace(":", ` in ${THREAD}:`));
const CHALLENGE = "p1: /team challenge user:@p2";
const THREADS = /POST .*threads/;
const games = (club: Club) => club.query("select id from games").length;

async function members() {
  const club = await openClub();
  await club.play("p1: /character sample name:Wildman", "p2: /character sample name:Warbot");
  return club;
}

async function challenged() {
  const club = await members();
  await club.play(CHALLENGE);
  return club;
}

/** Wildman has the first turn. */
async function fighting() {
  const club = await challenged();
  await club.play("p2: [Accept]");
  const [{ state }] = club.query("select state from games");
  const chooser = JSON.parse(state).questions[0].model === 2 ? "p1" : "p2";
  await club.play(...inThread(`${chooser}: [Team Wildman first]`));
  return club;
}

test("a challenge outlives a restart, and a double tap starts one battle", async () => {
  const club = await challenged();
  await club.restart(DAY);
  expect(await club.play("p1: [Accept]")).toContain("for somebody else");
  club.standIn.faults.doubleNextPress();

  const answer = await club.play("p2: [Accept]");

  expect(answer).toMatch(/Team Wildman\*\* \d+%, \*\*Team Warbot\*\* \d+%/);
  expect(answer).toContain("already been accepted");
  expect(answer.match(/Round 1\*\*/g)).toHaveLength(1);
  expect(answer).not.toContain("GM");
  expect(games(club)).toBe(1);
});

test("whoever has several teams picks one, and a wounded team from a game comes rested", async () => {
  const club = await challenged();
  await club.play("gm in #campaign: /game start rules:supersystem", "p2 in #campaign: /character sample name:Wildman");
  await club.play("gm in #campaign: /gm damage who:Wildman amount:3");

  expect(await club.play("p2: [Accept]")).toContain("Which team");
  expect(await club.play("p2: [Your team… > Team Wildman]")).toContain("Wildman 2");

  expect(club.query("select name, vitality from characters order by vitality, name")).toEqual([
    { name: "Wildman", vitality: 4 },
    { name: "Wildman", vitality: 7 },
    { name: "Wildman 2", vitality: 7 },
  ]);
  expect(await club.play("p2: /team challenge user:@p3")).toContain("Which team: Team Warbot or Team Wildman?");
});

test("without the permission for threads it is named, and the challenge waits", async () => {
  const club = await challenged();
  club.standIn.channels.deny("table", "CreatePublicThreads");

  expect(await club.play("p2: [Accept]")).toContain("have Create Public Threads");
  expect(await club.play("p1: /team challenge user:@p3")).toContain("have Create Public Threads");
  expect(club.query("select state from challenges")).toEqual([{ state: "open" }]);
});

test("a thread that cannot be made leaves nothing, and one whose answer was lost is used", async () => {
  const club = await challenged();
  club.standIn.faults.failNext({ status: 400, code: 160006, match: THREADS });
  expect(await club.play("p2: [Accept]")).toContain("too many active threads");
  expect(games(club)).toBe(0);

  club.standIn.faults.failNext({ status: 500, match: THREADS, when: "after" });
  expect(await club.play("p2: [Accept]")).toContain(`The battle is in ${THREAD}.`);
});

test("where no thread can be made, the battle is fought on the spot", async () => {
  const club = await members();
  await club.play("p1 in #forum/ladder: /team challenge user:@p2 map:none");

  expect(await club.play("p2 in #forum/ladder: [Accept]")).toContain("Round 1");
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
    expect(await club.press("p2: [Accept]", first)).toContain("withdrawn");
    expect(await club.play(...Array(9).fill(CHALLENGE))).toContain("10 challenges in 7 days");
  });

  test.each(["declined", "lapsed"])(
    "one that has %s is not made again for a week, and is then forgotten",
    async (how) => {
      const club = await challenged();
      if (how === "declined") await club.play("p2: [Decline]");
      await club.wait(3 * DAY);

      expect(await club.play("p2: [Accept]")).toMatch(/declined|no longer open/);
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
  expect(await club.play(...inThread("p1: [Accept]"))).toContain("retired dice secret");
  expect(await club.play(...inThread("p1: /scene concede"))).toMatch(/in #table\)\n🏆 \*\*Team Warbot/);

  // Taking a closed challenge up again would make its loser the GM, who could delete it.
  await club.play(...inThread("p1: /game end"));
  expect(await club.play(...inThread("p1: /game undo"))).toContain("result stands");
  await club.play(...inThread("p1: /game start rules:supersystem", "p1: /game delete", "p1: [Delete it for good]"));
  expect(await club.play("p1: /team standings")).toMatch(/@p1 .* played 2, won 1, drawn 0, lost 1/);
});

test("a result waits out a fault and a restart, and a parent that bars the bot holds nothing up", async () => {
  const club = await fighting();
  const parent = new RegExp(`POST /channels/${club.standIn.channels.open("table").id}/messages`);
  club.standIn.faults.failNext({ status: 500, match: parent, times: 100 });
  expect(await club.play(...inThread("p2: /scene concede"))).not.toContain("beats");
  club.standIn.faults.clear();
  expect((await club.restart(DAY)) + (await club.wait(1000))).toContain("beats");

  club.standIn.channels.deny("table", "SendMessages");
  await club.play(...inThread("p2: /game undo", "p1: [Allow the undo]"));
  expect(await club.wait(DAY)).toContain("a reminder");
});

test("a week's silence concedes, after reminders that say so", async () => {
  const club = await fighting();
  expect(await club.wait(DAY)).toContain("Silence concedes in 6 days");

  expect(await club.wait(6 * DAY)).toMatch(/Team Warbot\*\* \(@p2\) beats/);
});

test("erasure reaches a challenge, whoever made it", async () => {
  const club = await challenged();
  await club.play("p1: /team challenge user:@p3", "p3: [Never challenge me]");
  const erase = (who: string) => club.play(`${who}: /privacy`, `${who}: [Erase me…]`, `${who}: [Erase me for good]`);

  expect(await club.play("p3: /privacy")).toMatch(/1 challenge.*asked not to be challenged/s);
  await erase("p3");
  expect(club.query("select * from unchallengeable")).toEqual([]);
  expect(club.query("select * from challenges")).toHaveLength(1);
  await erase("p1");
  expect(club.query("select * from challenges")).toEqual([]);
  expect(await club.play("p2: [Accept]")).toContain("no longer open");
});

test("the opponent of an erased player can finish the battle", async () => {
  const club = await fighting();

  const news =
    (await club.play("p1: /privacy", "p1: [Erase me…]", "p1: [Erase me for good]")) + (await club.wait(1000));

  expect(news).not.toMatch(/\/game (claim|gm)/);
  expect(await club.play(...inThread("p2: [Take the win]"))).toContain("(a former player)");
});

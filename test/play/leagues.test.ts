import { once } from "node:events";
import { Events } from "discord.js";
import { describe, expect, test } from "vitest";
import { people } from "../../src/practice/discord/people.ts";
import { type Club, DAY, HOUR, openClub } from "./club.ts";
import { erase } from "./fighting.ts";

const SAMPLES = { p1: "Wildman", p2: "Warbot", p3: "Zoya", p4: "Sprocket" };
type Player = keyof typeof SAMPLES;
const THREE: Player[] = ["p1", "p2", "p3"];

const threads = ({ standIn }: Club) => standIn.channels.all().filter(({ parent }) => parent?.path === "table");
const threadOf = (club: Club, ...pair: Player[]) =>
  threads(club).find(({ path }) => pair.every((who) => path.includes(SAMPLES[who])))?.path;
const at = (club: Club, who: Player, foe: Player, line: string) => `${who} in #${threadOf(club, who, foe)}: ${line}`;
const beats = async (club: Club, winner: Player, loser: Player) =>
  (await club.play(at(club, loser, winner, "/scene concede"))) + (await club.wait(1000));
const table = async (club: Club) => (await club.play("gm: /league show")).replaceAll("**", "");
const notices = ({ standIn }: Club) => standIn.chat.all().filter(({ content }) => /Winter Cup, round/.test(content));
const card = ({ standIn }: Club) => standIn.chat.all().find(({ content }) => content.includes("### 🏅"));
const games = (club: Club) => club.query("select id from games").length;

async function joined(players = THREE, terms = "") {
  const club = await openClub();
  await club.play(...players.map((who) => `${who}: /character sample name:${SAMPLES[who]}`));
  await club.play(`gm: /league start name:Winter Cup ${terms}`, ...players.map((who) => `${who}: [Join]`));
  return club;
}

async function begun(players = THREE, terms = "") {
  const club = await joined(players, terms);
  await club.play("gm: [Begin]");
  return club;
}

async function won() {
  const club = await begun();
  await beats(club, "p1", "p2");
  await beats(club, "p2", "p3");
  return { club, news: await beats(club, "p1", "p3") };
}

describe("joining", () => {
  test("needs three, and only the organiser or a manager begins", async () => {
    const club = await joined(["p1", "p2"]);
    expect(await club.play("gm: [Begin]")).toContain("needs 3 players, and this one has 2");
    expect(await club.play("p3: [Join]")).toMatch(/only p3.*Which team.*Team Wildman/s);
    await club.play("p3: /character sample name:Zoya", "p3: [Join]", "p3: [Join]");
    const stale = Object.assign({}, card(club));

    expect(await club.play("p1: [Begin]")).toContain("Only its organiser");
    club.standIn.faults.doubleNextPress();
    expect(await club.play("admin: [Begin]")).toMatch(/begins: 3 battles/);
    expect(games(club)).toBe(3);
    expect(await club.press("p4: [Join]", stale)).toContain("has begun, so nobody can join");
    expect(await club.play("p1: /league start name:Another")).toContain("Winter Cup is still on");
  });

  test("says by how much a team is over the cap, and fields a team as it was entered", async () => {
    const club = await joined(THREE, "cap:200");
    await club.play("p1: /character edit name:Wildman stats:Stk 19");

    expect(await club.play("p1: [Join]")).toMatch(/rated 255, which is 55 over the cap of 200/);
    await club.play("gm: [Begin]");
    expect(await club.play(at(club, "p1", "p2", "/character show name:Wildman"))).toContain("8D[1]");
  });

  test("lets someone with several teams pick one, and leave before it begins", async () => {
    const club = await joined();
    await club.play("gm in #campaign: /game start rules:supersystem", "p1 in #campaign: /character sample Sprocket");

    expect(await club.play("p1: [Join]", "p1: [Your team… > Team Sprocket]")).toMatch(/3\. \*\*Team Sprocket/);
    await club.play("p1: /league leave", "p1: [Leave the league]");
    expect(card(club)?.content).not.toContain("Sprocket");
  });

  test.each([
    ["p1 in dm", "A league is started in a server's text channel"],
    ["p1 in #forum/ladder", "A league is started in a server's text channel"],
    ["p1", "have Create Public Threads"],
  ])("is not offered where no thread can be made: %s", async (who, words) => {
    const club = await openClub();
    club.standIn.channels.deny("table", "CreatePublicThreads");

    expect(await club.play(`${who}: /league start name:Cup`)).toContain(words);
    expect(club.query("select * from leagues")).toEqual([]);
  });
});

test("a battle opens as soon as both its players have fewer than two, and each round has the next scenario", async () => {
  const club = await begun(["p1", "p2", "p3", "p4"], "scenario:all");
  const scenarios = () => new Set(notices(club).map(({ content }) => content.split(", in ")[1]));
  expect([threads(club).length, scenarios().size]).toEqual([4, 2]);
  expect(await table(club)).toMatch(/waits for @p\d.*2 battles to come/s);

  const [first, second, third] = threads(club).map(({ path }) =>
    (Object.keys(SAMPLES) as Player[]).filter((who) => path.includes(SAMPLES[who])),
  ) as [Player, Player][];
  for (const pair of [first, second, third]) if (pair) await beats(club, ...pair);

  expect([threads(club).length, scenarios().size]).toEqual([6, 3]);
});

describe("the title", () => {
  test("is announced once, and goes on the team's record", async () => {
    const { club, news } = await won();

    expect(news).toContain("🏆 **Team Wildman** (@p1) wins **Winter Cup**!");
    expect((await club.restart(DAY)) + (await club.wait(DAY))).toBe("");
    expect(await table(club)).toMatch(/1\. Team Wildman \(@p1\) 6 .*🏆.*2\. Team Warbot \(@p2\) 3.*3\. Team Zoya/s);
    expect(await club.play("p1: /team history")).toMatch(/2 won.*Winter Cup.*Champions/s);
    expect(await club.play("p1: /team standings")).toMatch(/@p1 .* played 2, won 2/);
    expect(await club.play("p1: /league start name:Spring Cup")).toContain("[Join]");
  });

  test("is taken back with the result that gave it", async () => {
    const { club } = await won();

    const undone = await club.play(at(club, "p3", "p1", "/game undo"), at(club, "p1", "p3", "[Allow the undo]"));

    expect(undone + (await club.wait(1000))).toContain("is open again");
    expect(await club.play("p1: /team history")).not.toContain("Champions");
    expect(await beats(club, "p3", "p1")).toContain("share the title");
  });

  test("is final once the next league has started", async () => {
    const { club } = await won();
    await club.play("p1: /league start name:Spring Cup");

    expect(await club.play(at(club, "p3", "p1", "/game undo"))).toContain("its results are final");
  });

  test("goes to nobody if every battle is deleted, and whoever deletes one is warned", async () => {
    const { club } = await won();
    for (const { path } of threads(club)) {
      expect(await club.play(`admin in #${path}: /game delete`)).toContain("can move the title");
      await club.play(`admin in #${path}: [Delete it for good]`);
    }
    await club.wait(1000);

    for (const who of THREE) expect(await club.play(`${who}: /team history`)).not.toContain("Champions");
  });

  test("goes to the team in a game that was entered", async () => {
    const club = await joined();
    await club.play("gm in #campaign: /game start rules:supersystem", "p4 in #campaign: /character sample Sprocket");
    await club.play("p4: [Join]", "gm: [Begin]");
    for (const who of THREE) await club.play(`${who}: /league leave`, `${who}: [Leave the league]`);
    await club.wait(1000);

    expect(await club.play("p4 in #campaign: /team history")).toContain("Champions");
  });
});

test("a title that someone's leaving settles is announced after the battles that they concede", async () => {
  const club = await begun();
  await beats(club, "p1", "p2");

  expect(await club.play("p3: /league leave", "p3: [Leave the league]")).toMatch(/beats.*beats.*wins \*\*Winter Cup/s);
});

test("a rematch in a league's thread is not the league's, and leaves its result", async () => {
  const club = await begun();
  await beats(club, "p1", "p2");
  await club.play(at(club, "p2", "p1", "[Rematch]"), at(club, "p1", "p2", "[Pick a team…]"));
  await club.play(at(club, "p1", "p2", "[Accept]"));
  await beats(club, "p2", "p1");

  expect(await table(club)).toContain("1. Team Wildman (@p1) 3 · won 1, drawn 0, lost 0");
});

test("silence forfeits, so a league ends though nobody plays", async () => {
  const club = await begun();
  let news = "";
  for (let day = 0; day < 8; day++) news += await club.wait(DAY);

  expect(news + (await club.wait(1000))).toMatch(/(wins|share the title of) \*\*Winter Cup/);
});

test("whoever leaves keeps their results, concedes what is under way, and forfeits the rest", async () => {
  const club = await begun(["p1", "p2", "p3", "p4"]);
  expect(await club.play("gm: /league leave")).toContain("You are not playing");
  expect(await club.play("p1: /league leave")).toMatch(/only p1.*Your results so far stand/s);
  expect(await table(club)).not.toContain("left");

  await club.play("p1: [Leave the league]");

  expect(await table(club)).toContain("4. Team Wildman (@p1) 0 · won 0, drawn 0, lost 3 · left");
  expect(await club.play("p1: /team history")).toContain("0 won, 2 lost");
});

test("one that is ended opens no more battles and has no winner, and those under way can be finished", async () => {
  const club = await begun();
  expect(await club.play("p1: /league end")).toContain("Only its organiser");
  expect(await club.play("gm: /league end")).toContain("Every result stays in the standings");
  await club.play("gm: [End the league]");

  const news = (await beats(club, "p1", "p2")) + (await beats(club, "p1", "p3")) + (await beats(club, "p2", "p3"));

  expect(news).not.toContain("wins **Winter Cup");
  expect(await table(club)).toMatch(/Team Wildman \(@p1\) 6.*ended early/s);
});

test("an erased player is a former player, whose opponents keep their wins", async () => {
  const club = await begun();
  await beats(club, "p1", "p2");
  expect(await club.play("p2: /privacy")).toContain("1 league");

  await club.play(...erase("p2"));
  await club.wait(1000);

  expect(await table(club)).toMatch(/@p1\) 3.*@p3\) 3.*\(a former player\) 0/s);
  const stored = JSON.stringify([club.query("select * from leagues"), club.query("select * from league_people")]);
  for (const trace of [people.p2.id, people.p2.name, '\\"Warbot']) expect(stored).not.toContain(trace);
  await club.play(...erase("p1"), ...erase("p3"), ...erase("gm"));
  expect(club.query("select * from leagues")).toEqual([]);
});

test("a deleted thread is judged as it stood, and a deleted channel takes its league", async () => {
  const club = await begun();
  const remove = async (path = "") => {
    const heard = once(club.service.bot.client, Events.Raw);
    club.standIn.channels.delete(path);
    await heard;
    await club.service.bot.settled();
    await club.wait(1000);
  };

  await remove(threadOf(club, "p1", "p2"));
  expect(await table(club)).toContain("Team Wildman (@p1) 1 · won 0, drawn 1");

  await remove("table");
  expect(club.query("select * from leagues")).toEqual([]);
});

describe.each([
  ["its notice", /POST .*messages$/],
  ["its thread", /POST .*threads/],
  ["a thread's members", /thread-members/],
])("when Discord fails on %s", (_, match) => {
  test.each(["before", "after"] as const)("%s doing it, a restart opens each battle once", async (when) => {
    const club = await joined();
    club.standIn.faults.failNext({ status: 500, match, when, times: 100 });
    await club.play("gm: [Begin]");
    club.standIn.faults.clear();

    await club.restart(60_000);
    await club.wait(HOUR);

    expect([notices(club).length, threads(club).length, games(club)]).toEqual([3, 3, 3]);
    expect((await table(club)).match(/waits for/g)).toHaveLength(3);
  });
});

test("a league that the bot may not go on with says why, and goes on when it may", async () => {
  const club = await joined();
  club.standIn.faults.failNext({ status: 400, code: 160006, match: /POST .*threads/ });
  await club.play("gm: [Begin]");
  expect(await table(club)).toMatch(/cannot go on for now, because .*too many active threads/);

  await club.wait(HOUR);

  expect(await table(club)).not.toContain("cannot go on");
  expect(games(club)).toBe(3);
});

import { copyFileSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { packageFile } from "../../src/package-files.ts";
import { type Club, HOUR, openClub } from "../play/club.ts";
import { saved, verify } from "../table/archive/games.ts";
import { expectSameOutcome, pressOld, readRecording, replay } from "./replay.ts";

const path = (name: string) => packageFile("test/fixtures/released/73bce2f", name);
const text = (name: string) => readFileSync(path(name), "utf8");
const attach = (club: Club, name: string) => club.file(name.replace("/", "-"), readFileSync(path(name)));

/** The club as 73bce2f left it, with a game in #arena, #tomb, #crypt, #bridge and #pier, and challenges in #table. */
async function reopened() {
  const club = await openClub({ prepare: (database) => copyFileSync(path("games.sqlite"), database) });
  for (const [thread, id] of Object.entries<string>(JSON.parse(text("threads.json"))))
    club.standIn.channels.open(thread, { id });
  await club.wait(3 * HOUR);
  return club;
}

const BATTLES = [
  {
    rules: "supersystem",
    where: "#arena",
    goal: "last 9 rounds",
    secrets: /Lurker|Ledger/,
    hidden: /Hidden: .*Lurker at C2/,
    beforeLastSecret: /Hidden: .*Lurker at B2/,
  },
  {
    rules: "pulp",
    where: "#tomb",
    goal: "last 8 rounds",
    secrets: /Guard|Sentry|Brass key|rattles|occult/,
    hidden: /Hidden: .*Guard at C2.*Sentry at J1/,
    beforeLastSecret: /Hidden: (?!.*Sentry).*Guard at C2/,
  },
];

describe.each(BATTLES)("a battle of $rules", ({ rules, where, goal, secrets, hidden, beforeLastSecret }) => {
  async function expectSecretsKept(club: Club, channel: string) {
    expect(await club.play(`gm in ${channel}: /game status`)).toMatch(hidden);
    const seen = (await club.play(`p1 in ${channel}: /game status`)) + (await club.play(`p1 in ${channel}: /turn`));
    expect(seen).toContain(goal);
    expect(seen).not.toMatch(secrets);
    for (const command of ["log", "export"])
      expect((await saved(club, `p1 in ${channel}: /game ${command}`)).text).not.toMatch(secrets);
  }

  test("keeps its secrets, and the GM can undo the last of them", async () => {
    const club = await reopened();
    await expectSecretsKept(club, where);

    expect(await club.play(`gm in ${where}: /game undo`)).toContain("secret change is undone");
    expect(await club.play(`gm in ${where}: /game status`)).toMatch(beforeLastSecret);
  });

  test("is the same game from the GM's file as from the database", async () => {
    const club = await reopened();
    await club.play(`gm in #moved: /game import file:${attach(club, `${rules}-gm.json`)}`);
    const game = async (channel: string) => JSON.parse((await saved(club, `gm in ${channel}: /game export`)).text).game;

    expect(await game("#moved")).toEqual(await game(where));
    await expectSecretsKept(club, "#moved");
  });

  test("opens from a player's file, with no secrets", async () => {
    const club = await openClub();

    expect(await club.play(`gm: /game import file:${attach(club, `${rules}-player.json`)}`)).toContain(goal);
    expect(await club.play("gm: /gm reveal who:all")).toContain("Nothing is hidden");
  });

  test.each(["gm", "player"])("has dice that verify in the %s's file", async (whose) => {
    const name = `${rules}-${whose}.json`;

    expect(await verify({ name, text: text(name) })).toContain(`Checked ${JSON.parse(text(name)).rolls} rolls`);
  });

  test.each(["txt", "csv", "json"])("has a team that comes back whole from its .%s", async (kind) => {
    const club = await openClub();
    await club.play(`p1: /team import file:${attach(club, `rosters/${rules}.${kind}`)}`);

    const { text: again } = await saved(club, "p1: /team export format:json");

    expect(JSON.parse(again).members).toMatchObject(JSON.parse(text(`rosters/${rules}.json`)).members);
  });
});

test("plans run or stay stopped, and the battles play on with the release's dice, which verify", async () => {
  const club = await reopened();
  expect(await club.play("p2 in #arena: /orders")).toMatch(/Zoë has arrived.*Warbot: \*\*attack Cinder Jane/s);
  expect(await club.play("p1 in #tomb: /character show")).toContain("uses 2 (1 left)");
  const recording = readRecording(path("played-on.json"));

  const printed = await replay(club, recording);

  expect(printed.replaceAll("**", "")).toMatch(
    /Wildman hits Zoë.*Bruno hits Thug 2, to no effect.*Sprocket misses Zoë/s,
  );
  expectSameOutcome(club, recording);
  for (const { where } of BATTLES) {
    await club.play(`gm in ${where}: /game dice retire:True`);
    const file = await saved(club, `p1 in ${where}: /game export`);
    expect(await verify(file)).toContain(`Checked ${JSON.parse(file.text).rolls} rolls`);
  }
});

test("a planned blow is undone", async () => {
  const club = await reopened();
  const vitality = () => club.query("select min(vitality) as least from characters where name = 'Zoë'")[0]?.least;
  expect(vitality()).toBe(4);

  await club.play("gm in #arena: /game undo", "gm in #arena: /game undo");

  expect(vitality()).toBe(12);
});

test("a scene that was being set is still unseen, and starts as it was set", async () => {
  const club = await reopened();
  expect(await club.play("p4 in #crypt: /game status")).not.toMatch(/Chalice|Wight/);

  const started = await club.play("gm in #crypt: /scene start");

  expect(started).toMatch(/carry Chalice to Stairs.*last 4 rounds/);
  expect(started).not.toContain("Wight");
  expect(await club.play("gm in #crypt: /gm reveal who:all")).toContain("Wight at H1");
});

test("adventures in progress keep their place, their notes and their hidden cast", async () => {
  const club = await reopened();

  expect(await club.play("gm in #pier: /gm adventure notes:True")).toMatch(/Pier Thirteen.*Scene 2 of 6/s);
  expect(await club.play("gm in #pier: /gm reveal who:all")).toContain("Otto at D5");
  expect(await club.play("gm in #bridge: /gm adventure notes:True")).toContain("Nobody told them to stop.");
  const next = await club.play("gm in #bridge: /scene end", "gm in #bridge: /gm adventure scene:2");
  expect(next).toMatch(/Tea is served.*The mayor lies/s);
  expect(await club.play("gm in #bridge: /game status")).not.toMatch(/Robot|Traitor/);
});

test.each([
  [
    "the-toll.json",
    "supersystem",
    "Wildman",
    1,
    /carry Takings to Boat.*Robot 1 has it.*last 6 rounds/,
    "Traitor at J1",
  ],
  ["jade-heron.json", "pulp", "Vera Storm", 2, /carry Jade Heron to Seaplane.*last 6 rounds/, "Otto at D5"],
])("the adventure file %s opens", async (name, rules, hero, scene, goals, hidden) => {
  const club = await openClub();
  await club.play(`gm: /game start rules:${rules}`, `p1: /character sample name:${hero}`);

  expect(await club.play(`gm: /gm adventure file:${attach(club, name)} scene:${scene}`)).toMatch(goals);
  expect(await club.play("gm: /gm reveal who:all")).toContain(hidden);
});

test("the standings are the same, and the challenge under way adds to them", async () => {
  const club = await reopened();
  const standings = async () => (await club.play("p3: /team standings")).replaceAll("**", "");
  expect(await standings()).toMatch(
    /1\. @p1 1082 .* played 1, won 1.*2\. @p2 757 .* played 1, won 0, drawn 0, lost 1/s,
  );

  await club.play("p2 in #table/Team Sprocket vs Team Zoya: /scene concede");

  expect(await standings()).toMatch(/@p4 \d+ .* played 1, won 1.*@p2 \d+ .* played 2, won 0, drawn 0, lost 2/s);
});

test("the open challenge can be accepted, with a team from a collection", async () => {
  const club = await reopened();
  expect(await club.play("p4: /team list")).toMatch(/Pulp Action\): Sparks.*Sprocket and Sister Salve/s);
  const id = String(club.query("select id from challenges where state = 'open'")[0]?.id);

  expect(await pressOld(club, "p4", `challenge:${id}:accept::`)).toContain("too old to work, so use these");

  expect(await club.play("p4: [Pick a team…]", "p4: [Accept]")).toMatch(
    /Wildman and Cinder Jane.*Sprocket and Sister Salve/s,
  );
});

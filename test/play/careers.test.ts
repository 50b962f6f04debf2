import Database from "better-sqlite3";
import { describe, expect, test } from "vitest";
import { saved } from "../table/archive/games.ts";
import { type Club, openClub } from "./club.ts";

/** Wildman wins a battle, and takes 2 wounds in it. */
async function afterBattle() {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:supersystem",
    "p1: /character sample name:Wildman",
    "p2: /character sample name:Zoya",
    "gm: /scene start",
    "gm: /gm damage who:Wildman amount:2",
    "p2: /scene concede",
  );
  return club;
}

const CAREER = "1 scene, dealt 0, took 2";

const MOVES_ON = [
  "p1: /character edit name:Wildman rename:Feral",
  "p1: /character sample name:Wildman",
  "p1: /team create name:Pack",
  "p1: /team edit members:Feral",
];

/** Events as the first release wrote them: an ending names no model's id and no player, and a new name is a note. */
const asFirstReleased = (json: string) =>
  JSON.stringify(JSON.parse(json), (_, event) => {
    if (event?.kind === "renamed")
      return { kind: "noted", topic: "roster", text: `${event.was} is now called ${event.name}.` };
    if (event?.kind !== "scene-ended") return event;
    return { ...event, teams: undefined, records: event.records.map((record) => ({ ...record, model: undefined })) };
  });

const KEPT: Record<string, (club: Club) => Promise<string>> = {
  "by id": async () => "#table",
  async "by name and team, in an older database"(club) {
    const file = new Database(club.databasePath);
    file.function("as_first_released", (events) => asFirstReleased(String(events)));
    file.exec(`update journal set events = as_first_released(events);
      alter table games drop is_challenge; alter table journal drop has_words; alter table outbox drop home;
      drop index cards_by_due_at; alter table cards drop due_at; alter table cards drop attempts;
      alter table cards drop pings; alter table cards drop reminder; alter table cards drop moving;
      alter table results drop origin; drop table league_people; drop table leagues;
      delete from kysely_migration where name >= '010'`);
    file.close();
    await club.restart();
    return "#table";
  },
  async "by name and team, in a game file of version 1"(club) {
    const { text } = await saved(club, "gm: /game export");
    club.file("old.json", asFirstReleased(JSON.stringify({ ...JSON.parse(text), version: 1 })));
    await club.play("gm in #moved: /game import file:old.json");
    return "#moved";
  },
};

test.each(Object.keys(KEPT))(
  "a record kept %s follows its model through a new name and a new team, and not whoever takes the old name",
  async (kept) => {
    const club = await afterBattle();
    await club.play(...MOVES_ON);

    const where = await KEPT[kept]?.(club);

    expect(await club.play(`p1 in ${where}: /team history team:Pack`)).toContain(`**Feral**: ${CAREER}`);
    const old = await club.play(`p1 in ${where}: /team history team:Team Wildman`);
    expect(old).toContain("1 won");
    expect(old).not.toContain("**Wildman**:");
  },
);

test("a saved team brings its record to another game, rested, and saving again counts nothing twice", async () => {
  const club = await afterBattle();
  await club.play("p1: /team save", "p1: /team save", "gm in #other: /game start rules:supersystem");

  expect(await club.play("p1 in #other: /team copy from:?")).toContain("Team Wildman (saved)");
  await club.play("p1 in #other: /team copy from:Team Wildman", "p1 in #other: /team save");

  for (const place of ["#other", "dm"])
    expect(await club.play(`p1 in ${place}: /team history`)).toMatch(new RegExp(`1 won.*${CAREER}`, "s"));
  expect(await club.play("p1 in #other: /team show")).toContain("♥ 7/7");
});

test("saving never drops a saved character unasked", async () => {
  const club = await afterBattle();
  await club.play("p1: /team save", "p1 in dm: /character sample name:Zoya");

  expect(await club.play("p1: /team save")).toContain("Zoya, who would be lost");
  expect(await club.play("p1: /team save replace:True", "p1 in dm: /team list")).not.toContain("Zoya");
});

test("a copy can be a team of its own, offers other names, and says what it brought and left", async () => {
  const club = await afterBattle();
  await club.play(
    "p1: /orders initiative:first",
    "gm in #other: /game start rules:supersystem",
    "p2 in #other: /character sample name:Wildman",
    "p1 in #other: /character sample name:Zoya",
  );

  expect(await club.play("p1 in #other: /team copy from:Wildman as:Visitors")).toContain("bring it as Wildman 2");
  const told = await club.play("p1 in #other: [Rename and bring]");

  expect(told).toMatch(/Visitors gains Wildman 2.*Brought.*wounds.*team's record.*Left behind: standing orders/s);
  expect(await club.play("p1 in #other: /team history team:Visitors")).toContain(`**Wildman 2**: ${CAREER}`);
  expect(await club.play("p1 in #other: /team copy from:Wildman rename:Feral")).toContain("gains Feral");
});

describe("a team over budget", () => {
  async function brought() {
    const club = await openClub();
    await club.play(
      "gm: /game start rules:pulp",
      "p1: /character sample name:Vera Storm",
      "gm: /gm award who:Vera points:100",
      "p1: /character sample name:Duke Malone",
      "p1: /character sample name:Bruno",
      "gm in #other: /game start rules:pulp",
    );
    const spent = Number(/(\d+) of 200/.exec(await club.play("p1: /team show"))?.[1]);
    const told = await club.play("p1 in #other: /team copy from:Vera");
    expect(told).toContain(`${spent - 100} points over budget, at ${spent} of 100`);
    return { club, spent };
  }

  test("waits for the GM, whose one button awards the whole excess", async () => {
    const { club, spent } = await brought();

    expect(await club.play("p1 in #other: [Award the points]")).toContain("Only the GM");
    expect(await club.play("gm in #other: /scene start")).toContain("waits for the GM's yes or no");
    expect(await club.play("gm in #other: [Award the points]")).toContain(
      `${spent - 100} points, and has none to spend`,
    );
    expect(await club.play("gm in #other: /gm award who:all points:-3")).toContain(
      "loses 3 points, and is 3 over its budget",
    );
  });

  test("can be sent back", async () => {
    const { club } = await brought();

    expect(await club.play("gm in #other: [Send them back]", "p1 in #other: /team list")).not.toContain("Bruno");
  });
});

test.each(["/team copy from:The cast (saved)", "/team copy from:Cairo", "/team import file:the-cast.txt"])(
  "the GM's cast comes into a fresh game by %s",
  async (command) => {
    const club = await openClub();
    await club.play("gm: /game start rules:pulp name:Cairo", "gm: /gm spawn name:Thug count:3", "gm: /team save");
    await club.play("gm: /team export");
    const [file] = club.message.attachments;
    club.file("the-cast.txt", file.bytes);
    await club.play("gm in #other: /game start rules:pulp");

    expect(await club.play(`gm in #other: ${command}`)).toContain("The cast gains Thug 1, Thug 2 and Thug 3");
    expect(await club.play("gm in #other: /roll pool:Thug 2 agility")).toContain("**Thug 2**");
  },
);

test("players mark their own wounds and Luck, outside a scene, once the GM allows it", async () => {
  const club = await openClub();
  await club.play("gm: /game start rules:pulp", "p1: /character sample name:Vera", "p2: /character sample name:Bruno");
  const mark = "p1: /gm set who:Vera vitality:2 luck:1";

  expect(await club.play(mark)).toContain("Only the GM");
  await club.play("gm: /game settings setting:marking value:players");
  expect(await club.play(mark)).not.toContain("only p1 sees");
  expect(club.query("select vitality, luck from characters where name = 'Vera Storm'")).toEqual([
    { vitality: 2, luck: 1 },
  ]);

  expect(await club.play("p1: /gm set who:Bruno vitality:1")).toContain("not yours");
  expect(await club.play("p1: /gm set who:Vera conditions:invisible")).toContain("Only the GM");
  expect(await club.play("gm: /scene start", mark)).toContain("during a scene");
});

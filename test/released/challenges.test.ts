import { copyFileSync, readFileSync } from "node:fs";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { packageFile } from "../../src/package-files.ts";
import { DAY, HOUR, openClub } from "../play/club.ts";

const path = (name: string) => packageFile("test/fixtures/released/73bce2f", name);
const THREAD = "table/Team Sprocket vs Team Zoya";
const P4_WINS = /Team Sprocket\*\* \(@p4\) beats/;

/** The club as 73bce2f left it: p1 has challenged p4, and p4's battle with p2 waits for p2. */
async function reopened(change = "") {
  const club = await openClub({
    prepare(database) {
      copyFileSync(path("games.sqlite"), database);
      new Database(database).exec(change).close();
    },
  });
  for (const [thread, id] of Object.entries<string>(JSON.parse(readFileSync(path("threads.json"), "utf8"))))
    club.standIn.channels.open(thread, { id });
  await club.wait(3 * HOUR);
  return club;
}

test("its clock runs on, new orders or not, and its result reaches the saved team", async () => {
  const club = await reopened();
  await club.wait(6 * DAY);
  await club.play(`p2 in #${THREAD}: /character use name:Warbot`, `p2 in #${THREAD}: /game pause`);

  expect(await club.wait(DAY + 3 * HOUR)).toMatch(P4_WINS);
  expect(await club.play("p4: /team history team:Team Sprocket")).toMatch(/1 won.*Sister Salve\*\*: 1 scene/s);
});

test("someone who was away until further notice has the allowance, and no more", async () => {
  const club = await reopened(
    `update seats set away_until = ${Number.MAX_SAFE_INTEGER}, waiting = null, due_at = null
      where seat = 2 and game_id in (select id from games where name = 'Team Sprocket vs Team Zoya')`,
  );
  await club.play(`p4 in #${THREAD}: /say character:Sprocket text:Still there?`);

  expect(await club.wait(20 * DAY)).not.toMatch(P4_WINS);
  expect(await club.wait(2 * DAY)).toMatch(P4_WINS);
});

test("undoing a result that it never added to a record takes nothing off", async () => {
  const club = await reopened();
  const before = club.query("select roster from saved_teams");
  const thread = "in #table/Team Wildman vs Team Zoya";

  expect(await club.play(`p2 ${thread}: /game undo`, `p1 ${thread}: [Allow the undo]`)).toContain("has been undone");
  expect(club.query("select roster from saved_teams")).toEqual(before);
});

test("the open challenge is in the inbox, and answering it with another leads to the one battle", async () => {
  const club = await reopened();

  expect(await club.play("p4: /inbox")).toContain("A challenge from **Team Wildman**");
  expect(await club.play("p4: /team challenge user:@p1")).toContain("already challenged");
  expect(await club.play("p4: [Pick a team…]", "p4: [Accept]", "p1: [Fight]")).toContain("Round 1");
});

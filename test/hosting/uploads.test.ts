import { expect, test } from "vitest";
import { openClub } from "../play/club.ts";

test("an export on a slow line is deferred, and its upload outlasts the limit on other requests", async () => {
  const club = await openClub();
  await club.play("gm: /game start rules:pulp");
  club.standIn.faults.uploadSpeed = 1500;
  club.service.bot.client.rest.options.timeout = 500;

  const answer = await club.standIn.as("gm").command("game export");
  await club.service.bot.settled();

  expect(answer).toMatchObject({ kind: "deferred", message: { onlyFor: "gm", attachments: [expect.anything()] } });
  expect(club.standIn.requests.filter(({ request }) => request.startsWith("PATCH"))).toHaveLength(1);
});

async function longVolley() {
  const club = await openClub();
  await club.play("gm: /game start rules:pulp", "p1: /character sample name:Bruno", "gm: /gm spawn name:Thug count:90");
  return club;
}
const VOLLEY = { who: "all", damage: 1 };

test("a public reply that is too long is told at once, and its file follows", async () => {
  const club = await longVolley();
  club.standIn.faults.uploadSpeed = 50_000;

  const answer = await club.standIn.as("gm").command("gm save", VOLLEY);
  expect(answer).toMatchObject({ kind: "replied", message: { onlyFor: undefined, attachments: [] } });
  await club.service.bot.settled();

  expect(answer).toMatchObject({ message: { attachments: [{ name: "in-full.md" }] } });
});

test("a public reply whose file is lost is not told again", async () => {
  const club = await longVolley();
  club.standIn.faults.failNext({ status: 503, match: /^PATCH/, times: 4 });

  await club.standIn.as("gm").command("gm save", VOLLEY);
  await club.wait(60_000);

  expect(club.standIn.requests.filter(({ status }) => status === 503)).toHaveLength(4);
  expect(club.transcript.latest).toMatchObject([{ attachments: [] }]);
});

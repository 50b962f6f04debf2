import { expect, test } from "vitest";
import { openClub } from "./club.ts";

async function duel(map = "36x36") {
  const club = await openClub();
  await club.play(
    `gm: /game start rules:supersystem map:${map}`,
    "p1: /character sample name:Doc Shock",
    "p2: /character sample name:Wildman",
    "gm: /scene start",
  );
  return club;
}

async function standOff() {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:pulp map:none",
    "p1: /character create name:Jack stats:weapons 3, intuition 4, luck 2",
    "gm: /gm spawn name:Thug",
  );
  return club;
}

const ASK = "p1: /odds attack attacker:Doc Shock target:Wildman";

test("the odds of a roll need no game, and are private unless shared", async () => {
  const club = await openClub();
  const answer = await club.play("p1: /odds roll pool:2D tn:3");
  expect(answer).toContain("(only p1 sees this)");
  expect(answer).toContain("**Succeeds 13.9%**");
  expect(answer).toContain("3  11.1% ███\n");

  const shared = await club.play("p1: /odds roll pool:2d6+1 tn:8 share:True");
  expect(shared).not.toContain("only p1");
  expect(shared).toContain("**Succeeds 58.3%**");
  expect(await club.play("p1: /odds roll pool:1D vs:1D")).toContain("**The attacker wins 30.6%**");
  expect(await club.play("p1: /odds roll pool:100d1000")).toContain("at most 10000 faces");
});

test("the odds of a roll work in a direct message", async () => {
  const club = await openClub();
  expect(await club.play("p1 in dm: /odds roll pool:2 rank:hero")).toContain("**Succeeds 55.6%**");
});

test("a roll is read from a sheet, with what Luck would add and risk", async () => {
  const club = await standOff();
  const answer = await club.play("p2: /odds roll pool:intuition difficulty:extreme character:Jack");
  expect(answer).toContain("**Succeeds 55.6%**");
  expect(answer).toContain("With Luck 2: 3 dice, succeeding **70.4%**. The risk: 29.6% to fail and lose 1 Luck.");
  expect(await club.play("p1: /odds roll pool:intuition difficulty:absurd")).not.toContain("Luck");
});

test("Doc Shock weighs a shot at Wildman from 16″", async () => {
  const club = await duel();
  const answer = await club.play(`${ASK} range:16`);
  expect(answer).toContain("Strike 8D[1] vs Dodge 9D[1] (7D[1] +2D for long range)");
  expect(answer).toContain("**Hits 36.0% · wounds 32.0% · puts out 2.8%**");
  expect(answer).toContain("Vitality lost, 1.06 on average (1.08 with overkill)");
  expect(await club.play(`${ASK} range:31`)).toContain("**Out of range**");
  expect(await club.play(`${ASK} with:grab`)).toMatch(/Hits 52\.1% · holds \d/);
  expect(await club.play(`${ASK} cover:True`)).toContain("Cover does nothing in this game");
});

test("the odds are no way to pre-measure, unless measuring is free", async () => {
  const club = await duel();
  await club.play("gm: /gm place who:Doc Shock at:A1");
  const from = (cell: string) => club.play(`gm: /gm place who:Wildman at:${cell}`, ASK);

  const near = await from("A5");
  expect(near).toContain("Up to 15″");
  expect(near).toContain("Up to 30″");
  expect(await from("A20")).toBe(near);
  expect(await from("AJ36")).toBe(near);
  expect(await from("B2")).toContain("in contact");

  await club.play("gm: /game settings setting:measuring value:free");
  expect(await from("A18")).toContain("at 16″");
});

test("a shot in Pulp Action counts range, cover, the saving throw and Luck", async () => {
  const club = await standOff();
  const answer = await club.play("p1: /odds attack attacker:Jack target:Thug range:25 cover:True");
  // Two dice hit 5 times in 9, and the Extra's four fail to save 625 times in 1296.
  expect(answer).toContain("**Hits 55.6% · wounds 26.8% · puts out 26.8%**");
  expect(answer).toContain("**Hits 70.4% · wounds 33.9% · puts out 33.9%**");
  expect(answer).toContain("29.6% to fail and lose 1 Luck");
  expect(await club.play("p1: /odds attack attacker:Thug target:Jack range:40")).toContain("**Cannot be tried**");
  expect(await club.play("p1: /odds attack attacker:Jack target:Thug")).toContain("add range");
  expect(await club.play("p1: /odds battle team:Jack vs:cast")).toContain("Only SuperSystem battles");
});

test("a thousand simulated battles are fought rested, and change nothing in the game", async () => {
  const club = await duel("arena");
  await club.play("gm: /gm set who:Wildman vitality:1");
  const stored = () => [club.query("select * from journal"), club.query("select * from characters")];
  const before = stored();

  const answer = `${await club.play("p1: /odds battle team:Wildman vs:Doc Shock")}${await club.wait(0)}`;

  expect(answer).toContain("1000 simulated battles on The Arena");
  const [, rate, low, high] =
    /Wildman\*\* wins \*\*([\d.]+)%\*\* \(95% interval ([\d.]+)% to ([\d.]+)%/.exec(answer) ?? [];
  expect(Number(rate)).toBeGreaterThan(60);
  expect(Number(low)).toBeLessThan(Number(rate));
  expect(Number(high)).toBeGreaterThan(Number(rate));
  expect(stored()).toEqual(before);
});

test("teams too large to simulate are refused at once", async () => {
  const club = await duel();
  await club.play("gm: /gm spawn name:Warbot count:24");
  expect(await club.play("p1: /odds battle team:Doc Shock vs:cast")).toContain("at most 24 models");
});

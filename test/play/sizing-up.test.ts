import { expect, test } from "vitest";
import { type Club, openClub } from "./club.ts";

const figuresIn = (answer: string) => [...answer.matchAll(/about (\d+)/g)].map(([, figure]) => Number(figure));
const adviceIn = (answer: string) => `gm: ${/\/character edit .*/.exec(answer)?.[0]}`;
const inPublic = (club: Club) =>
  JSON.stringify(club.transcript.latest.filter(({ onlyFor }) => !onlyFor).map(({ embeds }) => embeds));

async function pistolParty() {
  const club = await openClub();
  await club.play("gm: /game start rules:pulp", "p1: /character create name:Jack stats:weapons 3, agility 2, luck 2");
  return club;
}

test("each difficulty shows its chance, with Luck if it was offered, and so does a contest", async () => {
  const club = await pistolParty();
  await club.play("gm: /gm spawn name:Guard");

  // A Hero's Difficult is two dice that each fail 2/3 of the time.
  expect(await club.play("p1: /act doing:slip by skill:agility target:Guard")).toMatch(
    /Automatic · 100%.*Simple · 80%.*Normal · 80%.*Difficult · 56%.*Extreme · 33%.*Absurd · 33%.*Impossible · 0%.*\[Refuse\] \[Contest: Agility · 74%/s,
  );
  await club.play("gm: [Refuse]");
  expect(await club.play("p1: /act doing:leap skill:agility luck:True")).toContain("[Difficult · 80%]");
  expect(await club.play("gm: [Change the skill… > Use Weapons]")).toContain("[Difficult · 87%]");
});

test("a TN shows the chance that /odds gives", async () => {
  const club = await openClub();
  await club.play("gm: /game start rules:supersystem", "p1: /character sample name:Wildman");
  const [, chance] = /([\d.]+)%/.exec(await club.play("p1: /odds roll pool:strength tn:3")) ?? [];
  expect(await club.play("p1: /act doing:lift a car skill:strength")).toContain(
    `[TN 3 · ${Math.round(Number(chance))}%]`,
  );
});

test("no public button tells of a private sheet, though the GM's own do", async () => {
  const club = await pistolParty();
  await club.play("gm: /game settings setting:cast-sheets value:private", "gm: /gm spawn name:Guard stats:agility 6");
  expect(await club.play("p1: /act doing:slip by skill:agility target:Guard")).toMatch(
    /Difficult · 56%.*\[Contest: Agility\]/s,
  );
  expect(await club.play("gm: /gm rulings")).toMatch(/Contest: Agility · \d+%/);
  await club.play("gm: [Refuse]");
  expect(await club.play("gm: /act doing:listen skill:agility character:Guard")).not.toContain("%");
});

test("an ordinary Hero villain takes 56 pistol shots, and the advice does what it says", async () => {
  const club = await pistolParty();
  const answer = await club.play("gm: /gm spawn name:Kessler rank:hero stats:strength 4, agility 3, luck 3");

  expect(answer).toMatch(
    /only gm sees this.*Kessler\*\* takes \*\*about 56\*\* of the party's best attacks to fell \(Jack, Pistol\)/s,
  );
  expect(inPublic(club)).toMatch(/^(?!.*to fell).*Kessler/s);
  expect(figuresIn(answer)).toEqual([56, 7]);
  expect(figuresIn(await club.play(adviceIn(answer)))).toEqual([7]);
  expect(figuresIn(await club.play("gm: /gm set who:Kessler vitality:1"))).toEqual([2]);
  await club.play("gm: /character edit name:Kessler");
  expect(await club.play("gm: {Stats: Hero, strength 4, luck 3}")).toMatch(/about 19.*long fight/s);
  expect(await club.play("p1: /game recap")).not.toContain("to fell");
});

test.each([
  ["pulp", "name:Thug count:3 hidden:True stats:strength 8, luck 8", "long fight"],
  ["pulp", "name:Ape stats:vitality 60", "long fight"],
  ["pulp", "name:Fop rank:hero stats:vitality 1", "soon over"],
  ["supersystem", "name:Titan stats:Stk 5 Str 5 Dge 9 Tou 14[3] Mnd 9 Res 12 Sen 2 AP 8 Vitality 30", "long fight"],
  ["supersystem", "name:Wisp stats:Stk 2 Str 2 Dge 1 Tou 1 Mnd 2 Res 2 Sen 2 AP 8 Vitality 1", "soon over"],
])("with no party yet, %s %s is brought within reason", async (rules, foe, verdict) => {
  const club = await openClub();
  const answer = await club.play(`gm: /game start rules:${rules}`, `gm: /gm spawn ${foe}`);
  expect(answer).toMatch(new RegExp(`a ready-made hero's.*${verdict}`, "s"));
  const promised = figuresIn(answer).at(-1);

  const after = await club.play(adviceIn(answer));
  expect(figuresIn(after)).toEqual([promised]);
  expect(after).not.toContain("/character edit");
});

test("a player's own sheet, an ally's and a bystander's are not sized up", async () => {
  const club = await pistolParty();
  expect(await club.play("gm: /character edit name:Jack stats:luck 1")).not.toContain("to fell");
  expect(await club.play("gm: /gm spawn name:Waiter side:none")).not.toContain("to fell");
  await club.play("gm: /gm spawn name:Cop team:Police", "gm: /team edit team:Police side:The heroes");
  expect(await club.play("gm: /character edit name:Cop stats:luck 9")).not.toContain("to fell");
});

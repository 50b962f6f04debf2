import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { THEMES } from "../../src/rules/battlefield/field.ts";
import { readMap } from "../../src/rules/battlefield/map-text.ts";
import { openClub } from "../play/club.ts";
import { playGuide } from "./guide.ts";

test("the guide's mystery takes five things of its GM, who is waited for three times at most", async () => {
  const { exchanges } = await playGuide("docs/gms.md", "manor");
  const played = exchanges.slice(exchanges.findIndex(({ line }) => line.startsWith("p1")));
  const isGms = (at: number) => played[at]?.line.startsWith("gm");
  const byGm = played.filter((_, at) => isGms(at));
  const prepared = exchanges.slice(1, -played.length);

  expect(prepared.filter(({ answer }) => !/^\((edited, )?only gm sees this\)|^\(form/.test(answer))).toEqual([]);
  expect(byGm.map(({ line }) => line.split(" ")[1])).toEqual(["/gm", "/say", "/scene", "[Next", "/orders"]);
  // Whenever the GM speaks after a player, that counts as a wait. The game itself never calls for them.
  expect(played.filter((_, at) => isGms(at) && !isGms(at - 1))).toHaveLength(3);
  expect(played.filter(({ answer }) => answer.includes("@gm"))).toEqual([]);
});

test("the GM's guide prepares and plays an adventure, as it is printed", async () => {
  const { exchanges } = await playGuide("docs/gms.md", "idol3");
  const opened = exchanges.findIndex(({ line }) => line.startsWith("gm: /gm adventure file:"));
  const found = exchanges.findIndex(({ answer }) => answer.includes("Out of hiding: Guard"));
  const won = exchanges.findIndex(({ answer }) => answer.includes("Victory to The heroes"));
  const inChannel = (from: number, to?: number) =>
    exchanges
      .slice(from, to)
      .map(({ answer }) => answer.split(/^\(only \w+ sees this\)/m)[0])
      .join("\n");

  expect(opened).toBeGreaterThan(0);
  expect(found).toBeGreaterThan(opened);
  expect(won).toBeGreaterThan(found);
  expect(inChannel(opened, found)).toContain("unlocks and opens Vault door");
  expect(inChannel(opened, found)).not.toMatch(/guard/i);
  expect(inChannel(opened)).not.toMatch(/snoring|asleep|pay half/);
  // Nothing is tracked by hand: the GM only whispers, and gives one plan.
  const byGm = exchanges.slice(opened + 1, won + 1).filter(({ line }) => line.startsWith("gm"));
  expect(byGm.map(({ line }) => line.split(" ")[1])).toEqual(["/say", "/orders"]);
}, 60_000);

test("the guide's plans for the cast are accepted", async () => {
  const page = readFileSync(new URL("../../docs/gms.md", import.meta.url), "utf8");
  const plans = [...page.matchAll(/`(\/orders [^`]*plan:[^`]+)`/g)].map(([, command]) => command);
  const club = await openClub();
  await club.play(
    "gm: /game start rules:pulp",
    "p1: /character sample name:Indiana Jack",
    "p2: /character sample name:Duke Malone",
    "gm: /gm spawn name:Thug count:2",
    "gm: /gm spawn name:Guard",
    "gm: /gm object name:Idol kind:prize at:E2",
  );
  club.dice(6, 6);
  await club.play("gm: /scene start");

  expect(plans).toHaveLength(7);
  for (const plan of plans) expect(await club.play(`gm: ${plan}`), plan).toContain("Your plans");
});

test("the guide's map is one that the bot reads, and it lists every theme", () => {
  const page = readFileSync(new URL("../../docs/gms.md", import.meta.url), "utf8");
  const [, text = ""] = /^```map\n(.*?)^```/ms.exec(page) ?? [];

  expect(readMap(text, "")).toMatchObject({ name: "The Back Room", width: 10, height: 8 });
  for (const theme of THEMES) expect(page).toContain(`\`${theme}\``);
});

import { expect, test } from "vitest";
import { COMMANDS } from "../../commands/index.ts";
import { openClub } from "./club.ts";

const PROFILE =
  "AP: 10\\nAttributes\\nStk 8[1] Str 2 Dge 4 Tou 4\\nMnd 2 Res 4 Sen 3 Dmg 6[1]\\nPowers\\nRanged Attack (6D)\\nSuper × 1 (Ranged Attack)\\nSuper-Strike × 1\\nVitality: 6";

test("a pasted profile reads the same in the form and in the stats option", async () => {
  const club = await openClub();
  await club.play("gm: /game start rules:supersystem");

  await club.play("p1: /character create name:Volt", `p1: {Stats: ${PROFILE}}`);
  await club.play(
    `p2: /character create name:Amp stats:${PROFILE.replaceAll("\\n", " ")}`,
    "p3: /character sample Doc Shock",
  );

  const [form, option, sample] = club
    .query("select sheet from characters")
    .map(({ sheet }) => JSON.parse(String(sheet)));
  expect(sample.ranged).toEqual({ dice: 6, rerolls: 1 });
  expect([form, option]).toEqual([sample, sample]);
});

test("the edit form holds the whole sheet, so deleting a skill from it drops the skill", async () => {
  const club = await openClub();
  await club.play("gm: /game start rules:pulp", "p1: /character sample Sparks");

  expect(await club.play("p1: /character edit Sparks")).toContain("Driving 2");
  await club.play("p1: {Name: Sparky; Stats: Sidekick, Agility 2}");

  expect(await club.play("p1: /character show")).toMatch(/Sparky.*Sidekick: Agility 2\n/s);
  expect(await club.play("p1: /character edit name:Sparky stats:diving 2")).toContain("Agility 2, diving 2");
});

test("a Pulp team is billed item by item, and told by how much it is over", async () => {
  const club = await openClub();
  await club.play("gm: /game start rules:pulp");

  expect(await club.play("p1: /character create name:Jack stats:agility 3, intuition 4, luck 2")).toMatch(
    /Hero \(30\).*\(11\).*\(16\).*\(6\) = 63 points/,
  );
  expect(await club.play("p1: /character create name:Rex stats:strength 3")).toContain("4 points over budget");
  expect(
    await club.play("gm: /gm award who:Jack points:4", "p1: /character create name:Rex stats:strength 3"),
  ).toContain("104 of 104");
});

test("the GM makes a character for a player, and never for a bot", async () => {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:pulp",
    "gm: /character create name:Rex rank:sidekick player:@p2",
    "gm: {Stats: agility 1}",
  );

  expect(await club.play("p2: /character show")).toMatch(/Sidekick: Agility 1.*played by @p2/s);
  expect(await club.play("gm: /character create name:Tin player:@otherbot")).toContain("A bot can be neither");
  expect(await club.play("p1: /character sample name:Bruno player:@p2")).toContain("Only the GM");
});

test("with two characters one must be named, until a default is chosen", async () => {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:supersystem",
    "p1: /character sample Zoya",
    "p1: /character sample name:Warbot as:Tin Man",
  );

  expect(await club.play("p1: /roll strike")).toContain("Which character: Zoya or Tin Man?");
  expect(await club.play("p1: /character use tin", "p1: /roll strike")).toContain("Strike 6D[1]");
  expect(await club.play("p1: /character remove tin", "p1: /roll strike")).toContain("Strike 5D");
});

test("names, skills, weapons, places and settings autocomplete", async () => {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:pulp",
    "p1: /character sample Vera Storm",
    "p2: /character sample Bruno",
    "gm: /gm spawn name:Thug count:2",
  );

  expect(await club.play("p1: /act doing:fly skill:pil?")).toBe("? Piloting");
  expect(await club.play("p1: /attack target:Thug 1 with:?")).toBe("? Pistol\n? Rifle\n? Fists");
  expect(await club.play("p1: /attack target:th?")).toBe("? Thug 1\n? Thug 2");
  expect(await club.play("gm: /gm save who:Bruno, ve?")).toContain("? Bruno, Vera Storm");
  expect(await club.play("p1: /move to:4 n?")).toContain("? 4 north");
  expect(await club.play("p1: /team show team:cast?")).toBe("? The cast");
  expect(await club.play("gm: /game settings setting:ties value:?")).toBe("? players\n? gm");
});

test("a GM finds a hero by the name of its player", async () => {
  const club = await openClub();
  await club.play("gm: /game start rules:pulp", "p1: /character sample Bruno", "p2: /character sample Sparks");

  expect(await club.play("gm: /gm save who:Player 2?")).toBe("? Sparks");
  expect(await club.play("gm: /gm save who:Bruno, @player 2?")).toBe("? Bruno, Sparks");
});

test("every suggester answers, in a scene and where there is no game", async () => {
  const club = await openClub();
  await club.play("gm: /spar");
  const probes = COMMANDS.flatMap(({ name, actions }) =>
    Object.entries(actions).flatMap(([sub, { options }]) =>
      Object.keys(options).flatMap((option) =>
        options[option]?.suggest ? { command: `${name} ${sub}`.trim(), option } : [],
      ),
    ),
  );
  expect(probes.length).toBeGreaterThan(50);

  for (const visitor of [club.standIn.as("gm"), club.standIn.as("p1"), club.standIn.as("p1", "dm")]) {
    for (const { command, option } of probes) {
      for (const typed of ["", "a, w", "x".repeat(120)]) {
        expect((await visitor.autocomplete(command, { [option]: typed }, option)).kind, `${command} ${option}`).toBe(
          "choices",
        );
      }
    }
  }
});

test("the form adds the powers that are picked, and the sheet and the team are rated against the cap", async () => {
  const club = await openClub();
  await club.play("gm: /game start rules:supersystem", "gm: /game settings setting:cap value:200");
  const [fireball, blink] = ["Fireball 6D (ranged, blast 2, uses 3)", "Blink (teleport 8, uses 2)"];

  await club.play("p1: /character create name:Volt", `p1: {Stats: ${PROFILE}; Add powers: ${fireball} | ${blink}}`);

  const sheet = await club.play("p1: /character show");
  expect(sheet).toContain(`✦ ${fireball}`);
  expect(sheet).toContain(`✦ ${blink}`);
  const [, rating] = /Rating \D*(\d+)/.exec(sheet) ?? [];
  expect(await club.play("p1: /team show")).toContain(`Rating: ${rating}, of a cap of 200`);
  expect(await club.play("p1: /character sample Zoya")).toMatch(/\d+ over the cap/);
});

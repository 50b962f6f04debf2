import { expect, test } from "vitest";
import { openClub } from "./club.ts";

async function pulp() {
  const club = await openClub();
  await club.play("gm: /game start rules:pulp map:none", "p1: /character sample Sparks");
  return club;
}

test("a near miss for a skill is refused rather than rolled untrained, unless it is in quotes", async () => {
  const club = await pulp();
  await club.play("gm: /gm difficulty normal");

  expect(await club.play("p1: /act doing:search skill:intution")).toContain("Did you mean Intuition?");
  expect(await club.play("p1: /act doing:flee skill:drive")).toContain("Did you mean Driving?");
  expect(await club.play("gm: /gm check who:players skill:agilty")).toContain("Did you mean Agility?");
  await club.standIn.as("p1").command("act", { doing: "swim", skill: "“diving”" });
  expect(club.transcript.news()).toContain("diving 0 · untrained");
  expect(await club.play("p1: /act doing:sing skill:opera")).toContain("opera 0 · untrained");
});

test("a suggestion is understood when Discord sends its label in place of its value", async () => {
  const club = await openClub();
  const label = async (line: string) => (await club.play(line)).replace(/^\? |\n.*/gs, "");

  await club.play(`gm: /game start rules:pulp map:"${await label("gm: /game start rules:pulp map:dock?")}"`);
  await club.play("p1: /character sample Indiana Jack", "p2: /character sample Bruno");

  expect(await club.play("gm: /game status")).toContain("Pier Nine");
  expect(
    await club.play(`gm: /game settings setting:"${await label("gm: /game settings setting:remi?")}" value:12`),
  ).toContain("remind is now 12");
  expect(await club.play(`gm: /help topic:"${await label("gm: /help topic:rolls?")}"`)).toContain("What /roll reads");
  expect(await club.play(`gm: /gm damage amount:1 who:${await label("gm: /gm damage who:Bruno, jack?")}`)).toMatch(
    /Bruno loses.*Jack loses/s,
  );
});

test("orders answer the question that is already open", async () => {
  const club = await pulp();
  await club.play("gm: /gm check who:Sparks skill:agility");

  expect(await club.play("p1: /orders luck:always")).toContain("Agility 2 + Luck 1");
  expect(await club.play("p1: /inbox")).toContain("all caught up");
});

test("an action that is dropped unrolled is said to be", async () => {
  const club = await pulp();
  await club.play("p1: /act doing:pick the lock skill:mechanics");

  expect(await club.play("gm: /scene start")).toContain("withdrawn, unrolled: pick the lock");
  expect(await club.play("p1: /act doing:kick it skill:strength", "p1: /done")).toContain(
    "withdrawn, unrolled: kick it",
  );
});

test("with no map, contact is not had for the saying, nor kept with the fallen", async () => {
  const club = await pulp();
  club.dice(6);
  await club.play("gm: /gm spawn name:Thug count:2", "gm: /scene start", "gm: /gm place who:Thug at:30");

  expect(await club.play("p1: /attack target:Thug 1 range:contact")).toContain("has not reached Thug 1");
  expect(await club.play("p1: /move to:5 reach:Thug 1")).toMatch(/only p1.*last said to be 30 cm from Sparks/s);
  expect(await club.play("p1: /move to:5 anyway reach:Thug 1")).toMatch(
    /last said to be 30 cm from Sparks.*in contact/s,
  );
  expect(
    await club.play("gm: /gm damage who:Thug 1 amount:1", "p1: /move 5", "gm: /gm heal who:Thug 1 amount:1"),
  ).not.toContain("in contact");
});

test("one skip ends the turn of all the cast that is up", async () => {
  const club = await pulp();
  club.dice(1);
  await club.play("gm: /gm spawn name:Thug count:3", "gm: /scene start");

  expect(await club.play("gm: /gm skip")).toContain("Thug 1, Thug 2 and Thug 3 are done");
});

test("a direct message cannot be handed to someone who cannot see it", async () => {
  const club = await openClub();
  await club.play("p1 in dm: /spar");

  for (const line of ["/game gm user:@p2", "/team edit owner:@p2"])
    expect(await club.play(`p1 in dm: ${line}`)).toContain("Nobody else can see");
  expect(await club.play("p1 in dm: /game end")).toContain("has ended");
});

test("a stranger's /spar leaves an ended game and its rosters alone, and deleting it brings them back", async () => {
  const club = await pulp();
  await club.play("gm: /game end");

  expect(await club.play("p4: /game start rules:pulp")).toContain("begins");
  await club.play("p4: /game end", "p4: /spar", "p4: /game delete", "p4: [Delete it for good]");

  expect(await club.play("gm: /game status")).toContain("has ended");
  expect(await club.play("gm: /game start rules:pulp", "gm: /team list")).toContain("Sparks");
});

test("/spar keeps out of a game that others play", async () => {
  const club = await openClub();
  await club.play("gm: /game start rules:supersystem", "p1: /character sample Zoya");
  expect(await club.play("gm: /spar")).toContain("Spar in another channel");
});

test("the GM's recap holds a player's secret roll even after the GM has acted", async () => {
  const club = await pulp();
  await club.play("p1: /roll pool:3 label:palm the key secret:true", "gm: /gm spawn Thug");

  expect(await club.play("gm: /game recap")).toContain("palm the key");
});

test("a side thread is pointed back before a form is filled in, and a portrait needs a real host", async () => {
  const club = await pulp();

  expect(await club.play("p1 in #table/chatter: /character create name:Rex")).toContain("make your move there");
  expect(await club.play("p1: /character edit name:Sparks portrait:https://jack")).toContain("A portrait is");
});

test("the next page of a shared roster is of that roster, whoever turns it", async () => {
  const club = await pulp();
  await club.play("gm: /gm spawn name:Thug count:60", "gm: /team show share:true");

  expect(await club.play("p1: [Next]")).toContain("### The cast");
});

test("a thread that the bot has not cached still finds its parent's game", async () => {
  const club = await pulp();
  club.standIn.channels.open("table/old", { unlisted: true });

  expect(await club.play("p1 in #table/old: /character show")).toContain("Sparks");
});

test("a result that is stuck goes out before the next one", async () => {
  const club = await pulp();
  club.standIn.faults.failNext({ status: 500, match: /^POST/, times: 8 });
  // No answer will come, so the test waits for the first failure.
  void club.standIn.as("gm").command("gm damage", { who: "Sparks", amount: 1 });
  await expect.poll(() => club.standIn.requests.some(({ status }) => status === 500), { timeout: 30_000 }).toBe(true);
  await club.service.bot.settled();
  expect(club.transcript.news()).toBe("");

  expect(await club.play("gm: /gm heal who:Sparks amount:1")).toMatch(/Delayed.*loses 1 Vitality.*regains 1 Vitality/s);
});

test("the questions that have just been asked are not crowded out by older ones", async () => {
  const club = await pulp();
  club.dice(6, ...Array(32).fill(1));
  await club.play("gm: /gm spawn name:Thug count:8", "gm: /scene start", "gm: /gm save who:Thug");

  expect(await club.play("gm: /gm situation text:The roof falls")).toMatch(/Sparks\*\* react.*\[Answer…\]/);
  expect(await club.play("p1: [Answer…]")).toMatch(/Sparks\*\* react.*\[Decline\]/s);
});

test("a portrait copied from Discord loses its expiring signature, and any other link is kept whole", async () => {
  const club = await openClub();
  await club.play("gm: /game start rules:supersystem", "p1: /character sample name:Zoya");
  const shown = async (link: string) => {
    await club.play(`p1: /character edit name:Zoya portrait:${link}`, "p1: /say text:Hello");
    return club.message.embeds[0]?.thumbnail?.url;
  };
  const upload = "https://cdn.discordapp.com/attachments/1/2/zoya.png";
  expect(await shown(`${upload}?ex=65d903de&is=65c68ede&hm=2481f30d&`)).toBe(upload);
  expect(await shown("https://example.com/zoya.png?hm=1")).toBe("https://example.com/zoya.png?hm=1");
});

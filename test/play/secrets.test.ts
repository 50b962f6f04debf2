import { expect, test } from "vitest";
import { type Club, openClub } from "./club.ts";

/** Ann is up at E8, and a guard hides at C2 behind a wall that runs from A5 to G5. */
async function tomb() {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:pulp map:10x10",
    "p1: /character create name:Ann stats:agility 3 intuition 2",
    "gm: /gm terrain kind:wall area:A5:G5",
    "gm: /gm place who:players at:E8",
    "gm: /gm spawn name:Guard at:C2 hidden:True",
    "gm: /scene start",
    "gm: /gm set who:Ann points:9",
  );
  return club;
}

const heard = (club: Club, seat: string) =>
  JSON.stringify(
    club.standIn
      .as(seat)
      .messages()
      .map(({ content, embeds, components, cause }) => [content, embeds, components, cause]),
  );
const saved = (club: Club) => Buffer.from(club.message.attachments[0]?.bytes ?? []).toString();
const rolls = (club: Club) => club.query("select rolls from games")[0]?.rolls;

test("the GM is shown a hidden model in private, and can change it there, until they reveal it", async () => {
  const club = await tomb();
  expect(await club.play("gm: /gm place who:Guard at:D2")).toMatch(/^\(only gm sees this\).*Guard at D2/s);
  for (const line of ["/map", "/game status"])
    expect(await club.play(`gm: ${line}`)).toMatch(/^\(only gm sees this\).*Hidden: Guard at D2/s);
  expect(await club.play("gm: /character show name:Guard")).toContain("hidden");
  expect(await club.play("gm: /gm reveal who:?")).toContain("? Guard");
  expect(await club.play("gm: /gm reveal who:Ann")).toContain("Choose from Guard");
  expect(await club.play("p1: /gm reveal who:all")).toContain("Only the GM");
  expect(heard(club, "p1")).not.toContain("Guard");
  expect(await club.play("gm: /gm reveal who:guard")).toContain("Out of hiding: Guard at D2");
  expect(await club.play("gm: /gm reveal who:all")).toContain("Nothing is hidden");
});

test("coming into sight is one secret roll, which moves no counter and reaches only the GM", async () => {
  const club = await tomb();
  await club.play("gm: /gm place who:Ann at:I6");
  const before = rolls(club);
  club.dice(1, 1, 1);
  await club.play("p1: /move to:I4", "p1: /move to:I3", "p1: /game recap", "p1: /privacy");
  expect(rolls(club)).toBe(before);
  expect(heard(club, "p1")).not.toMatch(/Guard|sight|secret roll\b/);
  expect((await club.play("gm: /game recap")).match(/Ann comes into sight of Guard/g)).toHaveLength(1);
});

test("a good roll finds models and things alike", async () => {
  const club = await tomb();
  await club.play("gm: /gm object name:Gem kind:prize at:J1 hidden:True", "gm: /gm place who:Ann at:I6");
  await club.play("gm: /gm goal win:carry Gem to the south edge");
  expect(heard(club, "p1")).not.toContain("Gem");
  club.dice(6);
  expect(await club.play("p1: /move to:I4")).toMatch(/Gem comes to light at J1.*Guard at C2.*carry Gem/s);
});

test("walking onto a hidden model is not refused: it is found, and gives way", async () => {
  const club = await tomb();
  await club.play("gm: /gm place who:Guard at:E6");
  expect(await club.play("p1: /move to:E6")).toMatch(/moves to E6.*Out of hiding: Guard at (?!E6)/s);
});

test.each(["pulp", "supersystem"])(
  "in %s a hidden model that acts takes the turn, and a refused act gives nothing away",
  async (rules) => {
    const club = await openClub();
    await club.play(
      `gm: /game start rules:${rules} map:10x10`,
      `p1: /character sample ${rules === "pulp" ? "Duke Malone" : "Wildman"}`,
      `gm: /gm spawn name:${rules === "pulp" ? "Lurker" : "Lurker stats:Warbot"} at:E5 hidden:True`,
      "gm: /scene start",
      "gm: /move character:Lurker to:Z99",
    );
    expect(heard(club, "p1")).not.toContain("Lurker");
    expect(await club.play("gm: /move character:Lurker to:E4")).toMatch(/Out of hiding: Lurker at E5.*moves to E4/s);
  },
);

test("a player may take a hidden model's name", async () => {
  const club = await tomb();
  expect(await club.play("p2: /character create name:Guard stats:agility 1")).toContain("joins");
  expect(await club.play("gm: /gm reveal who:all")).toContain("Out of hiding: Guard 2 at C2");
});

test("a player's undo passes over the GM's secrets and keeps them, and the GM's takes one back unheard", async () => {
  const club = await tomb();
  await club.play("p1: /move to:E7", "gm: /gm spawn name:Sentry at:A1 hidden:True");
  expect(await club.play("p1: /game undo")).toContain("undoes **Ann**'s move");
  await club.play("gm: /gm object name:Gem kind:prize at:J1 hidden:True");
  const before = heard(club, "p1");
  expect(await club.play("gm: /game undo")).toContain("This secret change is undone");
  expect(heard(club, "p1")).toBe(before);
  expect(await club.play("gm: /game status")).toContain("Hidden: Guard at C2 and Sentry at A1.");
});

test("the GM's export moves the game whole, and a player's is a game without its secrets", async () => {
  const club = await tomb();
  await club.play(
    "gm: /game settings setting:cast-sheets value:private",
    "gm: /gm spawn name:Boss stats:occult 4",
    "gm: /gm object name:Gem kind:prize at:J1 hidden:True reveals:It is paste.",
    "gm: /gm goal win:fell Guard",
  );
  expect(await club.play("p1: /game export full:True")).toContain("Only the GM");
  await club.play("p1: /game export");
  expect(saved(club)).not.toMatch(/Guard|Gem|paste|occult/i);
  club.file("open.json", saved(club));
  expect(await club.play("p1 in #copy: /game import file:open.json")).toContain("arrives from a file");

  expect(await club.play("gm: /game export")).toContain("It holds your secrets");
  const whole = saved(club);
  await club.play(
    `gm in #moved: /game import file:${club.file("whole.json", whole)}`,
    "gm in #moved: /game export full:True",
  );
  expect(JSON.parse(saved(club)).game).toEqual(JSON.parse(whole).game);
  expect(await club.play("gm in #moved: /gm reveal who:Guard")).toContain("fell Guard");
});

test("a private sheet is read by the GM alone", async () => {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:pulp",
    "p1: /character create name:Ann stats:agility 3",
    "gm: /game settings setting:cast-sheets value:private",
    "gm: /gm spawn name:Traitor stats:poison 4",
  );
  for (const line of [
    "/character show name:Traitor",
    "/team export team:The cast",
    "/character edit name:Traitor",
    "/roll pool:agility character:Traitor",
    "/odds attack attacker:Ann target:Traitor range:10",
  ])
    expect(await club.play(`p1: ${line}`), line).toMatch(/The GM keeps .* private/);
  expect(heard(club, "p1")).not.toMatch(/poison/i);
  expect(await club.play("gm: /character show name:Traitor")).toMatch(/poison 4/i);
});

test("a whisper is a button to the channel, stays in its hearer's recap and log, and is erased with its speaker", async () => {
  const club = await tomb();
  const told = await club.play("gm: /say text:The butler did it. to:p1");
  expect(told).toContain("[Read the whisper]");
  expect(await club.play("p2: [Read the whisper]")).toContain("for somebody else");
  expect(await club.play("p1: [Read the whisper]")).toMatch(/^\(only p1 sees this\).*butler/s);
  expect(await club.play("p1: /move to:E7", "p1: /game recap")).toContain("butler");
  await club.play("p1: /game log");
  expect(saved(club)).toContain("butler");
  for (const line of ["p2: /game log", "gm: /game export"]) {
    await club.play(line);
    expect(saved(club)).not.toContain("butler");
  }
  await club.play("p2: /game recap");
  expect(heard(club, "p2")).not.toContain("butler");
  expect(await club.play("p1: /say text:Psst to:p1")).toContain("to yourself");

  await club.play("gm: /privacy", "gm: [Erase me…]", "gm: [Erase me for good]");
  expect(await club.play("p1: [Read the whisper]")).toContain("erased");
  expect(JSON.stringify(club.query("select events from journal"))).not.toContain("butler");
});

import { describe, expect, test } from "vitest";
import { type Club, DAY, openClub } from "./club.ts";

const stateOf = (club: Club) => JSON.parse(club.query("select state from games").at(-1).state);

const LIKED = [/ first$/, /^(Take|Unlock|Open) /, /^Head for /, /^Attack .*& end/, /^Advance/, /^End turn/];

/** Presses whichever button does most for the goal, until the scene is over, and gives back all that was said. */
async function tapThrough(club: Club, opening: string, exit: string) {
  const said = [await club.play(opening)];
  for (let taps = 0; taps < 100 && stateOf(club).scene; taps++) {
    const labels = [...(said.at(-1) ?? "").matchAll(/\[([A-Z][^\]]*)\]/g)].map(([, label = ""]) => label);
    const [label] = LIKED.flatMap((words) => labels.filter((each) => words.test(each)));
    // In a fight, the way out is behind More….
    const flees = exit && label?.startsWith("Attack") && said.at(-1)?.includes("(Wildman has it)");
    said.push(await club.play(...(flees ? ["p1: [More…]", `p1: [Move… > Head for ${exit}]`] : [`p1: [${label}]`])));
  }

  return said.join("\n");
}

test.each([
  ["heist", "Zoya", "Laundry van", /unlocks and opens West door.*picks up Ruby Egg.*Goal met by Challengers: carry/s],
  ["hold", "Zoya, Warbot", "", /A point for holding Transmitter/],
  ["rescue", "Zoya", "Tugboat", /unlocks and opens North shed.*picks up Dr Adeyemi.*Goal met by Challengers: carry/s],
  ["showdown", "Warbot", "", /Goal met by .*: fell/],
])("%s is played to its end by buttons alone, and a rematch sets it out afresh", async (id, against, exit, story) => {
  const club = await openClub();
  const said = await tapThrough(club, `p1: /spar scenario:${id} against:${against}`, exit);
  expect(said).toMatch(story);
  expect(said).not.toContain("only p1 sees this");

  expect(await club.play("p1: [Rematch]")).toMatch(/Round 1 of 8.*🎯/s);
  expect(stateOf(club).scene.scenario.id).toBe(id);
});

test("/spar keeps the last scenario until it is given other sides, or none", async () => {
  const club = await openClub();
  await club.play("p1: /spar scenario:hold as:Zoya", "p1: /scene concede");
  expect(await club.play("p1: /spar")).toContain("hold Transmitter");
  expect(await club.play("p1: /scene concede", "p1: /spar scenario:Last Train")).toContain(
    "Sparring partners must fell Zoya",
  );
  expect(await club.play("p1: /scene concede", "p1: /spar scenario:none")).not.toMatch(/🎯|of 8/);
  expect(stateOf(club)).toMatchObject({ field: { theme: "arena" }, settings: { rounds: "off" } });
});

describe("/scene start", () => {
  async function table(rules = "supersystem") {
    const club = await openClub();
    await club.play(`gm: /game start rules:${rules}`);
    if (rules === "supersystem")
      await club.play("p1: /character sample name:Wildman", "p2: /character sample name:Warbot");
    return club;
  }

  test("lets any player begin one, with the named leader as the mark", async () => {
    const club = await table();
    await club.play("p2: /character sample name:Zoya", "p2: /team edit leader:Zoya");
    expect(await club.play("p1: /scene start scenario:showdown")).toMatch(
      /Team Wildman must fell Zoya.* must fell Wildman/,
    );
  });

  test("ends after the eighth round, if nobody has met a goal", async () => {
    const club = await table();
    await club.play("p1: /orders initiative:first", "p2: /orders initiative:first", "p1: /scene start scenario:heist");
    for (let turn = 0; turn < 15; turn++) await club.play("gm: /done");
    expect(await club.play("gm: /done")).toContain("That was the last round");
  });

  test("refuses what cannot be played, and changes nothing", async () => {
    const club = await table();
    await club.play("p3: /character sample name:Zoya");
    const before = stateOf(club);
    expect(await club.play("p1: /scene start scenario:picnic")).toContain("Choose heist, hold, rescue or showdown");
    expect(await club.play("p1: /scene start scenario:hold")).toContain("is for two sides, and there are 3");
    expect(stateOf(club)).toEqual(before);

    const start = "/scene start scenario:hold teams:Team Wildman, Team Zoya";
    expect(await club.play("gm: /gm terrain kind:wall area:C3", `p1: ${start}`)).toContain("the GM's own");
    expect(await club.play(`gm: ${start}`)).toContain("hold Transmitter");
  });

  test("is not for Pulp Action", async () => {
    const club = await table("pulp");
    expect(await club.play("gm: /scene start scenario:hold")).toContain("is for SuperSystem");
  });
});

test("a challenge names its scenario, and keeps it over a restart and for the rematch", async () => {
  const club = await openClub();
  const thread = "in #table/Team Wildman vs Team Warbot";
  await club.play("p1: /character sample name:Wildman", "p2: /character sample name:Warbot");
  expect(await club.play("p1: /team challenge user:@p2 scenario:rescue map:docks")).toContain("a map of its own");
  expect(await club.play("p1: /team challenge user:@p2 scenario:rescue")).toContain("The Exchange");
  await club.restart(DAY);
  const accepted = await club.play("p2: [Pick a team…]", "p2: [Accept]");
  expect(await club.play("p1: [Fight]")).toContain("Team Warbot must carry Sgt Lind to Motor launch");
  expect(accepted).toContain("simulated battles");

  expect(await club.play(`p1 ${thread}: /scene concede`, `p1 ${thread}: [Rematch]`)).toContain("The Exchange");
  expect(await club.play(`p2 ${thread}: [Pick a team…]`, `p2 ${thread}: [Accept]`)).toContain(
    "carry Dr Adeyemi to Tugboat",
  );
});

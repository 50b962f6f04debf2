import { describe, expect, test } from "vitest";
import { controlsOf } from "../../src/practice/discord/controls.ts";
import { openClub } from "./club.ts";

const STATS = "Stk 5 Str 4 Dge 4 Tou 4 Mnd 2 Res 3 Sen 2 AP 8 Vitality 6";

async function superSystem(...samples: string[]) {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:supersystem",
    ...samples.map((name, index) => `p${index + 1}: /character sample ${name}`),
  );
  return club;
}

describe("/roll", () => {
  test("reads every form, and repeats how it was read", async () => {
    const club = await superSystem("Doc Shock");
    const forms = [
      ...["5D[2]", "5d [2]", "5[2]", "5d6[2]", "5d[2]", "5D [2]"].map((typed) => [typed, "🎲 5D[2]: "]),
      ...["5D", "5", "5D[0]"].map((typed) => [typed, "🎲 5D: "]),
      ["5d6", "The faces add up to"],
      ...["6D[1]+2D", "6D[1]+2"].map((typed) => [typed, "8D[1] (6D[1] +2D)"]),
      ...["6D[2]-1D", "6D[2]–1D", "6D[2]−1D"].map((typed) => [typed, "5D[2] (6D[2] −1D)"]),
      ["2D-5D", "1D (2D −5D; a pool never falls below one die)"],
      ...["5D TN=3", "5d tn 3"].map((typed) => [typed, "against TN 3"]),
      ["6D[1] vs 5D[2]", "vs 5D[2]: "],
      ["strike", "Strike 8D[1]: "],
      ["dge+2", "Dodge 6D (4D +2D)"],
      ["dmg+2D label:overload", "Damage 8D[1] (6D[1] +2D)"],
      ["5D[2] # leap the gap", "🎲 leap the gap"],
      ["4 rank:sidekick difficulty:difficult", "2 dice, needing a 6"],
      ["d20", "1d20: "],
      ["2d10+3", "2d10 + 3: "],
      ["2d6+1", "2d6 + 1: "],
      ["d6", "1d6: "],
    ];
    for (const [typed, read] of forms) expect(await club.play(`p1: /roll pool:${typed}`), typed).toContain(read);
  });

  test("in a Pulp channel, a number is a level and a name is a skill", async () => {
    const club = await openClub();
    await club.play("gm: /game start rules:pulp", "p1: /character sample Indiana Jack");
    for (const typed of ["4", "4D", "4d6", "intuition"])
      expect(await club.play(`p1: /roll ${typed}`)).toContain("4 dice, needing 5 or 6");

    club.dice(1, 1, 1, 1, 1);
    expect(await club.play("p1: /roll agility+luck")).toContain("**Failure**");
    expect(club.query("select luck from characters")).toEqual([{ luck: 2 }]);
  });

  test("shows each die and each re-roll, and works in a DM", async () => {
    const club = await openClub();
    club.dice(2, 2, 3, 4, 4, 6, 5);
    expect(await club.play("p1 in dm: /roll 6D[1]")).toBe(
      "| 🎲 6D[1]: 2→**5** 2 3 **4** **4** **6** = **5**\n| **5 goals**.",
    );
  });

  test("a label is only ever text", async () => {
    const club = await openClub();
    club.dice(4, 4, 4, 4, 4);
    expect(await club.play("p1: /roll pool:5D[2] label:TN=3 guard, 2D cover [1]")).toBe(
      "| 🎲 TN=3 guard, 2D cover [1]\n| 5D[2]: **4** **4** **4** **4** **4** = **5**\n| **5 goals**.",
    );
  });

  test("what cannot be read whole is refused, privately, with the way out", async () => {
    const club = await openClub();
    const refusals = {
      "4D4D": "Try 5D[2]",
      "5D[2]3": "Try 5D[2]",
      "0D": "at least one die",
      "-3D": "Try 5D[2]",
      "9999999D": "at most 100 dice",
    };
    for (const [typed, why] of Object.entries(refusals)) {
      expect(await club.play(`p1: /roll pool:${typed}`)).toContain(why);
      expect(club.message.onlyFor).toBe("p1");
    }
    expect(await club.play("p1: /odds roll 9999999D")).toContain("at most 100 dice");
  });
});

describe("users' text", () => {
  test("pings nobody but the player whose turn it is", async () => {
    const club = await superSystem();
    const mention = `<@${club.standIn.people.p3.id}>`;
    await club.play("p1: /roll pool:5D label:@everyone");
    expect(club.message.pings).toEqual([]);

    await club.play(
      `p1: /character create name:${mention} stats:${STATS}`,
      `p2: /character create name:<@&123456789012345678> stats:${STATS}`,
    );
    club.dice(6, 6, 1, 1);
    expect(await club.play("gm: /scene start")).toContain(`for ${mention}`);
    expect(club.message.pings).toEqual(["p1"]);
  });

  test.each([
    "leap\\",
    "**Zoya",
    "||Warbot",
    "# big",
    "-# small",
    "> said",
    "1. one",
    "a_b_c",
    "`code",
    "<t:1:R>",
    ":smile:",
    "[a](https://a.example/x_y)",
  ])("%s is shown as typed, and restyles nothing", async (text) => {
    const club = await superSystem();
    await club.standIn.as("p1").command("character create", { name: text, stats: STATS });
    await club.standIn.as("p1").command("roll", { pool: "strike", label: text });
    await club.service.bot.settled();

    expect(club.transcript.news()).toContain(`🎲 **${text}**: ${text}\n`);
    const unescaped = club.transcript.latest.at(-1)?.embeds[0]?.description?.split("\n")[0]?.replace(/\\./g, "");
    expect(unescaped).toMatch(/^🎲 \*\*[^*_|`<\\]*\*\*: [^*_|`<\\]*$/);
  });
});

describe("names", () => {
  test("O'Hara is o’hara, and cannot be made twice", async () => {
    const club = await superSystem();
    await club.play(`p1: /character create name:O'Hara stats:${STATS}`);

    expect(await club.play("gm: /gm damage who:o’hara amount:1")).toContain("O'Hara loses 1");
    expect(await club.play(`p2: /character create name:O’Hara stats:${STATS}`)).toContain(
      "already a character called O'Hara",
    );
  });

  test("doc is Doc beside Doc Shock, and Do is both", async () => {
    const club = await superSystem("Doc Shock", "Zoya");
    await club.play(`p1: /character create name:Doc stats:${STATS}`);

    expect(await club.play("gm: /attack target:Do character:Zoya")).toContain("could be Doc Shock or Doc");
    expect(club.query("select rolls from games")).toEqual([{ rolls: 0 }]);
    expect(await club.play("gm: /attack target:doc character:Zoya")).toContain("**Zoya** attacks **Doc**\n");
  });

  test("two models from one sample are hurt separately", async () => {
    const club = await superSystem("Zoya", "Zoya");
    await club.play("gm: /gm damage who:Zoya amount:5");
    expect(club.query("select name, vitality from characters")).toEqual([
      { name: "Zoya", vitality: 7 },
      { name: "Zoya 2", vitality: 12 },
    ]);
  });
});

describe("the largest that is legal", () => {
  const long = (mark: string) => mark.padEnd(40, "*");

  test.each([[], ["EmbedLinks"], ["EmbedLinks", "AttachFiles"]] as const)(
    "an attack keeps its totals, lacking %s %s",
    async (...denied) => {
      const club = await superSystem();
      const stats = "Stk 100[100] Str 100[100] Dge 1 Tou 100[100] Mnd 1 Res 1 Sen 1 AP 100 Vitality 999";
      await club.play(
        `p1: /character create name:${long("A")} stats:${stats}`,
        `p2: /character create name:${long("B")} stats:${stats}`,
      );
      for (const permission of denied) club.standIn.channels.deny("table", permission);

      const answer = await club.play(`gm: /attack target:${long("B")} character:${long("A")}`);

      expect(answer.match(/ = \*\*\d+\*\*/g)).toHaveLength(4);
      expect(answer).toMatch(/loses \d+ Vitality/);
      expect(await club.play(`p1: /roll pool:100D[100] vs:100D[100] label:${"*".repeat(200)}`)).toMatch(
        /The (attacker|defender) wins/,
      );
    },
  );

  test("every one of 200 models is reached by pages, by autocomplete, and in a call on them all", async () => {
    const club = await openClub();
    const name = "_".repeat(36);
    await club.play("gm: /game start rules:pulp map:60x60", `gm: /gm spawn name:${name} count:200`);
    expect(await club.play("gm: /gm spawn name:Another")).toContain("at most 200 models");

    for (const command of ["/team show", "/game status", "/team list"]) {
      let pages = await club.play(`gm: ${command}`);
      while (controlsOf(club.message).some((control) => "label" in control && control.label === "Next"))
        pages += await club.play("gm: [Next]");
      expect(new Set(pages.match(/_ \d+/g)).size, command).toBe(200);
    }
    expect(await club.play("gm: /gm damage who:200?")).toBe(`? ${name} 200`);

    await club.play("gm: /gm save who:all damage:0");
    expect(club.message.attachments[0]?.bytes.toString().match(/saving throw/g)).toHaveLength(200);
    await club.play("gm: /scene start", "gm: /gm save who:all ask:true", "gm: [Answer…]");
    expect(await club.play("gm: [Last]")).toContain(`${name} 200`);
  });
});

test("Roll with Luck pressed twice at once is one roll, and Luck falls by exactly 1", async () => {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:pulp",
    "p1: /character sample Indiana Jack",
    "gm: /gm check who:Jack skill:agility difficulty:difficult",
  );
  club.dice(...Array(10).fill(1));

  club.standIn.faults.doubleNextPress();
  const answer = await club.play("p1: [Roll with Luck]");

  expect(answer.match(/\*\*Failure\*\*/g)).toHaveLength(1);
  expect(club.query("select luck, rolls from characters, games")).toEqual([{ luck: 1, rolls: 1 }]);
});

test("an action with Luck that is ruled on twice at once costs one point", async () => {
  const club = await openClub();
  await club.play("gm: /game start rules:pulp", "p1: /character sample Indiana Jack");
  club.dice(5, ...Array(10).fill(1));
  await club.play("gm: /scene start", "p1: /act doing:leap skill:agility luck:true");

  club.standIn.faults.doubleNextPress();
  await club.play("gm: [Difficult]");

  expect(club.query("select luck, points from characters")).toEqual([{ luck: 1, points: 4 }]);
});

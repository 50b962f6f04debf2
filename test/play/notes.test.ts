import { describe, expect, test } from "vitest";
import { NOTE_LIMITS } from "../../src/rules/text/notes.ts";
import { type Club, DAY, openClub } from "./club.ts";

const HEROES = { pulp: ["Indiana Jack", "Bruno"], supersystem: ["Wildman", "Zoya"] };

async function party(rules: keyof typeof HEROES = "pulp") {
  const club = await openClub();
  await club.play(
    `gm: /game start rules:${rules} name:Manor map:8x8`,
    ...HEROES[rules].map((name, at) => `p${at + 1}: /character sample name:${name}`),
  );
  return club;
}

/** Who of these finds a note by that title in their list. */
async function readers(club: Club, title: string, where = "") {
  const found = [];
  for (const who of ["gm", "p1", "p2", "p3"])
    if ((await club.play(`${who}${where}: /notes show`)).includes(`**${title}** · `)) found.push(who);
  return found.join(" ");
}

const isPublic = (club: Club) => club.transcript.latest.some(({ onlyFor }) => !onlyFor);

describe("a written note", () => {
  test.each([
    ["gm", "", "gm p1 p2 p3"],
    ["p1", "", "gm p1 p2 p3"],
    ["gm", "to:@gm", "gm"],
    ["gm", "to:@p1", "gm p1"],
    ["p1", "to:@p1", "p1"],
    ["p1", "to:@gm", "gm p1"],
    ["p1", "to:@p2", "p1 p2"],
  ])("by %s %s is read by %s, and is answered in public only if that is everyone", async (writer, to, who) => {
    const club = await party();

    expect(await club.play(`${writer}: /notes add title:The butler text:He limps. ${to}`)).toContain("He limps.");

    expect(isPublic(club)).toBe(to === "");
    await club.restart();
    expect(await readers(club, "The butler")).toBe(who);
  });

  test("is betrayed to an outsider by nothing", async () => {
    const club = await party();
    const looks = ["/notes show", "/notes show title:?", "/notes show title:butler", "/game recap", "/game log"];
    const look = async () => {
      const answers = [];
      for (const line of looks) answers.push(await club.play(`p2: ${line}`));
      return answers;
    };
    const before = await look();

    await club.play("gm: /notes add title:The butler text:He did it. to:@p1", "p1: /notes add title:Butler to:@gm");

    expect(await look()).toEqual(before);
    expect(await club.play("p2: /notes add title:The butler text:Seems nice.")).toContain("Seems nice.");
    expect(await club.play("p1: /notes show title:the butler")).toMatch(/for everyone, by @p2.*from the GM to @p1/s);
  });

  test("is found by a suggestion, a part of its title or a word in it, and its title is not used twice", async () => {
    const club = await party();
    await club.play("p1: /notes add title:Lady Ashworth, a widow text:Keeps *orchids*.", "p1: /notes add title:Cellar");

    expect(await club.play("p2: /notes show title:ash?")).toBe("? Lady Ashworth, a widow");
    expect(await club.play("p2: /notes show title:ashw")).toContain("orchids");
    expect(await club.play("p2: /notes show title:ORCHID")).toContain("Keeps");
    expect(await club.play("p2: /notes show", "p2: [Read a note… > Cellar]")).toContain("For everyone, by @p1");
    expect(await club.play("p2: /notes add title:cellar text:Damp.")).toContain("already");
  });

  test("is edited in a form by its writer alone, and a refused form loses nothing", async () => {
    const club = await party();
    await club.play("p1: /notes add title:Attic", "p1: /notes add title:Cellar text:Damp.");
    const posted = club.message;

    expect(await club.press("gm: [Edit…]", posted)).toContain("Only its writer can edit");
    expect(await club.press("p1: [Edit…]", posted)).toContain("Damp.");
    expect(await club.play("p1: {Title: Attic; Text: Dry now.}")).toContain("already");
    await club.play("p1: [Try again]", "p1: {Title: Wine cellar}");

    expect(await club.play("p2: /notes show title:wine")).toMatch(/Wine cellar.*Dry now\./s);
  });

  test("is written in a form from the list, and may be kept to oneself", async () => {
    const club = await party();

    await club.play(
      "gm: /notes show",
      "gm: [Write a note…]",
      "gm: {Title: Twist; Text: Twins; Keep it to myself: yes}",
    );

    expect(isPublic(club)).toBe(false);
    expect(await readers(club, "Twist")).toBe("gm");
  });

  test("is shared with one more, and then with everyone; but not by someone whom a player confided in", async () => {
    const club = await party();
    await club.play("gm: /notes add title:Will text:Forged. to:@gm", "gm: [Share…]", "gm: [One person… > Player 1]");
    expect(isPublic(club)).toBe(false);
    expect(await readers(club, "Will")).toBe("gm p1");

    const ping = await club.play("gm: /notes show title:Will", "gm: [Ping its readers]");
    expect(ping).toMatch(/^@p1 📝 .* has a note for you/);
    expect(ping).not.toContain("Will");

    expect(await club.play("p1: /notes show title:Will", "p1: [Share…]", "p1: [Everyone]")).toContain("Forged.");
    expect(isPublic(club)).toBe(true);
    expect(await readers(club, "Will")).toBe("gm p1 p2 p3");
    expect(await club.play("p1: /notes add title:Plot to:@p2", "p2: /notes show title:Plot")).not.toContain("[Share…]");
  });

  test("is removed only after a second press, by its writer or the GM, and an old button then says so", async () => {
    const club = await party();
    await club.play("p1: /notes add title:Cellar text:Damp.");
    const posted = club.message;

    expect(await club.press("p2: [Remove…]", posted)).toContain("Only its writer or the GM");
    await club.press("gm: [Remove…]", posted);
    expect(await club.play("gm: [Keep it]")).toContain("Damp.");
    await club.play("gm: [Remove…]", "gm: [Remove it for good]");

    expect(await readers(club, "Cellar")).toBe("");
    expect(await club.press("p1: [Edit…]", posted)).toContain("has been removed");
  });

  test("from the GM cannot be removed by its reader, though one from a player can", async () => {
    const club = await party();
    await club.play("gm: /notes add title:Dream to:@p1", "p2: /notes add title:Taunt to:@p1");

    expect(await club.play("p1: /notes show title:Dream")).not.toContain("[Remove…]");
    await club.play("p1: /notes show title:Taunt", "p1: [Remove…]", "p1: [Remove it for good]");

    expect(await readers(club, "Taunt")).toBe("");
  });

  test("has limits, of which a player's are their own", async () => {
    const club = await party();
    expect(await club.play(`p1: /notes add title:${"x".repeat(81)}`)).toContain("at most 80 characters");
    for (let n = 1; n <= NOTE_LIMITS.player; n++)
      await club.play(`p1: /notes add title:${"long ".repeat(15)}${n} to:@p1`);

    expect(await club.play("p1: /notes add title:More")).toContain("You keep 50 notes");
    expect(await club.play("p2: /notes add title:More")).toContain("For everyone");
    expect(await club.play("p1: /notes show", "p1: [Last]")).toContain("long 1** · ");
  });

  test("is in the recap of its readers until they act, and a private one for a week", async () => {
    const club = await party();
    await club.play("gm: /notes add title:Dream to:@p1", "p2: /notes add title:Cellar text:Damp.");

    expect(await club.play("p1: /game recap")).toContain("New in /notes show: **Cellar** and 🔒 **Dream**.");
    expect(await club.play("p1: [Read a note… > Cellar]")).toContain("Damp.");
    expect(await club.play("p2: /game recap")).not.toContain("New in");
    await club.play("gm: /gm difficulty level:normal", "p1: /act doing:listen skill:intuition");
    expect(await club.play("p1: /game recap")).toContain("New in /notes show: 🔒 **Dream**.");
    await club.wait(8 * DAY);
    expect(await club.play("p1: /game recap")).not.toContain("New in");
  });
});

describe("when people come and go", () => {
  test("the GM's notes go with the chair, and a player's stay theirs", async () => {
    const club = await party();
    await club.play(
      "gm: /notes add title:Twist to:@gm",
      "p2: /notes add title:Plea to:@gm",
      "p2: /notes add title:Own to:@p2",
    );

    await club.play("gm: /game gm user:@p1");

    expect([await readers(club, "Twist"), await readers(club, "Plea"), await readers(club, "Own")]).toEqual([
      "p1",
      "p1 p2",
      "p2",
    ]);
  });

  test("whoever claims a team reads what the GM told it, until that is undone, and none of its player's own", async () => {
    const club = await party();
    await club.play("gm: /notes add title:Dream to:@p1", "p1: /notes add title:Diary to:@p1", "p1: /game leave");

    await club.play("p3: /game claim team:Indiana");
    expect([await readers(club, "Dream"), await readers(club, "Diary")]).toEqual(["gm p1 p3", "p1"]);

    await club.play("p3: /game undo");
    expect(await readers(club, "Dream")).toBe("gm p1");
  });

  test("in a challenge, which has no GM, only the two players write, and neither removes the other's", async () => {
    const club = await openClub();
    await club.play("p1 in dm: /character sample name:Wildman", "p2 in dm: /character sample name:Zoya");
    await club.play("p1: /team challenge user:@p2", "p2: [Pick a team…]", "p2: [Accept]", "p1: [Fight]");
    const thread = ` in #${club.transcript.latest.find(({ channel }) => channel.path !== "table")?.channel.path}`;

    expect(await club.play(`p3${thread}: /notes add title:Boo`)).toContain("Only those who are playing");
    await club.play(`p1${thread}: /notes add title:Terms text:No flying.`);

    expect(await club.play(`p2${thread}: [Remove…]`)).toContain("Only its writer can remove");
  });
});

describe.each(["pulp", "supersystem"] as const)("in %s, what a ruling reveals", (rules) => {
  async function searched() {
    const club = await party(rules);
    await club.play(
      "gm: /gm object name:Desk kind:prop at:B2 reveals:A torn letter.",
      "gm: /gm place who:players at:A1:B1",
      "gm: /scene start turns:False",
      "gm: /notes add title:Desk text:Has a false bottom. to:@gm",
    );
    expect(await club.play("p1: /use thing:Desk")).toMatch(/A torn letter\.\n.*Kept in \/notes show/);
    return club;
  }

  test("becomes a note for all who were shown it, which its undo takes back, and no written one", async () => {
    const club = await searched();
    expect(await club.play("p3: /notes show title:desk")).toMatch(/📝 Desk\n.*A torn letter/s);
    expect(await club.play("p2: /game recap")).toContain("New in /notes show: **Desk**.");
    await club.play("p1: /notes add title:Theory text:Blackmail.", "gm: /game undo");

    expect([await readers(club, "Desk"), await readers(club, "Theory")]).toEqual(["gm", "gm p1 p2 p3"]);
    await club.play("p2: /use thing:Desk");
    expect(await readers(club, "Desk")).toBe("gm p1 p2 p3");
  });

  test("is numbered if another thing of that name told something else", async () => {
    const club = await searched();

    await club.play("gm: /gm object name:Desk remove:True", "gm: /gm object name:Desk kind:prop at:B2 reveals:A key.");

    expect(await club.play("p2: /use thing:Desk", "p1: /notes show title:Desk 2")).toContain("A key.");
  });

  test("is left to the GM by an undo, if they have rewritten it", async () => {
    const club = await searched();
    await club.play(
      "gm: /notes show title:torn",
      "gm: [Edit…]",
      "gm: {Title: Letter; Text: A torn letter, from Paris.}",
    );

    await club.play("gm: /game undo");

    expect(await readers(club, "Letter")).toBe("gm");
  });
});

describe("an adventure's notes and handouts", () => {
  const MYSTERY = {
    name: "Mystery",
    rules: "pulp",
    scenes: [
      {
        name: "The hall",
        notes: "The **maid** lies.",
        handouts: [
          { title: "Telegram", text: "COME AT ONCE" },
          { title: "Invitation", text: "Dinner at eight." },
        ],
      },
      { name: "The crypt", notes: "It is empty." },
    ],
  };

  async function opened() {
    const club = await party();
    await club.play(`gm: /gm adventure file:${club.file("m.json", JSON.stringify(MYSTERY))}`);
    return club;
  }

  test("are among the GM's notes, and nobody else's", async () => {
    const club = await opened();

    expect([await readers(club, "The crypt"), await readers(club, "Telegram")]).toEqual(["gm", "gm"]);
    expect(await club.play("gm: /notes show title:hall")).toMatch(/maid\*\* lies.*\[Give out: Telegram\]/s);
    expect(await club.play("p1: /notes show title:?")).toBe("(no suggestions)");
  });

  test("are given out with a tap as the scene opens, once, and undo takes one back", async () => {
    const club = await opened();

    const given = await club.play("gm: [Give out: Telegram]");

    expect(given).toMatch(/A handout: \*\*Telegram\*\*\n.*> COME AT ONCE/);
    expect(given).toContain("[Give out: Invitation]");
    expect(given).not.toContain("[Give out: Telegram]");
    expect((await club.play("gm: /notes show")).match(/Telegram\*\* · /g)).toHaveLength(1);
    expect(await readers(club, "Telegram")).toBe("gm p1 p2 p3");
    expect(await club.play("gm: /game undo")).toContain("undoes “Telegram”");
    expect(await readers(club, "Telegram")).toBe("gm");
  });

  test("are given to one player unheard, and no undo but the GM's takes that back", async () => {
    const club = await opened();
    await club.play(
      "p2: /team edit name:Boxers",
      "gm: /notes show title:Telegram",
      "gm: [Share…]",
      "gm: [One person… > Player 1]",
    );
    expect(isPublic(club)).toBe(false);

    await club.play("p2: /game undo");
    expect(await readers(club, "Telegram")).toBe("gm p1");

    await club.play(
      "gm: /notes show title:Invitation",
      "gm: [Share…]",
      "gm: [One person… > Player 2]",
      "gm: /game undo",
    );
    expect(isPublic(club)).toBe(false);
    expect(await readers(club, "Invitation")).toBe("gm");
  });

  test("are edited, removed and added to by buttons, and the export keeps them", async () => {
    const club = await opened();
    await club.play("gm: /notes show title:Telegram", "gm: [Edit…]", "gm: {Text: STAY AWAY}");
    await club.play("gm: /notes show title:Invitation", "gm: [Remove…]", "gm: [Remove it for good]");
    await club.play("gm: /notes add title:Epitaph text:Not dead. to:@gm", "gm: [Share…]");
    await club.play("gm: [Keep it as a handout for… > The crypt]", "gm: /gm adventure export:True");

    const { scenes } = JSON.parse(String(club.message.attachments[0]?.bytes));

    expect(scenes.map(({ handouts }: { handouts: unknown }) => handouts)).toEqual([
      [{ title: "Telegram", text: "STAY AWAY" }],
      [{ title: "Epitaph", text: "Not dead." }],
    ]);
    expect(club.query("select id from notes")).toEqual([]);
  });

  test("refuse a file in which two have one title", async () => {
    const club = await party();
    const twice = JSON.stringify(MYSTERY).replace("Invitation", "telegram");

    expect(await club.play(`gm: /gm adventure file:${club.file("m.json", twice)}`)).toMatch(
      /handouts\[1\].*given twice/,
    );
  });
});

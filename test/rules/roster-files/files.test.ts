import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readRoster } from "../../../src/rules/collections/read-roster.ts";
import { pulpSheets } from "../../../src/rules/pulp/sheets/format.ts";
import { decodeText } from "../../../src/rules/roster-files/decode.ts";
import { writeRoster } from "../../../src/rules/roster-files/files.ts";
import type { SheetFormat } from "../../../src/rules/roster-files/sheet-format.ts";
import { superSheets } from "../../../src/rules/supersystem/sheets/format.ts";
import { refusalOf } from "../sheets/arbitraries.ts";

type Format = SheetFormat<unknown>;

const fixture = (name: string) => readFileSync(new URL(`../../fixtures/rosters/${name}`, import.meta.url), "utf8");
const read = (file: string | Uint8Array, fileName: string, format: Format) =>
  readRoster(typeof file === "string" ? Buffer.from(file) : file, fileName, format);
const brief = (file: string, fileName: string, format: Format) =>
  read(file, fileName, format).members.map(
    ({ name, sheet, leader }) => `${name}${leader ? " leads" : ""}: ${format.write(sheet).replaceAll("\n", " ")}`,
  );

const outsideQuotes = (text: string, delimiter: string) =>
  text.replace(/"[^"]*"|,/g, (part) => (part === "," ? delimiter : part));
const headerAs = (change: (header: string) => string) => (text: string) => text.replace(/.*/, change);

type Variants = Record<string, (text: string) => string | Uint8Array>;

const ANY_FILE: Variants = {
  "a byte-order mark": (text) => `\ufeff${text}`,
  "UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "big-endian UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  "Windows-1252": (text) => Buffer.from(text, "latin1"),
  "Windows line ends": (text) => text.replaceAll("\n", "\r\n"),
  "old Mac line ends": (text) => text.replaceAll("\n", "\r"),
  "empty lines": (text) => `\n${text.replaceAll("\n", "\n\n")}`,
  "curly quotes": (text) => text.replace(/(?<![^\s,])"/g, "“").replaceAll('"', "”"),
  "decomposed accents": (text) => text.normalize("NFD"),
  "a code fence": (text) => `\`\`\`text\n${text}\`\`\`\n`,
  "a terminal's colours": (text) => text.replace("Night Shift", "\x1b[32mNight Shift\x1b[0m"),
  "full-width letters and digits": (text) => text.replace("Hero", "Ｈｅｒｏ").replace("10", "１０"),
};

const SPREADSHEET: Variants = {
  semicolons: (text) => outsideQuotes(text, ";"),
  tabs: (text) => outsideQuotes(text, "\t"),
  "spaces after commas": (text) => outsideQuotes(text, ", "),
  "a sep= line": (text) => `sep=;\n${outsideQuotes(text, ";")}`,
  "a title": (text) => `My "best team, ever,,,\n,,,\n${text}`,
  "rows of quoted empty cells": (text) => text + '"",""\n'.repeat(1000),
  "rows of empty cells": (text) => text.replaceAll("\n", "\n,,,,\n"),
  "shouted headings": headerAs((header) => header.toUpperCase()),
  "other headings": headerAs((header) =>
    header
      .replace("Name", "Character")
      .replace("Stk", "Strike (Stk)")
      .replace("Vitality", "vital.")
      .replace("Agility", "AGI")
      .replace("Special skills", "special_skills"),
  ),
  "a column of notes": (text) => text.replaceAll("\n", ",Notes\n"),
  "the header again": (text) => text + text.split("\n")[0],
  "a row of totals": (text) => `${text}Total,,7\n`,
  "decimal places": (text) => text.replace(/(?<=,)(\d+)(?=,)/g, "$1.0"),
  exponents: (text) => text.replace(",10,", ",1.0E+01,").replace(",3,", ",3E+00,"),
};

describe.each([superSheets, pulpSheets] as Format[])("$game.name", (format) => {
  const { key } = format.game;
  const team = read(fixture(`${key}.json`), "team.json", format);

  test("the fixture is the team that it was written from", () => {
    expect(team.name).toBe("Night Shift");
    expect(team.members[0]).toEqual({
      ...format.samples[0],
      leader: true,
      squad: "Café Crew",
      portrait: "https://example.com/portrait.png",
    });
    expect(team.members[1]).toMatchObject({ name: "Zoë O'Hara", leader: false, portrait: null });
  });

  describe.each([
    ["text", "txt"],
    ["csv", "csv"],
    ["json", "json"],
  ] as const)("as %s", (kind, ending) => {
    const fileName = `${key}.${ending}`;
    const tidy = (file: string) => file.replace("\ufeff", "").replaceAll("\r", "");
    const text = tidy(fixture(fileName));

    test("is written as it always was", () => {
      expect(tidy(writeRoster(team, kind, format))).toBe(text);
    });

    test.each(Object.entries({ ...ANY_FILE, ...(kind === "csv" && SPREADSHEET) }))(
      "with %s is the same team",
      (_, vary) => {
        expect(read(vary(text), fileName, format)).toEqual(team);
      },
    );

    test("is recognised in the other game", () => {
      const other = format === superSheets ? pulpSheets : superSheets;
      expect(refusalOf(() => read(text, fileName, other))).toContain(`looks like a roster for ${format.game.name}`);
    });
  });
});

const STATS = "Stk 5 Str 4 Dge 3 Tou 6 Mnd 2 Res 7 Sen 1";
const HEADER = "Name,AP,Vit,Stk,Str,Dge,Tou,Mnd,Res,Sen";
const ROW = "8,9,5,4,3,6,2,7,1";

describe("rosters that people write", () => {
  test("profiles laid out as in the rulebook, under a heading", () => {
    const file = `Our heroes\n\nK9 — Good Dog (leader)\nAP: 8\n\nAttributes\n${STATS}\n\nPowers\nWall Crawling\nTeleport: range 10\n\nVitality: 9\nMind Master\nAP: 7\n${STATS}\nVitality: 3\nFlight`;
    expect(brief(file, "team.txt", superSheets)).toEqual([
      `K9 leads: AP 8 Vitality 9 ${STATS} Powers: "Wall Crawling", "Teleport: range 10"`,
      `Mind Master: AP 7 Vitality 3 ${STATS} Powers: Flight`,
    ]);
  });

  test("one model to a line", () => {
    const file = `1. Ace: ${STATS} AP 8 Vit 9\n2. Bolt — Fast Lad AP 7 ${STATS} Vit 3`;
    expect(brief(file, "team.txt", superSheets)).toEqual([
      `Ace: AP 8 Vitality 9 ${STATS}`,
      `Bolt: AP 7 Vitality 3 ${STATS}`,
    ]);
  });

  test("Pulp Action sheets in several manners", () => {
    const file = [
      "# For Friday\nJack (Hero)\nagility 3\ndriving 2\nSpecial skills: diving 1\nWeapons: whip",
      "Bruno: sidekick, strength 3\nSal: cooking 2",
      "Agent 7\nluck 1",
      "Ace\nflying 2, luck 1",
    ].join("\n\n");
    expect(brief(file, "team.txt", pulpSheets)).toEqual([
      "Jack: Hero, Agility 3, driving 2, diving 1 Carries Whip",
      "Bruno: Sidekick, Strength 3",
      "Sal: Hero, cooking 2",
      "Agent 7: Hero, Luck 1",
      "Ace: Hero, Luck 1, flying 2",
    ]);
  });

  test("a column for each power", () => {
    const file = `${HEADER},Dmg,Ranged,Flight,Super-Dodge,Invisible\nAce,${ROW},6[1],6D,x,2,yes\nBolt,${ROW},4,-,no,0,`;
    expect(brief(file, "team.csv", superSheets)).toEqual([
      `Ace: AP 8 Vitality 9 ${STATS.replace("3", "3[2]")} Powers: Ranged Attack 6D[1], Flight, "Invisible"`,
      `Bolt: AP 8 Vitality 9 ${STATS}`,
    ]);
  });

  test("a column for each special skill, with Weapons as a list and the team in the title", () => {
    const file =
      "Team: Diggers\nModel;Type;Agi;Driving;Weapons;Points\nJack;H;3;0;whip, pistol;41\nSal;sidekick;;2;3;18";
    expect(read(file, "team.csv", pulpSheets).name).toBe("Diggers");
    expect(brief(file, "team.csv", pulpSheets)).toEqual([
      "Jack: Hero, Agility 3 Carries Whip, Pistol",
      "Sal: Sidekick, Weapons 3, Driving 2",
    ]);
  });

  test.each([
    "# Rex\nHero, agility 3\n\n# Sal\nSidekick, luck 1",
    "# Our team\n\n## Rex\n\nagility 3\n## Sal — the cook\nsidekick\n### Skills\nluck 1",
    "Name: Rex\n# mind the dog\nHero\n# Bought later\nagility 3\n\n# Sal\nSquad: Cooks\nSidekick, luck 1",
    "# Friday\nRex: agility 3\n# Old: hero, luck 2\n\nName: Sal\nSidekick\n\n# bought later\nluck 1",
  ])("a line with # is a name over a sheet that has no other, and otherwise a comment (%#)", (file) => {
    expect(brief(file, "team.txt", pulpSheets)).toEqual(["Rex: Hero, Agility 3", "Sal: Sidekick, Luck 1"]);
  });

  test("headings inside a profile", () => {
    const file = `# Rex\nAP 8\n\n## Attributes\n${STATS}\n\n## Powers\nFlight\nVitality 9\n\n# Sal\n${STATS} AP 7 Vit 3`;
    expect(brief(file, "team.md", superSheets)).toEqual([
      `Rex: AP 8 Vitality 9 ${STATS} Powers: Flight`,
      `Sal: AP 7 Vitality 3 ${STATS}`,
    ]);
  });

  test.each(['"Brave,\nbut owes 2, 3, or 4 favours"', '"never give up\n\nreach 12"""', 'reach 12"'])(
    "a note of %j",
    (note) => {
      const file = `Name,Rank,Agility,Notes\nJack,Hero,3,${note}\nSal,Sidekick,1,`;
      expect(brief(file, "team.csv", pulpSheets)).toEqual(["Jack: Hero, Agility 3", "Sal: Sidekick, Agility 1"]);
    },
  );

  test("a column that is taken for a power is remarked on", () => {
    const { remarks } = read(`${HEADER},Height,Flight,Shy\nAce,${ROW},34,x,no`, "team.csv", superSheets);
    expect(remarks).toEqual(["The column “Height” became a power that is only text."]);
  });

  test.each(["PULP", "Pulp Action"])("JSON whose rules are %s", (rules) => {
    const file = JSON.stringify({ format: "Cliffhanger-Roster", rules, members: [{ name: "Jo", stats: "agility 3" }] });
    expect(brief(file, "team.json", pulpSheets)).toEqual(["Jo: Hero, Agility 3"]);
  });

  test("JSON written by hand", () => {
    const file =
      '[\n// ours\n{"name": "Jack", "stats": "agility 3"},\n{"Name": "Sal", "rank": "sidekick", "carries": ["knife", "rifle"]},\n]';
    expect(brief(file, "team.json", pulpSheets)).toEqual([
      "Jack: Hero, Agility 3",
      "Sal: Sidekick Carries Knife, Rifle",
    ]);
  });

  test.each([
    [
      "Zoë",
      "utf8",
      "Name: Zoë\nHero, Agility 3\nNotes: the one that is in the thick of the fighting, and the last to leave",
    ],
    ["François", "latin1", "Name;Rank;Luck\nFrançois;Sidekick;1"],
    ["André", "latin1", "Luck;Name\n1;André"],
    ["Зоя", "utf8", "Name: Зоя\nHero, Agility 3"],
  ] as const)("%s is read rightly from a small file with no mark", (name, encoding, file) => {
    expect(read(Buffer.from(file, encoding), "team.txt", pulpSheets).members).toMatchObject([{ name }]);
  });

  test("Windows-1252 keeps its curly apostrophes and dashes", () => {
    expect(decodeText(Buffer.from("O\x92Hara \x97 \x80", "latin1"))).toBe("O’Hara — €");
  });
});

describe("refusals name the line and the cause", () => {
  const ace = `${HEADER}\nAce,${ROW}`;

  test.each([
    ["csv", `Title\n\n${ace}\n\nBolt,8,9,five,4,3,6,2,7,1`, /^Line 6, “Bolt”: Strike cannot be “five”/],
    ["csv", `${ace}\nACE,${ROW}`, /^Line 3, “ACE”: That name is already on line 2/],
    ["csv", `${HEADER},Powers\nAce,${ROW},"Flight\nLeaping"\nBolt,8,9`, /^Line 4, “Bolt”: The stats leave out Strike/],
    ["csv", `${ace}\n\n"Bolt,${ROW}\nCub,${ROW}`, /^Line 4: A quote is opened/],
    ["csv", `${HEADER},Age\nAce,${ROW},34`, /“Age” holds “34”.*call it Notes/],
    ["csv", `${HEADER},Fligth\nAce,${ROW},x`, /“Fligth” is not a power.*Did you mean Flight/],
    ["txt", `Ace: ${STATS} AP 8 Vit 9 Fligth`, /“Fligth” is not a power.*Did you mean Flight/],
    ["txt", `Ace: ${STATS} AP 8 Vit 9, Ranged Atack 6D`, /Did you mean Ranged Attack/],
    ["txt", `Ace: ${STATS} AP 8 Vit 9, Supre-Strike x 1`, /Did you mean Super-Strike/],
    ["json", "[".repeat(200_000), /^Line 1: Brackets may be nested at most 20 deep/],
    ["json", `{"name": "]]]",\n"members": ${'{"a":'.repeat(20)}`, /^Line 2: Brackets may be nested at most 20 deep/],
    ["csv", `${ace},Flight`, /^Line 2: “Flight” is under no heading/],
    ["csv", `${ace}\n,${ROW}`, /^Line 3: A name cannot be empty/],
    ["csv", `${ace}\nBolt`, /^Line 3, “Bolt”: It has no stats/],
    ["csv", ace.replace("Str", "Strenght"), /^Line 2, “Ace”: “Strenght” is not a stat. Did you mean Strength/],
    ["csv", ace.replace("Str", "Strike"), /Strike is given twice/],
    ["csv", `${HEADER},Origin\nAce,${ROW},Mars`, /The column “Origin” holds “Mars”/],
    ["csv", `${HEADER},Leader\nAce,${ROW},yes\nBolt,${ROW},x`, /^Line 3, “Bolt”: A team has one leader/],
    ["csv", `${HEADER},Team\nAce,${ROW},Red\nBolt,${ROW},Blue`, /^Line 3, “Bolt”: A roster holds one team/],
    ["csv", `${HEADER},Portrait\nAce,${ROW},javascript:alert(1)`, /begins with https:/],
    ["csv", `Ace,${ROW}`, /No row of headings.*Name, AP, Vitality, Stk/],
    ["csv", HEADER, /lists no models/],
    ["csv", "", /empty/],
    ["csv", "  \r\n", /empty/],
    ["txt", `${STATS} AP 8 Vit 9`, /^Line 1: .* belongs to no model/],
    [
      "txt",
      `Name: Ace\n${STATS} AP 8 Vit 9\n\nName: Bolt\n${STATS}`,
      /^Line 4, “Bolt”: The stats leave out AP and Vitality/,
    ],
    ["json", '{"members": [\n{"name": "Ace"\n"AP": 8}]}', /^Line 3: The JSON breaks at/],
    ["json", '{"members": [\n{"name": "Ace", "AP": 8,\n"AP": 9}]}', /^Line 3: “AP” is given twice/],
    ["json", '{"version": 2, "members": []}', /version is “2”/],
    ["json", '{"format": "cliffhanger-game", "members": []}', /not a roster/],
    ["xlsx", "PK\x03\x04\x14\0\x06\0\x08", /workbook.*Save it as CSV/],
    ["xls", Buffer.from(`d0cf11e0a1b11ae1${"00".repeat(16)}3e000300feff`, "hex"), /workbook.*Save it as CSV/],
    ["rtf", `{\\rtf1\\ansi ${ace}}`, /document.*Save it as CSV or plain text/],
    ["csv", Buffer.from(ace, "utf16le"), /no byte-order mark.*in UTF-8/],
    ["csv", Buffer.alloc(256 * 1024 + 1, "a"), /at most 256 KiB/],
  ])("%s, case %#", (ending, file, cause) => {
    expect(refusalOf(() => read(file, `team.${ending}`, superSheets))).toMatch(cause);
  });

  test.each([
    'Name,Agility,Notes\nJack,3,"never give up\nSal,2,\nBruno,1,reach 12"',
    'Name,Agility,Notes\nJack,3,"never give up\nSal,2,\nBruno,1,reach 12" or so\nVera,1,',
    'Name,Rank,Notes\nJack,Hero,"never give up\nSal,Sidekick,\nBruno,Hero,reach 12"',
    'Name; Notes; Agility\nJack; "never give up; 3\nSal; ; 2\nBruno; reach 12"; 1',
  ])("a stray quote does not swallow the rows below it (%#)", (file) => {
    expect(refusalOf(() => read(file, "team.csv", pulpSheets))).toMatch(
      /^Line 2: The quote before “never give up.*line 4.*“Sal/,
    );
  });

  test("a column of numbers that are no levels", () => {
    expect(refusalOf(() => read("Name,Agility,Age\nJack,3,34", "team.csv", pulpSheets))).toMatch(
      /“Age” holds “34”.*call it Notes/,
    );
  });

  test("a slip in a rank is not taken for the next model's name", () => {
    expect(refusalOf(() => read("Name: Jack\nHreo, Agility 3", "team.txt", pulpSheets))).toMatch(
      /^Line 1, “Jack”: “Hreo” has no level/,
    );
  });
});

import { randomBytes } from "node:crypto";
import { copyFileSync } from "node:fs";
import { createCanvas, loadImage } from "@napi-rs/canvas";
import { describe, expect, test } from "vitest";
import { dataAddress, PICTURE_LIMITS, pictureOfBytes } from "../../src/records/pictures.ts";
import { LIMITS } from "../../src/rules/text/limits.ts";
import { backUp } from "../../src/store/backup.ts";
import type { MapPicture } from "../../src/views/map/picture.ts";
import { type Club, openClub } from "./club.ts";

/** One colour in the west, and blue in the east. */
function halves(west = "#f00", width = 80, height = 80) {
  const canvas = createCanvas(width, height);
  const pen = canvas.getContext("2d");
  for (const [at, colour] of [west, "#00f"].entries()) {
    pen.fillStyle = colour;
    pen.fillRect((at * width) / 2, 0, width / 2, height);
  }
  return canvas;
}

/** What packs worst. */
function noise(side: number) {
  const canvas = createCanvas(side, side);
  const pen = canvas.getContext("2d");
  const pixels = pen.createImageData(side, side);
  pixels.data.set(randomBytes(4 * side * side).map((byte, at) => (at % 4 === 3 ? 255 : byte)));
  pen.putImageData(pixels, 0, 0);
  return canvas;
}

/** The strongest of red, green and blue, so far across and down a picture. */
async function hueAt(bytes: Buffer | undefined, across: number, down: number) {
  const image = await loadImage(bytes ?? Buffer.alloc(0));
  const pen = createCanvas(image.width, image.height).getContext("2d");
  pen.drawImage(image, 0, 0);
  const rgb = [...pen.getImageData(across * image.width, down * image.height, 1, 1).data].slice(0, 3);
  return ["red", "green", "blue"][rgb.indexOf(Math.max(...rgb))];
}

async function party(options: Parameters<typeof openClub>[0] = {}, rules = "pulp") {
  const club = await openClub(options);
  await club.play(
    `gm: /game start rules:${rules} name:Manor map:8x8`,
    `p1: /character sample name:${rules === "pulp" ? "Indiana Jack" : "Wildman"}`,
    `p2: /character sample name:${rules === "pulp" ? "Bruno" : "Zoya"}`,
  );
  club.file("red.png", halves().encodeSync("png"));
  club.file("green.png", halves("#0f0").encodeSync("png"));
  return club;
}

const handed = (club: Club) => club.transcript.latest.flatMap(({ attachments }) => attachments).at(-1)?.bytes;
const stored = (club: Club) => club.query("select id from pictures").length;

/** A table whose maps are not drawn, but say whether they would be drawn over a picture. */
async function watched() {
  const draw = async ({ backdrop }: MapPicture) => Buffer.from(backdrop ?? "plain");
  const club = await party({ painter: { draw } });
  const ground = async (who: string, where = "") => {
    await club.play(`${who}${where}: /map`);
    return String(handed(club)) === "plain" ? "plain" : hueAt(handed(club), 0.25, 0.5);
  };
  return { club, ground };
}

describe("a note's picture", () => {
  test.each(["png", "jpeg", "webp"] as const)("may be a %s, is scaled down, and outlasts a restart", async (format) => {
    const club = await party();
    const large = halves("#f00", 3200, 1000);
    const bytes = large.encodeSync(format);

    await club.play(`p1: /notes add title:Flag picture:${club.file("flag.PIC", bytes)}`);
    expect(await hueAt(handed(club), 0.25, 0.5)).toBe("red");
    await club.restart();
    await club.play("p2: /notes show title:Flag");

    expect(await loadImage(handed(club) ?? "")).toMatchObject({ width: 1600, height: 500 });
  });

  test("from a phone that was held on its side comes out upright, without what the camera wrote", async () => {
    const club = await party();
    const jpeg = halves("#f00", 80, 40).encodeSync("jpeg");
    const turned = Buffer.from("ffe100224578696600004d4d002a00000008000101120003000000010006000000000000", "hex");
    club.file("photo.jpg", Buffer.concat([jpeg.subarray(0, 2), turned, jpeg.subarray(2)]));

    await club.play("p1: /notes add title:Photo picture:photo.jpg");

    expect([await hueAt(handed(club), 0.9, 0.2), await hueAt(handed(club), 0.1, 0.8)]).toEqual(["red", "blue"]);
    expect(String(handed(club))).not.toMatch(/exif/i);
  });

  test("is refused, and nothing is kept, if it is of another kind, damaged or of too many pixels", async () => {
    const club = await party();
    const huge = halves().encodeSync("png");
    for (const at of [16, 20]) huge.writeUInt32BE(30_000, at);
    const add = (bytes: string | Buffer) => club.play(`gm: /notes add title:Flag picture:${club.file("a.png", bytes)}`);

    expect(await add(huge)).toContain("30000 by 30000 pixels, and the limit is 25 million");
    expect(await add(halves().encodeSync("gif"))).toContain("GIF format");
    expect(await add('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>')).toContain("not a picture");
    expect(await add("")).toContain("not a picture");
    expect(await add(halves().encodeSync("png").subarray(0, 40))).toContain("damaged");
    expect([stored(club), club.query("select id from notes")]).toEqual([0, []]);
  });

  test("counts against its own keeper, is added to a note that has none, and goes with its note", async () => {
    const club = await party();
    club.file("white.png", halves("#fff").encodeSync("png"));
    await club.play("p1: /notes add title:A picture:red.png to:@p1", "p1: /notes add title:B text:Words. to:@p1");
    expect(await club.play("p1: /notes add title:B picture:green.png")).toMatch(/only p1 sees.*Words\./s);

    expect(await club.play("p1: /notes add title:C picture:white.png")).toContain("at most 2 pictures");
    expect(await club.play("p1: /notes show")).not.toContain("**C**");
    expect(await club.play("p3: /notes add title:C picture:white.png")).toContain("Only the GM and the players");
    await club.play("p2: /notes add title:C picture:white.png");
    await club.play("p1: /notes show title:A", "p1: [Remove…]", "p1: [Remove it for good]");

    expect(stored(club)).toBe(2);
  });
});

describe("a picture under the grid", () => {
  test.each(["pulp", "supersystem"])(
    "in %s shows on the map, through a wall, on the card and in the replay",
    async (rules) => {
      const club = await party({ painter: "real" }, rules);

      await club.play("gm: /gm map map:8x8 picture:red.png", "gm: /gm terrain kind:wall area:B4", "p1: /map");
      const map = handed(club);
      expect([await hueAt(map, 0.33, 0.33), await hueAt(map, 0.22, 0.47), await hueAt(map, 0.67, 0.33)]).toEqual([
        "red",
        "red",
        "blue",
      ]);

      await club.play("gm: /gm spawn name:Thug stats:strength 2", "gm: /scene start", "gm: /turn");
      expect(await hueAt(handed(club), 0.4, 0.5)).toBe("red");

      await club.play("gm: /scene end", "gm: /gm map map:8x8", "p1: [Replay]");
      expect(await hueAt(handed(club), 0.33, 0.43)).toBe("red");
    },
  );

  test("is laid on the present battlefield, even in a scene, and undo brings back the one before", async () => {
    const { club, ground } = await watched();
    await club.play("gm: /gm terrain kind:wall area:B4", "gm: /gm map picture:red.png", "gm: /scene start turns:False");

    await club.play("gm: /gm map picture:green.png");
    expect(await ground("p1")).toBe("green");
    await club.play("gm: /game undo");

    expect(await ground("p1")).toBe("red");
    expect(String(club.query("select state from games")[0]?.state)).toContain(".#......");
  });

  test("says how to keep its shape, and is refused to a player or with no map", async () => {
    const { club } = await watched();
    club.file("wide.png", halves("#f00", 120, 60).encodeSync("png"));

    expect(await club.play("gm: /gm map map:20x20 picture:wide.png")).toContain("`map:20x10`");
    expect(await club.play("p1: /gm map picture:red.png")).toContain("Only the GM");
    expect(await club.play("gm: /gm map map:none picture:red.png")).toContain("Give map a size");
    expect(await club.play("gm: /gm map map:none", "gm: /gm map picture:red.png")).toContain("Give map a size");
    expect(stored(club)).toBe(1);
  });

  test("on a scene that is being set is secret until that starts, and goes if it is cleared away", async () => {
    const { club, ground } = await watched();
    const set = ["gm: /gm object name:Desk kind:prop at:B2", "gm: /gm map picture:red.png"];

    await club.play(...set);
    expect(club.transcript.latest.every(({ onlyFor }) => onlyFor)).toBe(true);
    expect([await ground("gm"), await ground("p1")]).toEqual(["red", "plain"]);
    await club.play("p1: /game export");
    expect(String(handed(club))).not.toMatch(/"picture"|base64/);

    await club.play("gm: /scene end");
    expect(await ground("gm")).toBe("plain");
    await club.play(...set, "gm: /scene start turns:False");
    expect(await ground("p1")).toBe("red");
  });

  test("is laid in a scene that the panel has built, in secret, and the scene keeps its cast", async () => {
    const { club, ground } = await watched();
    const built = ["[Add a scene…]", "{Title: Hall; Map: 8x8}", "[Cast]", "[Add…]", "{Name: Cook; Where: B2}"];
    await club.play("gm: /gm adventure", ...built.map((line) => `gm: ${line}`));

    await club.play("gm: /gm map scene:1 map:10x10 picture:red.png");
    expect(club.transcript.latest.every(({ onlyFor }) => onlyFor)).toBe(true);
    expect(await ground("p1")).toBe("plain");
    expect(await club.play("gm: /gm map scene:2 picture:red.png")).toContain("There is no scene 2");

    expect(await club.play("gm: /gm adventure scene:1")).toContain("Cook");
    expect(await ground("p1")).toBe("red");
  });

  test("makes no stored move bigger than its name does", async () => {
    const { club } = await watched();
    club.file("noise.png", noise(400).encodeSync("png"));

    await club.play(
      "gm: /gm map picture:noise.png",
      "gm: /notes add title:Twist text:Twins.",
      "gm: /scene start turns:False",
    );

    const rows = JSON.stringify(["games", "snapshots", "journal"].map((part) => club.query(`select * from ${part}`)));
    expect(rows.length).toBeLessThan(30_000);
    expect(rows).not.toContain("Twins");
  });
});

describe("in files", () => {
  async function furnished() {
    const { club, ground } = await watched();
    await club.play(
      "gm: /gm map picture:red.png",
      "gm: /notes add title:Twist text:Twins. picture:green.png to:@gm",
      "gm: /notes add title:Dream text:Falling. to:@p1",
      "p1: /notes add title:Cellar text:Damp.",
      "p2: /notes add title:Diary text:Dear me. to:@p2",
    );
    return { club, ground };
  }

  test("each export holds the notes and pictures that its reader may see", async () => {
    const { club } = await furnished();
    const held = async (line: string) => {
      const warned = (await club.play(line)).includes("🔒");
      const { notes, pictures } = JSON.parse(String(handed(club)));
      return [
        notes
          .map(({ title }: { title: string }) => title)
          .sort()
          .join(" "),
        pictures.length,
        warned,
      ];
    };

    expect(await held("gm: /game export")).toEqual(["Cellar Dream Twist", 2, true]);
    expect(await held("p1: /game export")).toEqual(["Cellar Dream", 1, true]);
    expect(await held("p2: /game export")).toEqual(["Cellar Diary", 1, true]);
    for (const line of ["gm: /game export full:False", "p1: /game export full:False", "p3: /game export"])
      expect(await held(line)).toEqual(["Cellar", 1, false]);
  });

  test("an import brings them back, each for its own readers, though the old game is deleted", async () => {
    const { club, ground } = await furnished();
    await club.play("gm: /game export", "gm: /game delete", "gm: [Delete it for good]");
    expect([stored(club), club.query("select id from notes")]).toEqual([0, []]);

    await club.play("p4 in #new: /game import file:manor.json", "p3 in #new: /game claim team:Indiana");

    expect(await ground("p1", " in #new")).toBe("red");
    expect((await club.play("p1 in #new: /notes show")).match(/Twist|Dream|Cellar/g)).toEqual(["Cellar", "Cellar"]);
    expect(await club.play("p3 in #new: /notes show title:Dream")).toContain("Falling.");
    expect(await club.play("p3 in #new: /notes show title:Twist")).toContain("None of your notes");
    await club.play("p4 in #new: /notes show title:Twist");
    expect(await hueAt(handed(club), 0.25, 0.5)).toBe("green");
  });

  test("an import refuses a picture that the bot would not have stored", async () => {
    const { club } = await furnished();
    await club.play("gm: /game export");
    const pictures = [dataAddress(halves("#f00", 2000, 20).encodeSync("webp"))];
    club.file("edited.json", JSON.stringify({ ...JSON.parse(String(handed(club))), pictures }));

    expect(await club.play("gm in #new: /game import file:edited.json")).toContain("pictures[0] is not a picture");
  });

  test("a backup holds them", async () => {
    const { club } = await furnished();
    backUp(club.databasePath, `${club.databasePath}.copy`);

    const restored = await openClub({ prepare: (path) => copyFileSync(`${club.databasePath}.copy`, path) });
    await restored.play("gm: /notes show title:Twist");

    expect(await hueAt(handed(restored), 0.25, 0.5)).toBe("green");
  });

  test("/privacy lists them, and erasing takes a person's own and leaves the rest", async () => {
    const { club, ground } = await furnished();
    expect(await club.play("gm: /privacy")).toContain("2 notes of yours; 2 pictures");
    expect(await club.play("p1: /privacy")).toContain("1 note of yours; 1 private note to you");

    await club.play("gm: [Erase me…]", "gm: [Erase me for good]");

    expect([stored(club), await ground("p1")]).toEqual([0, "plain"]);
    expect(
      JSON.stringify(club.query("select body from notes"))
        .match(/Twins|Falling|Damp|Dear/g)
        ?.sort(),
    ).toEqual(["Damp", "Dear"]);
  });

  test("an adventure keeps its maps' and handouts' pictures, and a handout shows the channel its own", async () => {
    const { club, ground } = await watched();
    const address = (name: string) => `data:image/png;base64,${halves(name).encodeSync("png").toString("base64")}`;
    const scene = { map: Array(8).fill("........"), turns: false, picture: address("#f00") };
    const scenes = [
      { name: "Hall", ...scene, handouts: [{ title: "Portrait", picture: address("#0f0") }] },
      { name: "Hall again", ...scene },
    ];
    club.file("own.json", JSON.stringify({ name: "Mystery", rules: "pulp", scenes }).replaceAll("/", "\\/"));
    await club.play("gm: /gm adventure file:own.json", "gm: /gm adventure export:True");
    expect(String(handed(club)).match(/base64/g)).toHaveLength(2);
    await club.play(
      "gm: /game delete",
      "gm: [Delete it for good]",
      "gm: /game start rules:pulp",
      "p1: /character sample name:Bruno",
    );

    await club.play("gm: /gm adventure file:mystery.json", "gm: [Give out: Portrait]");

    const shown = club.transcript.latest.filter(({ onlyFor }) => !onlyFor).flatMap(({ attachments }) => attachments);
    expect(await hueAt(shown.find(({ name }) => name === "picture.webp")?.bytes, 0.25, 0.5)).toBe("green");
    expect(await ground("p1")).toBe("red");
  });

  test.each([
    ["https://example.com/a.png", /scenes\[0\]\.handouts\[0\]\.picture: Give the picture itself/],
    ["data:image/png;base64,AAAA", /The picture on line 1 is not a picture/],
    ["0".repeat(32), /no longer holds/],
  ])("an adventure whose picture is %s is refused", async (picture, why) => {
    const club = await party();
    const file = { name: "Mystery", rules: "pulp", scenes: [{ name: "Hall", handouts: [{ title: "A", picture }] }] };

    expect(await club.play(`gm: /gm adventure file:${club.file("own.json", JSON.stringify(file))}`)).toMatch(why);
  });

  test("the most pictures that the GM and six players may keep, at their largest, move in one file", async () => {
    const { club } = await watched();
    await club.play(`gm: /notes add title:Noise picture:${club.file("noise.png", noise(900).encodeSync("png"))}`);
    const largest = handed(club) ?? Buffer.alloc(0);
    expect(largest.length).toBeLessThanOrEqual(PICTURE_LIMITS.storedBytes);
    await club.play("gm: /game export");
    const pictures = Array.from({ length: PICTURE_LIMITS.gm + 6 * PICTURE_LIMITS.player }, () =>
      Buffer.concat([largest, randomBytes(PICTURE_LIMITS.storedBytes - largest.length)]),
    );
    const notes = Array.from({ length: 300 }, (_, at) => {
      const picture = pictures[at];
      return {
        title: `Note ${at}`,
        text: "x".repeat(2000),
        picture: picture ? pictureOfBytes(picture).id : null,
        at,
        teams: null,
      };
    });
    club.file(
      "full.json",
      JSON.stringify({ ...JSON.parse(String(handed(club))), notes, pictures: pictures.map(dataAddress) }),
    );
    await club.play("gm in #full: /game import file:full.json");
    expect(await club.play("gm in #full: /gm map picture:red.png")).toContain("at most 16 pictures");

    expect(await club.play("gm in #full: /game export")).not.toContain("no room");
    expect(handed(club)?.length).toBeLessThanOrEqual(LIMITS.gameBytes);
    await club.play("gm in #again: /game import file:manor.json");
    expect(stored(club)).toBe(1 + 2 * pictures.length);
  });

  test("old maps give up their room, so the GM can always lay another", async () => {
    const { club, ground } = await watched();

    for (let n = 0; n <= PICTURE_LIMITS.gm; n++)
      await club.play(`gm: /gm map picture:${club.file("map.png", halves("#f00", 80 + 2 * n).encodeSync("png"))}`);

    expect([stored(club), await ground("p1")]).toEqual([PICTURE_LIMITS.gm, "red"]);
  });
});

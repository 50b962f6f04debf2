import { expect, onTestFinished, test } from "vitest";
import { mapPainter } from "../../src/discord/sending.ts";
import { servePage } from "../../src/practice/page/server.ts";
import { openClub } from "../play/club.ts";
import { phone, roomOn, screenshot, useBrowser } from "./browser.ts";

const visit = useBrowser();

const long = (text: string) => text.padEnd(40, " and on");
const STORY = "The lamps gutter, and something large turns over in the dark. ".repeat(20);

const CROWDED = {
  name: long("A campaign that goes on"),
  rules: "pulp",
  scenes: Array.from({ length: 20 }, (_, number) => ({
    name: long(`Scene ${number + 1} goes on`),
    opening: STORY,
    map: Array.from({ length: 10 }, () => ".............."),
    cast: Array.from({ length: number ? 0 : 9 }, (_, index) => ({
      name: `Villain ${"ABCDEFGHI"[index]}`,
      stats: "Hero, Strength 4, Agility 3, Intuition 3, Weapons 3, Luck 3, carries Rifle",
      at: `B${index + 1}`,
      hidden: true,
    })),
    things: [{ name: "Vault", kind: "door", at: "H2", locked: true, reveals: STORY, failure: STORY, damage: 1 }],
  })),
};

test("each page of the GM's panel, and a ruling with its chances, is one screen of a phone", {
  timeout: 120_000,
}, async () => {
  const club = await openClub({ painter: mapPainter });
  const served = await servePage(club.standIn);
  onTestFinished(served.close);
  await club.play(
    "gm: /game start rules:pulp",
    "p1: /character sample name:Indiana Jack",
    "gm: /gm spawn name:Guard",
    `gm: /gm adventure notes:True file:${club.file("long.json", JSON.stringify(CROWDED))}`,
  );
  const page = await visit(served.url, phone);
  const room = await roomOn(page);
  let shots = 0;
  const fits = async (words: string, ...lines: string[]) => {
    await club.play(...lines);
    const message = page.getByRole("article").filter({ hasText: words }).last();
    await message.waitFor();
    for (const map of await message.getByAltText(/Map of/).all())
      await map.evaluate((it: HTMLImageElement) => it.decode());
    await screenshot(page, `panel-${shots++}`);
    expect.soft((await message.boundingBox())?.height, words).toBeLessThan(room);
  };

  await fits("how hard is it", "p1: /act doing:slip past skill:agility target:Guard");
  await fits("ruling waits", "gm: /gm adventure");
  await fits("The lamps gutter", "gm: [Scenes… > 1.]");
  await fits("with stand-ins", "gm: [Map]");
  await fits("Villain F", "gm: [Back]", "gm: [Cast]");
  await fits("Make that change", "gm: [Change one… > Villain A]");
  await fits("Reveals", "gm: [Back]", "gm: [Back]", "gm: [Things]", "gm: [Change one… > Vault]");
  await page.getByRole("button", { name: "Ruling…" }).tap();
  await page.getByRole("dialog").waitFor();
  await screenshot(page, `panel-${shots++}`);
});

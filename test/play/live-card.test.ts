import { expect, test } from "vitest";
import { controlsOf, labelOf } from "../../src/practice/discord/controls.ts";
import { textsOf } from "../../src/practice/discord/layout.ts";
import { DAY, openClub } from "./club.ts";

/** Wildman is up, next to Zoya. */
async function duel() {
  const drawn = [];
  const club = await openClub({
    painter: {
      async draw(picture) {
        drawn.push(picture);
        return Buffer.from(`map ${drawn.length}`);
      },
    },
  });
  await club.play(
    "gm: /game start rules:supersystem map:12x12",
    "p1: /character sample name:Wildman",
    "p2: /character sample name:Zoya",
  );
  club.dice(4, 4, 1, 1);
  await club.play(
    "gm: /scene start",
    "gm: /gm place who:Wildman at:F6",
    "gm: /gm place who:Zoya at:F7",
    "p1: [Team Wildman first]",
  );
  const cards = () => club.standIn.chat.all().filter(({ laidOut }) => laidOut);
  const live = () => cards().filter((card) => labels(card).some((label) => label !== "Dice"));
  const telling = (words) => cards().filter((card) => textsOf(card.components).join().includes(words));
  return { club, drawn, cards, live, telling };
}

const labels = (message) => controlsOf(message).map(labelOf);
/** Wildman's eight dice and his re-roll score nothing, and Zoya dodges. */
const misses = [...Array(9).fill(1), 4, 4, 4, 4];

test("a visit grows one card, and the next player is pinged on another", async () => {
  const { club, cards, live } = await duel();
  const card = cards().at(-1);
  club.dice(...misses);

  await club.play("p1: [Attack Zoya]");
  expect(live()).toEqual([card]);
  expect(labels(card).slice(0, 2)).toEqual(["Keep attacking Zoya", "Dice"]);
  expect(await club.play("p2: [Dice]")).toMatch(/go first.*Strike/s);

  await club.play("p1: [End turn]");
  expect(live().map(({ pings }) => pings)).toEqual([["p2"]]);
  expect(labels(card)).toEqual(["Dice"]);
  expect(textsOf(card.components).join()).toMatch(/go first.*Wildman.*Zoya/s);
  expect(card.attachments).toEqual([]);
});

test("a press on a private panel changes the card, unless chat has buried it", async () => {
  const { club, cards, live, telling } = await duel();
  const card = cards().at(-1);
  club.dice(...misses);

  await club.play("p1: [More…]", "p1: [Attack… > Attack Zoya]");
  expect(telling("attack made")).toEqual([card]);

  await club.play('p3: "Nice try"', "p1: [More…]", "p1: [Move… > Back away]");
  expect(live()).toEqual([cards().at(-1)]);
  expect(labels(card)).toEqual(["Dice"]);
});

test("one card is left live by /turn, a restart and a reminder, and the same map is not drawn again", async () => {
  const { club, drawn, cards, live, telling } = await duel();
  const [drawings, posted] = [drawn.length, cards().length];

  await club.play("p2: /turn");
  await club.wait(DAY + 1);
  expect(drawn).toHaveLength(drawings);
  expect(live()[0].attachments).toHaveLength(1);
  await club.restart();
  await club.play("p1: /done");

  expect(cards()).toHaveLength(posted + 3);
  expect(live()).toEqual([cards().at(-1)]);
  expect(telling("go first")).toHaveLength(1);
});

test.each([
  ["the answer to it is lost", { status: "reset", match: /callback/, when: "after" }],
  ["it arrives, and nothing more is heard", { status: 504, match: /callback|@original/, when: "after", times: 8 }],
  ["it never arrives", { status: 404, code: 10062, match: /callback/ }],
])("an update is told once when %s", async (_, fault) => {
  const { club, live, telling } = await duel();
  club.dice(...misses);
  club.standIn.faults.failNext(fault);

  const card = live()[0];
  const attack = controlsOf(card).find((control) => labelOf(control) === "Attack Zoya");
  const pressed = club.standIn.as("p1").press(card, attack.custom_id, []);
  await expect.poll(() => telling("attack made").length, { timeout: 10_000 }).toBe(1);
  await club.service.bot.settled();
  await club.wait(60_000);
  await pressed;

  expect(telling("**Wildman** misses")).toHaveLength(1);
  expect(telling("go first")).toHaveLength(1);
  expect(live()).toHaveLength(1);
});

test("each person has one line and one button for their questions, and sees only their own choices", async () => {
  const club = await openClub();
  await club.play(
    "gm: /game start rules:pulp",
    "p1: /character sample name:Vera Storm",
    "p1: /character sample name:Sparks",
    "p2: /character sample name:Indiana Jack",
    "gm: /gm check who:Vera, Sparks, Jack skill:agility",
  );
  const card = club.message;
  expect(labels(card)).toEqual(["Answer…", "Answer…"]);
  expect(await club.play("p3: [Answer…]")).toContain("No question waits for you");

  const own = await club.play("p2: [Answer…]");
  expect(own).toMatch(/only p2 sees this.*Indiana Jack/s);
  expect(own).not.toMatch(/Vera|Sparks/);

  await club.play("p2: [Roll]");
  expect(labels(card)).toEqual(["Answer…"]);
  expect(textsOf(card.components).join()).toMatch(/Indiana Jack.*Agility.*❓/s);
});

import { expect, test } from "vitest";
import { openClub } from "../play/club.ts";
import { audit } from "./audit.ts";

const SOUND = { lost: [], appliedTwice: [], unannounced: [], announcedTwice: [] };

/** A game in which the GM has said one thing, in a reply. */
async function bell() {
  const club = await openClub();
  await club.play("gm: /game start rules:pulp", "gm: /say text:A bell tolls");
  const reply = club.message;
  const { chat } = club.standIn;
  return {
    chat,
    reply,
    /** Follow-ups and ordinary messages differ from a reply in having no cause. */
    repeat: (embeds = reply.embeds) => chat.post(reply.channel, { body: { embeds }, uploads: new Map() }),
    faults: async () =>
      (await audit(club.databasePath, club.standIn, [{ channel: "table", tags: [], honoured: [] }])).faults,
  };
}

test("the audit passes an entry that is told once, by a reply or otherwise", async () => {
  const { chat, reply, repeat, faults } = await bell();
  expect(await faults()).toEqual(SOUND);

  chat.delete(reply);
  repeat();

  expect(await faults()).toEqual(SOUND);
});

test("the audit finds an entry that is told twice, whichever ways it went", async () => {
  const { chat, reply, repeat, faults } = await bell();
  const twice = { ...SOUND, announcedTwice: [expect.stringContaining("A bell tolls")] };
  repeat();
  expect(await faults()).toEqual(twice);

  chat.delete(reply);
  repeat();

  expect(await faults()).toEqual(twice);
});

test("the audit finds an entry with no message, and a message with no entry", async () => {
  const { chat, reply, repeat, faults } = await bell();
  chat.delete(reply);
  repeat([{ description: "A gong sounds" }]);

  expect(await faults()).toEqual({
    ...SOUND,
    lost: ["#table: A gong sounds"],
    unannounced: [expect.stringContaining("A bell tolls")],
  });
});

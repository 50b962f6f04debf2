import { MessageFlags } from "discord-api-types/v10";
import { expect, test } from "vitest";
import type { Message } from "../../src/practice/discord/chat.ts";
import type { MessageBody } from "../../src/practice/discord/schemas.ts";
import { openClub } from "../play/club.ts";
import { audit } from "./audit.ts";

const SOUND = { lost: [], appliedTwice: [], unannounced: [], announcedTwice: [], wrongCards: [], leaked: [] };

/** A game in which the GM has said one thing, in a reply. */
async function bell() {
  const club = await openClub();
  await club.play("gm: /game start rules:pulp map:none", "gm: /say text:A bell tolls");
  const reply = club.message;
  const { chat } = club.standIn;
  return {
    club,
    chat,
    reply,
    /** Follow-ups and ordinary messages differ from a reply in having no cause. */
    repeat: (embeds = reply.embeds) => chat.post(reply.channel, { body: { embeds }, uploads: new Map() }),
    faults: async (deleted: Message[] = []) =>
      (await audit(club.databasePath, club.standIn, [{ channel: "table", tags: ["secret0x"], honoured: [], deleted }]))
        .faults,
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

test("the audit finds a second live card, a missing one, a ping that never became one, and a secret", async () => {
  const { club, chat, reply, faults } = await bell();
  await club.play("p1: /character sample name:Bruno", "gm: /scene start", "gm: /turn");
  const card = club.message;
  const post = (body: MessageBody) => chat.post(reply.channel, { body, uploads: new Map() });
  expect(await faults()).toEqual(SOUND);

  const copy = post({ flags: MessageFlags.IsComponentsV2, components: card.components.slice(0, 1) });
  expect((await faults()).wrongCards).toEqual(["#table has 2 live cards, and not 1"]);

  for (const message of [card, copy]) chat.delete(message);
  post({ content: `secret0x <@${club.standIn.people.p1.id}>` });
  expect(await faults()).toEqual({
    ...SOUND,
    wrongCards: ["#table has 0 live cards, and not 1", expect.stringContaining("a bare ping")],
    leaked: ["secret0x"],
  });
});

test("the audit tells two entries of the same words apart, though the earlier is posted again later", async () => {
  const { club, chat, faults } = await bell();
  await club.play("gm: /game end", "gm: /game start rules:supersystem map:12x12");
  await club.play("p1: /character sample name:Wildman", "p2: /character sample name:Zoya");
  const begin = async () => {
    club.dice(4, 4, 1, 1);
    await club.play("gm: /scene start", "p1: /turn", "p1: [Team Wildman first]");
  };
  await begin();
  club.dice(...Array(9).fill(1), 4, 4, 4, 4);
  await club.play("p1: [Attack Zoya]");
  const card = club.message;
  await club.play("gm: /scene end");
  await begin();
  await club.play("p1: /done");

  chat.delete(card);
  const body = { flags: MessageFlags.IsComponentsV2, components: card.components };
  chat.post(card.channel, { body, uploads: new Map() });

  const { unannounced, announcedTwice } = await faults();
  expect([unannounced, announcedTwice]).toEqual([[], []]);
});

test("the audit tells two entries of the same words apart, though the earlier was on a card that is deleted", async () => {
  const { club, chat, faults } = await bell();
  const blow = "gm: /gm damage who:Bruno amount:1";
  await club.play("p1: /character sample name:Bruno", "gm: /scene start", blow);
  const card = club.message;
  await club.play("p1: [Done]", "gm: /gm heal who:Bruno amount:1", blow);
  const second = club.message;
  await club.play("gm: /turn");

  chat.delete(card);
  expect(await faults([card])).toEqual(SOUND);
  chat.delete(second);
  expect((await faults([card])).unannounced).toEqual([expect.stringContaining("Bruno loses 1")]);
});

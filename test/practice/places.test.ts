import type { Interaction, TextChannel } from "discord.js";
import { expect, test } from "vitest";
import { openTable } from "./toy-bot.ts";

test("the bot opens public threads, where it may", async () => {
  const { client, standIn, transcript } = await openTable();
  const table = (await client.channels.fetch(standIn.channels.open("table").id)) as TextChannel;
  const first = await table.threads.create({ name: "Duel: A/B" });
  const message = await table.send("A challenge");
  const second = await message.startThread({ name: "Duel: A/B" });
  await second.members.add(standIn.people.p1.id);
  await second.send("Begin");

  expect([first.name, first.ownerId, second.id]).toEqual(["Duel: A/B", standIn.applicationId, message.id]);
  expect(transcript.news()).toBe("A challenge\n\n(in #table/Duel AB 2)\nBegin");
  expect(await transcript.play("p1 in #table/Duel AB 2: /say Ready")).toBe("Ready");

  const open = (path: string) => client.rest.post(`/channels/${path}/threads`, { body: { name: "More", type: 11 } });
  await expect(open(`${table.id}/messages/${message.id}`)).rejects.toMatchObject({ code: 160004 });
  await expect(open(first.id)).rejects.toMatchObject({ code: 50024 });
  standIn.channels.deny("table", "CreatePublicThreads");
  await expect(open(table.id)).rejects.toMatchObject({ code: 50013 });
  standIn.channels.deny("table", "ViewChannel");
  await expect(open(table.id)).rejects.toMatchObject({ code: 50001 });
});

const commands = [
  { name: "roll", description: "Anywhere", integration_types: [0, 1], contexts: [0, 1, 2] },
  { name: "game", description: "In the bot's servers", integration_types: [0], contexts: [0] },
];

async function installed(handle: (interaction: Interaction) => Promise<unknown>) {
  const table = await openTable({}, handle);
  table.standIn.commands.replace("global", commands);
  return table;
}

test("a command installed on a user goes where the bot is not", async () => {
  const { standIn, transcript, client } = await installed(async (it) => {
    const { guildId, userId } = it.authorizingIntegrationOwners;
    if (it.isRepliable()) await it.reply(`${it.context} ${it.guildId} ${guildId} ${userId === it.user.id}`);
  });
  const answers = {
    "#table": `0 ${standIn.guildId} ${standIn.guildId} true`,
    dm: "1 null 0 true",
    "#elsewhere": "0 900000000000000003 null true",
    "#group": "2 null null true",
  };
  for (const [place, answer] of Object.entries(answers))
    expect(await transcript.play(`p1 in ${place}: /roll`)).toBe(answer);
  await expect(transcript.play("p1 in #elsewhere: /game")).rejects.toThrow("There is no /game here");

  const { id } = standIn.channels.open("elsewhere");
  await expect(client.rest.post(`/channels/${id}/messages`, { body: { content: "Hi" } })).rejects.toMatchObject({
    code: 50001,
  });
  standIn.channels.deny("elsewhere", "UseExternalApps");
  expect(await transcript.play("p1 in #elsewhere: /roll")).toContain("(only p1 sees this)");
});

test("there it has five follow-ups", async () => {
  const { transcript } = await installed(async (it) => {
    if (!it.isRepliable()) return;
    await it.reply("0");
    for (let n = 1; n <= 6; n++) await it.followUp(`${n}`).catch(({ code }) => it.editReply(`${code}`));
  });
  expect((await transcript.play("p1 in #group: /roll")).split("\n\n")).toEqual(["40094", ..."12345"]);
  expect((await transcript.play("p1: /roll")).split("\n\n")).toEqual([..."0123456"]);
});

test("a command cannot be installed on users unless the application can", async () => {
  const { standIn } = await openTable({ portal: { integration_types_config: { 0: {} } } });
  expect(() => standIn.commands.replace("global", commands)).toThrow("installation contexts");
});

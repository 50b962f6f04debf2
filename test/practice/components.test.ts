import { MessageFlags, type TextChannel } from "discord.js";
import { expect, test } from "vitest";
import { button, openTable, row } from "./toy-bot.ts";

const flags = MessageFlags.IsComponentsV2;
const text = (content: string) => ({ type: 10, content });
const box = (...components: object[]) => ({ type: 17, components });
const gallery = (url: string) => ({ type: 12, items: [{ media: { url } }] });
const files = ["map.png", "unused.png"].map((name) => ({ name, attachment: Buffer.from(name) }));
const card = (story: string) =>
  [
    text("<@800000000000000002> to play"),
    box(
      text(story),
      { type: 14 },
      { type: 9, components: [text("Zoya must answer")], accessory: button("Answer") },
      gallery("attachment://map.png"),
      row(button("Dig")),
    ),
  ] as never[];

test("a laid-out card pings, shows only the files that it refers to, and is edited in place", async () => {
  const seen: unknown[] = [];
  const { transcript, standIn, client } = await openTable({}, async (interaction) => {
    if (interaction.isButton()) return interaction.update({ components: card(`Jack chose ${interaction.customId}`) });
    if (!interaction.isChatInputCommand()) return;
    const { resource } = await interaction.reply({ flags, components: card("Jack waits"), files, withResponse: true });
    seen.push(resource?.message?.flags.has(flags));
  });
  // discord.js leaves a cached channel as it was, so only the raw event says what is newest.
  client.on("raw", ({ d }) => d?.message && seen.push(d.channel.last_message_id === d.message.id));
  expect(await transcript.play("p1: /card")).toBe(
    "@p2 to play\n| Jack waits\n|\n| Zoya must answer [Answer]\n(file: map.png)\n[Dig]",
  );
  expect(transcript.latest[0]?.pings).toEqual(["p2"]);
  expect(await transcript.play("p2: [Answer]")).toContain("(edited)\n@p2 to play\n| Jack chose Answer");
  await transcript.play('p1: "Nice one"');
  await transcript.play("p2: [Dig]");
  expect(seen).toEqual([true, true, false]);
  expect(standIn.refused).toEqual([]);
});

test("Components V2 has Discord's limits, and its flag cannot be taken back", async () => {
  const { client, standIn } = await openTable();
  const channel = (await client.channels.fetch(standIn.channels.open("table").id)) as TextChannel;
  const post = (body: object) => client.rest.post(`/channels/${channel.id}/messages`, { body });
  const faults = {
    "need the Components V2 flag": { components: [text("a")] },
    "content and embeds cannot": { flags, content: "a", components: [text("a")] },
    "number 41": { flags, components: [box(...Array(40).fill(text("a")))] },
    "4001 characters": { flags, components: [text("a".repeat(4000)), box(text("a"))] },
    "not attached": { flags, components: [gallery("attachment://map.png")] },
    "repeat a custom_id": { flags, components: [row(button("A")), box(row(button("A")))] },
    "empty message": { flags, components: [] },
  };
  for (const [fault, body] of Object.entries(faults)) await expect(post(body)).rejects.toThrow(fault);

  const message = await channel.send("Old");
  await expect(message.edit({ flags, components: [text("New")] })).rejects.toThrow("content and embeds cannot");
  await message.edit({ flags, content: null, components: [text("New")] });
  await expect(message.edit({ flags: 0, content: "Old", components: [] })).rejects.toThrow("content and embeds cannot");
});

test("a form takes radio buttons and checkboxes", async () => {
  const options = ["Fist", "Whip", "Gun"].map((label) => ({ label, value: label, default: label === "Fist" }));
  const components = [
    { type: 18, label: "Weapon", component: { type: 21, custom_id: "weapon", options } },
    { type: 18, label: "Carry", component: { type: 22, custom_id: "carry", options, required: false } },
    { type: 18, label: "Luck", component: { type: 23, custom_id: "luck" } },
  ];
  const { transcript } = await openTable({}, async (interaction) => {
    if (interaction.isChatInputCommand()) return interaction.showModal({ custom_id: "a", title: "Attack", components });
    if (!interaction.isModalSubmit()) return;
    const { fields } = interaction;
    return interaction.reply(
      `${fields.getRadioGroup("weapon")}/${fields.getCheckboxGroup("carry")}/${fields.getCheckbox("luck")}`,
    );
  });
  expect(await transcript.play("p1: /card")).toBe(
    "(form: Attack)\n{Weapon: Fist ✓ | Whip | Gun}\n{Carry: Fist ✓ | Whip | Gun}\n{Luck: no}",
  );
  await expect(transcript.play("p1: {Weapon: Whip | Gun}")).rejects.toThrow('Choose 1 from "Weapon".');
  const answers = {
    "{}": "Fist/Fist/false",
    "{Weapon: Gun; Carry: Whip | Gun; Luck: yes}": "Gun/Whip,Gun/true",
    "{Carry:}": "Fist//false",
  };
  for (const [line, answer] of Object.entries(answers)) {
    await transcript.play("p1: /card");
    expect(await transcript.play(`p1: ${line}`)).toBe(answer);
  }
});

test("the application's emoji are uploaded once, and print as a digit or a name", async () => {
  const { client, transcript } = await openTable();
  const upload = (name: string) => client.application?.emojis.create({ name, attachment: Buffer.from(name) });
  const [die, skull] = [await upload("hit_5"), await upload("skull")];
  await expect(upload("skull")).rejects.toThrow("name is taken");
  expect((await client.application?.emojis.fetch())?.map(({ name }) => name)).toEqual(["hit_5", "skull"]);
  expect(await transcript.play(`p1: /say ${die} ${skull}`)).toBe("5 :skull:");
});

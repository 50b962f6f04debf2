import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type ChatInputCommandInteraction, Client, type Interaction, MessageFlags, type TextChannel } from "discord.js";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import type { StandInOptions } from "../../src/practice/discord/stand-in.ts";
import { button, logIn, openTable, row, toyCommands } from "./toy-bot.ts";

const x = (length: number) => "x".repeat(length);
const times = <T>(count: number, make: (i: number) => T) => Array.from({ length: count }, (_, i) => make(i));
const codeOf = (request: Promise<unknown>) =>
  request.then(
    () => "accepted",
    (error) => error.code,
  );

/** A table whose bot answers nothing by itself: the test takes each interaction and answers it. */
async function manualTable(options: StandInOptions = {}) {
  const clock = { time: Date.UTC(2030, 0, 1) };
  const table = await openTable({ now: () => clock.time, ...options }, async () => {});
  const { standIn, client } = table;
  const command = async () => {
    const answer = standIn.as("p1").command("card");
    const [interaction] = await once(client, "interactionCreate");
    return { answer, interaction: interaction as ChatInputCommandInteraction };
  };
  const post = (body: object, path = "table") =>
    client.rest.post(`/channels/${standIn.channels.open(path).id}/messages`, { body });
  const callback = ({ id, token }: Interaction, body: object) =>
    client.rest.post(`/interactions/${id}/${token}/callback`, { body, auth: false });
  return { ...table, clock, command, post, callback };
}

describe("limits", () => {
  const menu = (extra: object) => ({ type: 3, custom_id: "m", options: [{ label: "a", value: "a" }], ...extra });
  const embed = (it: object) => ({ embeds: [it] });
  const controls = (...all: object[]) => ({ components: [row(...all)] });
  const messageLimits: [string, number, (n: number) => object][] = [
    ["content", 2000, (n) => ({ content: x(n) })],
    ["embeds", 10, (n) => ({ embeds: times(n, () => ({ title: "a" })) })],
    ["embed total", 6000, (n) => ({ embeds: [{ description: x(4000) }, { description: x(n - 4000) }] })],
    ["title", 256, (n) => embed({ title: x(n) })],
    ["description", 4096, (n) => embed({ description: x(n) })],
    ["fields", 25, (n) => embed({ fields: times(n, () => ({ name: "a", value: "b" })) })],
    ["field name", 256, (n) => embed({ fields: [{ name: x(n), value: "b" }] })],
    ["field value", 1024, (n) => embed({ fields: [{ name: "a", value: x(n) }] })],
    ["footer", 2048, (n) => embed({ footer: { text: x(n) } })],
    ["author", 256, (n) => embed({ author: { name: x(n) } })],
    ["rows", 5, (n) => ({ components: times(n, (i) => row(button(`b${i}`))) })],
    ["buttons", 5, (n) => controls(...times(n, (i) => button(`b${i}`)))],
    ["same custom id", 1, (n) => controls(...times(n, () => button("b")))],
    ["menus in a row", 1, (n) => controls(...times(n, (i) => menu({ custom_id: `m${i}` })))],
    ["custom id", 100, (n) => controls(button("b", { custom_id: x(n) }))],
    ["label", 80, (n) => controls(button(x(n)))],
    ["emoji", 1, (n) => controls(button("b", { emoji: { name: "⚔️".repeat(n) } }))],
    ["options", 25, (n) => controls(menu({ options: times(n, (i) => ({ label: "a", value: `${i}` })) }))],
    ["option label", 100, (n) => controls(menu({ options: [{ label: x(n), value: "a" }] }))],
    ["placeholder", 150, (n) => controls(menu({ placeholder: x(n) }))],
    ["nonce", 25, (n) => ({ content: "a", nonce: x(n) })],
  ];

  test("a message is taken at each limit, and refused one past it", async () => {
    const { post, standIn } = await manualTable();
    for (const [name, limit, body] of messageLimits) {
      expect([await codeOf(post(body(limit))), await codeOf(post(body(limit + 1)))], name).toEqual(["accepted", 50035]);
    }
    expect(await codeOf(post({ content: " " }))).toBe(50006);
    expect(standIn.refused).toHaveLength(messageLimits.length + 1);
  });

  test("files are limited in number and size", async () => {
    const { client, standIn } = await manualTable();
    const channel = client.channels.cache.get(standIn.channels.open("table").id) as TextChannel;
    const send = (count: number, size: number) =>
      codeOf(channel.send({ files: times(count, (i) => ({ attachment: Buffer.alloc(size), name: `${i}.txt` })) }));

    expect([await send(10, 1), await send(11, 1), await send(1, 10 * 2 ** 20 + 1)]).toEqual(["accepted", 50035, 40005]);
  });

  test("a form is refused past its limits", async () => {
    const { command, callback } = await manualTable();
    const { interaction } = await command();
    const field = (id: number, label = "a") => ({
      type: 18,
      label,
      component: { type: 4, style: 1, custom_id: `${id}` },
    });
    const open = (title: string, components: object[]) =>
      codeOf(callback(interaction, { type: 9, data: { custom_id: "f", title, components } }));

    expect(await open(x(46), [field(1)])).toBe(50035);
    expect(await open("a", [field(1, x(46))])).toBe(50035);
    expect(await open("a", [field(1), field(1)])).toBe(50035);
    expect(
      await open(
        "a",
        times(6, (i) => field(i)),
      ),
    ).toBe(50035);
    expect(
      await open(
        x(45),
        times(5, (i) => field(i, x(45))),
      ),
    ).toBe("accepted");
  });

  test("commands are checked, and read back as Discord gives them", async () => {
    const { client, standIn } = await manualTable();
    const route = `/applications/${standIn.applicationId}/commands` as const;
    const text = (name: string, extra = {}) => ({ type: 3, name, description: "d", ...extra });
    const withOptions = (...options: object[]) => [{ name: "a", description: "d", options }];
    const choices = times(25, (i) => ({ name: x(100), value: `${i}${x(90)}` }));
    const wrong = [
      [{ name: "Roll", description: "d" }],
      [{ name: "a", description: x(101) }],
      [...withOptions(), ...withOptions()],
      withOptions(text("b"), text("c", { required: true })),
      withOptions(text("b"), text("b")),
      withOptions(text("b"), text("c", { type: 1 })),
      withOptions(text("b", { choices, autocomplete: true })),
      withOptions(text("b", { choices }), text("c", { choices })),
    ];
    for (const body of wrong) expect(await codeOf(client.rest.put(route, { body }))).toBe(50035);

    const [echo, ...others] = (await client.rest.get(route)) as { options: object[] }[];
    expect(others).toHaveLength(toyCommands.length - 1);
    expect(echo).toMatchObject({ id: expect.stringMatching(/^\d{19}$/), type: 1, default_member_permissions: null });
    expect(echo?.options[1]).not.toHaveProperty("required");
  });
});

describe("an interaction", () => {
  test("is answered once, in a way that suits it", async () => {
    const { command, callback } = await manualTable();
    const { interaction, answer } = await command();

    expect(await codeOf(callback(interaction, { type: 7, data: { content: "a" } }))).toBe(50035);
    expect(await codeOf(interaction.webhook.send("too soon"))).toBe(10015);
    const response = await interaction.reply({ content: "first", withResponse: true });
    expect(await answer).toMatchObject({ kind: "replied", message: { id: response.resource?.message?.id } });
    expect(await codeOf(callback(interaction, { type: 4, data: { content: "second" } }))).toBe(40060);
  });

  test("dies after three seconds unanswered, and 15 minutes after that", async () => {
    const { command, clock } = await manualTable();
    const late = await command();
    clock.time += 3001;
    expect(await codeOf(late.interaction.reply("late"))).toBe(10062);
    expect(await late.answer).toEqual({ kind: "silence" });

    const { interaction } = await command();
    await interaction.reply("in time");
    clock.time += 15 * 60_000;
    expect(await codeOf(interaction.editReply("still"))).toBe("accepted");
    clock.time += 1;
    expect(await codeOf(interaction.editReply("no longer"))).toBe(50027);
  });

  test("deferred privately stays private, whatever the first follow-up asks", async () => {
    const { command, standIn } = await manualTable();
    const { interaction } = await command();
    await interaction.deferReply({ flags: MessageFlags.Ephemeral });
    await interaction.followUp("one");
    await interaction.followUp("two");

    const markSeen = (seat: string) =>
      standIn
        .as(seat)
        .messages()
        .map(({ content }) => content);
    expect([markSeen("p1"), markSeen("p2")]).toEqual([["one", "two"], ["two"]]);
    await interaction.deleteReply();
    expect(markSeen("p1")).toEqual(["two"]);
    expect(await codeOf(interaction.editReply("gone"))).toBe(10008);
  });

  test("keeps its reply's files through an edit, unless new ones replace them", async () => {
    const { command } = await manualTable();
    const { interaction } = await command();
    const files = (name: string) => [{ attachment: Buffer.from(name), name }];
    await interaction.reply({ files: files("a.txt") });

    expect((await interaction.editReply("text")).attachments.map(({ name }) => name)).toEqual(["a.txt"]);
    const { attachments } = await interaction.editReply({ files: files("b.txt") });
    expect(await Promise.all(attachments.map(async ({ url }) => (await fetch(url)).text()))).toEqual(["b.txt"]);
  });
});

describe("an ordinary message", () => {
  test("pings only allowed mentions in new content", async () => {
    const { post, standIn, client } = await manualTable();
    const { p1, p2 } = standIn.people;
    const content = `<@${p1.id}> <@${p2.id}>`;
    await post({ content });
    await post({ content, allowed_mentions: { parse: [], users: [p2.id] } });
    await post({ content, allowed_mentions: { parse: [] } });
    const { id, channel_id } = (await post({ embeds: [{ description: content }] })) as Record<string, string>;
    await client.rest.patch(`/channels/${channel_id}/messages/${id}`, { body: { content } });

    expect(standIn.chat.all().map(({ pings }) => pings)).toEqual([["p1", "p2"], ["p2"], [], []]);
    expect(await codeOf(post({ content, allowed_mentions: { parse: ["users"], users: [p1.id] } }))).toBe(50035);
  });

  test("pings everyone unless told not to, which a reply never does unasked", async () => {
    const { post, standIn, command } = await manualTable();
    await post({ content: "@everyone" });
    await post({ content: "@everyone", allowed_mentions: { parse: [] } });
    await (await command()).interaction.reply("@everyone");

    expect(standIn.chat.all().map(({ pings }) => pings.length)).toEqual([6, 0, 0]);
  });

  test("with an enforced nonce is not repeated, for a few minutes", async () => {
    const { post, standIn, clock } = await manualTable();
    await post({ content: "first", nonce: "n", enforce_nonce: true });
    await post({ content: "repeat", nonce: "n", enforce_nonce: true });
    clock.time += 10 * 60_000;
    await post({ content: "later", nonce: "n", enforce_nonce: true });
    await post({ content: "unenforced", nonce: "n" });

    expect(standIn.chat.all().map(({ content }) => content)).toEqual(["first", "later", "unenforced"]);
  });

  test("needs permissions that a reply does not", async () => {
    const { post, standIn, command } = await manualTable();
    standIn.channels.deny("table", "SendMessages");
    standIn.channels.deny("side-table", "ViewChannel");
    const { interaction } = await command();

    expect(interaction.appPermissions.missing(["SendMessages", "EmbedLinks"])).toEqual(["SendMessages"]);
    expect(await codeOf(interaction.reply("fine"))).toBe("accepted");
    const codes = ["table", "side-table", "table/thread", "forum"].map((path) => codeOf(post({ content: "a" }, path)));
    expect(await Promise.all(codes)).toEqual([50013, 50001, "accepted", 50008]);
  });

  test("reopens an archived thread, but not a locked or deleted one", async () => {
    const { post, standIn, client } = await manualTable();
    const archived = standIn.channels.open("forum/old", { archived: true, unlisted: true });
    standIn.channels.open("forum/shut", { archived: true, locked: true });
    standIn.channels.open("side-table/child");
    standIn.channels.delete("side-table");

    const codes = ["forum/old", "forum/shut", "side-table/child"].map((path) => codeOf(post({ content: "a" }, path)));
    expect(await Promise.all(codes)).toEqual(["accepted", 160005, 10003]);
    expect(client.channels.cache.has(archived.id)).toBe(false);
    expect(await client.channels.fetch(archived.id)).toMatchObject({ name: "old", archived: false });
  });
});

describe("the gateway", () => {
  test("refuses a wrong token", async () => {
    const { standIn } = await manualTable();
    const stranger = new Client({ intents: [], rest: { api: standIn.apiUrl } });

    expect(await codeOf(stranger.login("wrong"))).toBe("TokenInvalid");
  });

  test("replays what a dropped connection missed", async () => {
    const { standIn } = await openTable({ now: () => 0 });
    standIn.gateway.drop();

    expect(await standIn.as("p1").command("say", { text: "hi" })).toMatchObject({ message: { content: "hi" } });
    expect(standIn.gateway.logins).toEqual({ identified: 1, resumed: 1 });
  });

  test("can close with a fatal code", async () => {
    const { standIn, client } = await openTable();
    standIn.gateway.drop(4004);

    expect(await once(client, "shardDisconnect")).toMatchObject([{ code: 4004 }, 0]);
  });

  test("serves several shards, and a bot that logs in again", async () => {
    const { standIn, client, transcript } = await openTable({ shards: 3 });
    expect(client.ws.shards.size).toBe(3);
    expect(await transcript.play("p1 in dm: /say hi")).toBe("hi");
    await transcript.play("gm: /card");
    await client.destroy();

    const again = await logIn(standIn);
    onTestFinished(() => again.client.destroy());
    await transcript.play("p1: [Dig]");
    await again.settled();
    expect(standIn.chat.all().at(-1)?.content).toBe("Player 1 pressed Dig");
  });
});

describe("faults", () => {
  test("strike before or after the request takes effect", async () => {
    const { post, standIn } = await manualTable();
    const match = /^POST \/channels/;
    standIn.faults.failNext({ match, status: 429, times: 2 });
    await post({ content: "waited" });
    standIn.faults.failNext({ match, status: 502, when: "after" });
    await post({ content: "retried" });
    standIn.faults.failNext({ match, status: "reset" });
    await post({ content: "reset" });
    standIn.faults.failNext({ match, status: 403, code: 50013 });

    expect(await codeOf(post({ content: "lost" }))).toBe(50013);
    expect(standIn.chat.all().map(({ content }) => content)).toEqual(["waited", "retried", "retried", "reset"]);
    expect(standIn.requests.slice(-8).map(({ status }) => status)).toEqual([429, 429, 200, 502, 200, 0, 200, 403]);
    expect(standIn.refused).toEqual([]);
  });

  test("repeat an interaction with one id, and double a press with two", async () => {
    const ids: string[] = [];
    const { standIn, transcript } = await openTable({}, async (interaction) => {
      const isRepeat = ids.includes(interaction.id);
      ids.push(interaction.id);
      if (!isRepeat && interaction.isRepliable()) await interaction.reply({ components: [row(button("Go"))] });
    });
    standIn.faults.repeatNextInteraction();
    standIn.faults.doubleNextPress();
    await transcript.play("p1: /card");
    await transcript.play("p1: [Go]");

    await vi.waitFor(() => expect([ids.length, new Set(ids).size]).toEqual([4, 3]));
  });
});

describe("the history file", () => {
  const scratchFile = () => join(mkdtempSync(join(tmpdir(), "practice-")), "chat.json");

  test("brings back messages, pictures and buttons, in threads too", async () => {
    const historyFile = scratchFile();
    const first = await openTable({ historyFile });
    await first.transcript.play("gm in #table/den: /card");
    await first.close();

    const { standIn, transcript } = await openTable({ historyFile });
    expect(standIn.chat.all()).toEqual(first.standIn.chat.all());
    expect(await transcript.play("p1 in #table/den: [Dig]")).toBe("Player 1 pressed Dig");
  });

  test("keeps each channel's newest messages with their files, however busy the others are", async () => {
    const historyFile = scratchFile();
    const first = await openTable({ historyFile });
    const bytes = Buffer.alloc(50_000, "map");
    const post = (path: string, content: string) =>
      first.standIn.chat.post(first.standIn.channels.open(path), {
        body: { content },
        uploads: new Map([["0", { name: "map.png", bytes }]]),
      });
    post("side-table", "quiet");
    for (let i = 0; i < 600; i++) post("table", `${i}`);
    await first.close();

    const messages = (await openTable({ historyFile })).standIn.chat.all();
    expect(messages.map(({ content }) => content)).toEqual([
      "quiet",
      ...Array.from({ length: 500 }, (_, i) => `${i + 100}`),
    ]);
    expect(messages.every(({ attachments }) => attachments[0]?.bytes.equals(bytes))).toBe(true);
    expect(readdirSync(`${historyFile}.files`)).toHaveLength(501);
  });

  test("opens with its files inside it, as a release wrote it", async () => {
    const historyFile = scratchFile();
    const attachments = [{ id: "2", name: "a.txt", bytes: btoa("Jack") }];
    const message = {
      id: "1",
      channel: "table",
      sentAt: 0,
      pings: [],
      content: "",
      embeds: [],
      components: [],
      attachments,
    };
    writeFileSync(historyFile, JSON.stringify([message]));

    expect(String((await openTable({ historyFile })).standIn.chat.attachment("2")?.bytes)).toBe("Jack");
  });

  test("is set aside when it is unreadable", async () => {
    const historyFile = scratchFile();
    writeFileSync(historyFile, "[{");

    expect((await openTable({ historyFile })).standIn.chat.all()).toEqual([]);
    expect(existsSync(`${historyFile}.unreadable`)).toBe(true);
  });
});

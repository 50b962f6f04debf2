import { once } from "node:events";
import { createCanvas } from "@napi-rs/canvas";
import { Client, GatewayIntentBits, type Interaction, MessageFlags } from "discord.js";
import { onTestFinished } from "vitest";
import { type StandIn, type StandInOptions, startStandIn } from "../../src/practice/discord/stand-in.ts";
import { Transcript } from "../../src/practice/transcript/transcript.ts";

const option = (type: number, name: string, extra = {}) => ({ type, name, description: `The ${name}`, ...extra });
export const button = (label: string, extra = {}) => ({ type: 2, style: 2, label, custom_id: label, ...extra });
export const row = (...components: object[]) => ({ type: 1, components }) as never;

export const toyCommands = [
  {
    name: "echo",
    description: "Repeat the options",
    options: [
      option(3, "text", { required: true }),
      option(3, "label", { required: false, max_length: 20 }),
      option(4, "count", { min_value: 1, max_value: 6 }),
      option(5, "secret"),
      option(6, "user"),
      option(3, "rank", { choices: [{ name: "A Hero", value: "hero" }] }),
      option(3, "target", { autocomplete: true }),
    ],
  },
  { name: "say", description: "Say it, markdown and all", options: [option(3, "text", { required: true })] },
  { name: "card", description: "Show a card with buttons", contexts: [0] },
  {
    name: "sheet",
    description: "Sheets",
    options: [option(1, "edit"), option(1, "import", { options: [option(11, "file", { required: true })] })],
  },
];

const sizes = ["Small", "Large"].map((label) => ({ label, value: label.toLowerCase() }));
const form = {
  custom_id: "sheet",
  title: "Edit the sheet",
  components: [
    { type: 18, label: "Name", component: { type: 4, custom_id: "name", style: 1, value: "Jack" } },
    { type: 18, label: "Stats", description: "One a line", component: { type: 4, custom_id: "stats", style: 2 } },
    { type: 18, label: "Size", component: { type: 3, custom_id: "size", options: sizes, required: false } },
  ],
};

export function picture() {
  const canvas = createCanvas(600, 400);
  const context = canvas.getContext("2d");
  context.fillStyle = "#456";
  context.fillRect(0, 0, 600, 400);
  return canvas.encode("png");
}

/** A bot that uses each thing the practice table offers once. */
async function toy(interaction: Interaction) {
  if (interaction.isAutocomplete()) {
    const names = ["Zombie 1", "Zombie 2", "Jack"].filter((it) =>
      it.toLowerCase().startsWith(interaction.options.getFocused()),
    );
    return interaction.respond(names.map((name) => ({ name: `${name} (near)`, value: name })));
  }
  if (interaction.isModalSubmit()) {
    const { fields } = interaction;
    const values = [
      fields.getTextInputValue("name"),
      fields.getTextInputValue("stats"),
      ...fields.getStringSelectValues("size"),
    ];
    return interaction.reply(values.join(" / "));
  }
  if (interaction.isStringSelectMenu())
    return interaction.update({ content: `Chose ${interaction.values}`, embeds: [], files: [], attachments: [] });
  if (interaction.isButton()) {
    if (interaction.customId === "End turn") await interaction.update({ components: [] });
    else await interaction.deferUpdate();
    return interaction.followUp(`${interaction.user.displayName} pressed ${interaction.customId}`);
  }
  if (!interaction.isChatInputCommand()) return;

  const { options, commandName } = interaction;
  if (commandName === "say") return interaction.reply(options.getString("text", true));
  if (commandName === "echo") {
    const content = options.data.map((it) => `${it.name}=${it.user?.username ?? it.value}`).join(", ");
    return interaction.reply({ content, flags: options.getBoolean("secret") ? MessageFlags.Ephemeral : undefined });
  }
  if (commandName === "card") {
    const embed = {
      color: 0xe0a030,
      author: { name: "Round 1" },
      title: "Jack is up",
      description: "**3** points left",
      fields: [{ name: "Luck", value: "2", inline: true }],
      footer: { text: "The docks" },
    };
    const components = [
      row(button("Difficult", { emoji: { name: "🎲" } }), button("Dig"), button("End turn", { style: 4 })),
      row({ type: 3, custom_id: "size", placeholder: "Pick a size", options: sizes }),
    ];
    await interaction.reply({ content: "<@800000000000000002> to play", embeds: [embed], components });
    const files = [{ attachment: await picture(), name: "map.png", description: "The map" }];
    return interaction.editReply({ embeds: [{ ...embed, image: { url: "attachment://map.png" } }], files });
  }
  if (options.getSubcommand() === "edit") return interaction.showModal(form as never);
  await interaction.deferReply();
  const file = options.getAttachment("file", true);
  const text = await (await fetch(file.url)).text();
  return interaction.editReply({
    content: `${file.name}: ${text}`,
    files: [{ attachment: Buffer.from(text), name: "copy.txt" }],
  });
}

export async function logIn(standIn: StandIn, handle: (interaction: Interaction) => Promise<unknown> = toy) {
  const client = new Client({ intents: [GatewayIntentBits.Guilds], shards: "auto", rest: { api: standIn.apiUrl } });
  const running = new Set<Promise<unknown>>();
  client.on("interactionCreate", (interaction) => void running.add(handle(interaction)));
  await Promise.all([once(client, "clientReady"), client.login(standIn.token)]);
  await client.rest.put(`/applications/${standIn.applicationId}/commands`, { body: toyCommands });
  return { client, settled: async () => void (await Promise.all(running)) };
}

/** A stand-in with a bot logged in, both closed when the test ends. */
export async function openTable(options: StandInOptions = {}, handle?: (interaction: Interaction) => Promise<unknown>) {
  const standIn = await startStandIn(options);
  const { client, settled } = await logIn(standIn, handle);
  const close = async () => {
    await client.destroy();
    await standIn.close();
  };
  onTestFinished(close);
  return { standIn, client, settled, close, transcript: new Transcript(standIn, { settled }) };
}

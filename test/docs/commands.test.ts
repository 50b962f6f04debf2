import { ApplicationCommandOptionType as Type } from "discord-api-types/v10";
import { expect, test } from "vitest";
import { COMMANDS } from "../../commands/index.ts";
import { LIMITS } from "../../src/rules/text/limits.ts";

const definitions = COMMANDS.map((command) => command.definition());
type Option = NonNullable<(typeof definitions)[number]["options"]>[number];

function takes(option: Option) {
  if ("choices" in option && option.choices) return option.choices.map(({ value }) => `\`${value}\``).join(", ");
  if (option.type === Type.Integer) return `${option.min_value} to ${option.max_value}`;
  if (option.type === Type.String) return option.autocomplete ? "suggested" : "text";
  return { [Type.Boolean]: "True or False", [Type.User]: "a person", [Type.Attachment]: "a file" }[
    option.type as number
  ];
}

function section(level: string, name: string, description: string, options: readonly Option[] = []) {
  const usage = options.map((option) => (option.required ? option.name : `[${option.name}]`));
  const rows = options.map((option) => `| \`${option.name}\` | ${option.description} | ${takes(option)} |`);
  const table = rows.length > 0 ? ["| Option | Means | Takes |\n|-|-|-|", ...rows].join("\n") : [];
  return [`${level} \`${[`/${name}`, ...usage].join(" ")}\``, `${description}.`, table].flat();
}

const PREFACE = `# Commands

<!-- Made from the definitions in commands/ by \`npm run docs\`. -->

An option in \`[brackets]\` may be left out. Every command works in a direct message to the bot too, if you are in a server that has the bot.

Capitals, accents and curly apostrophes make no difference to a name, and the start of any of its words is enough if
nothing else begins that way. \`who\` accepts a character, a comma-separated list, a team, a spawned group (\`Thug\` for Thug 1 to 8),
\`players\` or \`all\`.

| Limit | At most |
|-|-|
| Dice, or re-rolls, in a pool | ${LIMITS.dice} |
| Characters in a roll | ${LIMITS.notation} |
| Characters in a name | ${LIMITS.name} |
| Characters in a label, a reason or an action | ${LIMITS.phrase} |
| Characters in \`/say\`'s form | ${LIMITS.say} |
| Characters that a ruling or a situation tells | ${LIMITS.speech} |
| Models in a game | ${LIMITS.models} |
| Teams in a game | ${LIMITS.teams} |
| Rolls and rulings open at once | ${LIMITS.questions} |
| A roster or map file | ${LIMITS.rosterBytes / 1024} KiB |
| A game file | ${LIMITS.gameBytes / 1024 / 1024} MiB |

In names and other text, an accented or ornate letter or an emoji is one character, as long as the whole takes no more
than twice the limit in UTF-16.`;

test("the command reference is what the definitions say", async () => {
  const sections = definitions.flatMap(({ name, description, options = [] }) => {
    const subcommands = options.filter((option) => option.type === Type.Subcommand);
    if (subcommands.length === 0) return section("##", name, description, options);
    return [
      ...section("##", name, description),
      ...subcommands.flatMap((sub) => section("###", `${name} ${sub.name}`, sub.description, sub.options)),
    ];
  });

  await expect(`${[PREFACE, ...sections].join("\n\n")}\n`).toMatchFileSnapshot("../../docs/commands.md");
});

import { SlashCommandBuilder, SlashCommandSubcommandBuilder } from "@discordjs/builders";
import {
  ApplicationIntegrationType,
  InteractionContextType,
  type RESTPostAPIChatInputApplicationCommandsJSONBody,
} from "discord-api-types/v10";
import type { Call, Response } from "./call.ts";
import type { Given, Options, Values } from "./options.ts";

/** Something that a user can run: a command, or one subcommand of it. */
export interface Action {
  description: string;
  options: Options;
  /** It draws, simulates or handles a file, so each user gets only so many. */
  costly: boolean;
  run(given: Given, call: Call): Promise<Response> | Response;
}

export interface Command {
  name: string;
  /** By subcommand; a command with none has one, under "". */
  actions: Readonly<Record<string, Action>>;
  definition(): RESTPostAPIChatInputApplicationCommandsJSONBody;
}

export function action<All extends Options = Record<never, never>>(spec: {
  description: string;
  options?: All;
  costly?: boolean;
  run(values: Values<All>, call: Call): Promise<Response> | Response;
}): Action {
  const options = Object.entries(spec.options ?? {});
  return {
    description: spec.description,
    options: spec.options ?? {},
    costly: spec.costly ?? false,
    // Discord sees to it that required options are there, which the types cannot know.
    run(given, call) {
      const values: Record<string, unknown> = {};
      for (const [name, option] of options) values[name] = option.read(given, name);
      return spec.run(values as Values<All>, call);
    },
  };
}

function withOptions<Parent extends SlashCommandBuilder | SlashCommandSubcommandBuilder>(
  parent: Parent,
  { options }: Action,
): Parent {
  for (const [name, option] of Object.entries(options)) option.addTo(parent, name, option.required);
  return parent;
}

/** Everything works in a direct message too, since a whole battle can be sparred there. */
function builder(name: string, description: string): SlashCommandBuilder {
  return new SlashCommandBuilder()
    .setName(name)
    .setDescription(description)
    .setContexts(InteractionContextType.Guild, InteractionContextType.BotDM)
    .setIntegrationTypes(ApplicationIntegrationType.GuildInstall);
}

export function command(name: string, only: Action): Command {
  return { name, actions: { "": only }, definition: () => withOptions(builder(name, only.description), only).toJSON() };
}

export function commandGroup(name: string, description: string, actions: Record<string, Action>): Command {
  const definition = (): RESTPostAPIChatInputApplicationCommandsJSONBody => {
    const group = builder(name, description);
    for (const [subcommand, each] of Object.entries(actions)) {
      group.addSubcommand(
        withOptions(new SlashCommandSubcommandBuilder().setName(subcommand).setDescription(each.description), each),
      );
    }
    return group.toJSON();
  };
  return { name, actions, definition };
}

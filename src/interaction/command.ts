import { SlashCommandBuilder, SlashCommandSubcommandBuilder } from "@discordjs/builders";
import {
  ApplicationIntegrationType,
  InteractionContextType,
  type RESTPostAPIChatInputApplicationCommandsJSONBody,
} from "discord-api-types/v10";
import type { Reply } from "../views/message/reply.ts";
import type { Call, Response } from "./call.ts";
import type { Given, Options, Values } from "./options.ts";

/** Something that a user can run: a command, or one subcommand of it. */
export interface Action {
  description: string;
  options: Options;
  /** It draws, simulates or handles a file, so each user gets only so many. */
  costly: boolean;
  /** It needs no channel of ours, so it works for someone who has installed the bot on their account. */
  anywhere: boolean;
  /** By the names of its options. Any that is left out was not given. */
  run(given: Record<string, unknown>, call: Call): Promise<Response> | Response;
}

export interface Command {
  name: string;
  /** By subcommand; a command with none has one, under "". */
  actions: Readonly<Record<string, Action>>;
  definition(): RESTPostAPIChatInputApplicationCommandsJSONBody;
}

/** It names no direct message, since most commands are offered there only to those who share a server with the bot. */
function invitation(link: string): Reply {
  return {
    content: `That needs a channel that the bot is in. Here it is only on your account, for \`/roll\`, \`/odds roll\`, your own sheets, \`/inbox\` and \`/help\`. Someone with Manage Server can [invite it to a server](<${link}>). A server of your own will do.`,
  };
}

export function action<All extends Options = Record<never, never>>(spec: {
  description: string;
  options?: All;
  costly?: boolean;
  anywhere?: boolean;
  run(values: Values<All>, call: Call): Promise<Response> | Response;
}): Action {
  const options = Object.entries(spec.options ?? {});
  return {
    description: spec.description,
    options: spec.options ?? {},
    costly: spec.costly ?? false,
    anywhere: spec.anywhere ?? false,
    // Discord sees to it that required options are there, which the types cannot know.
    run(given, call) {
      const invite = call.awayFromHome();
      if (invite && !spec.anywhere) return invitation(invite);
      const values = Object.fromEntries(options.map(([name]) => [name, given[name] ?? null]));
      return spec.run(values as Values<All>, call);
    },
  };
}

export function valuesOf({ options }: Action, given: Given): Record<string, unknown> {
  return Object.fromEntries(Object.entries(options).map(([name, option]) => [name, option.read(given, name)]));
}

function withOptions<Parent extends SlashCommandBuilder | SlashCommandSubcommandBuilder>(
  parent: Parent,
  { options }: Action,
): Parent {
  for (const [name, option] of Object.entries(options)) option.addTo(parent, name, option.required);
  return parent;
}

/** What a newcomer tries first. They are offered everywhere, so that they can say how to invite the bot. */
const WAYS_IN = ["game", "spar"];

/** Everything works in a direct message too, since a whole battle can be sparred there. */
function builder(name: string, description: string, actions: readonly Action[]): SlashCommandBuilder {
  const onUsers = WAYS_IN.includes(name) || actions.some(({ anywhere }) => anywhere);
  const { Guild, BotDM, PrivateChannel } = InteractionContextType;
  const { GuildInstall, UserInstall } = ApplicationIntegrationType;
  return new SlashCommandBuilder()
    .setName(name)
    .setDescription(description)
    .setContexts(onUsers ? [Guild, BotDM, PrivateChannel] : [Guild, BotDM])
    .setIntegrationTypes(onUsers ? [GuildInstall, UserInstall] : [GuildInstall]);
}

export function command(name: string, only: Action): Command {
  return {
    name,
    actions: { "": only },
    definition: () => withOptions(builder(name, only.description, [only]), only).toJSON(),
  };
}

export function commandGroup(name: string, description: string, actions: Record<string, Action>): Command {
  const definition = (): RESTPostAPIChatInputApplicationCommandsJSONBody => {
    const group = builder(name, description, Object.values(actions));
    for (const [subcommand, each] of Object.entries(actions)) {
      group.addSubcommand(
        withOptions(new SlashCommandSubcommandBuilder().setName(subcommand).setDescription(each.description), each),
      );
    }
    return group.toJSON();
  };
  return { name, actions, definition };
}

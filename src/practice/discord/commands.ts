import {
  ApplicationCommandType,
  InteractionContextType as Context,
  ApplicationIntegrationType as Install,
  ApplicationCommandOptionType as OptionType,
} from "discord-api-types/v10";
import { z } from "zod";
import { type Channel, contextOf } from "./channels.ts";
import { apiError, validated } from "./errors.ts";
import { applicationId, freshId, guildId, stableId } from "./ids.ts";
import { allDifferent, type Choice, choicesSchema } from "./schemas.ts";

export interface Option {
  type: OptionType;
  name: string;
  description: string;
  required?: boolean;
  autocomplete?: boolean;
  choices?: Choice[];
  options?: Option[];
  min_value?: number;
  max_value?: number;
  min_length?: number;
  max_length?: number;
}

/** Something a person can run: a command with no subcommands, or one subcommand. */
export interface Runnable {
  /** Such as `roll` or `game start`. */
  readonly name: string;
  readonly description: string;
  readonly options: readonly Option[];
  readonly command: Registered;
}

type Scope = "global" | "guild";
type Registered = z.infer<typeof command> & { id: string; guild_id?: string };

const { ChatInput, PrimaryEntryPoint } = ApplicationCommandType;

const name = z
  .string()
  .regex(/^[-_'\p{L}\p{N}]{1,32}$/u)
  .refine((it) => it === it.toLowerCase(), "must be lower case");
const description = z.string().min(1).max(100);

function isBranch({ type }: Option): boolean {
  return type === OptionType.Subcommand || type === OptionType.SubcommandGroup;
}

function nestsProperly({ type, options = [] }: Option): boolean {
  if (type === OptionType.SubcommandGroup) return options.every((it) => it.type === OptionType.Subcommand);
  return type === OptionType.Subcommand ? !options.some(isBranch) : options.length === 0;
}

const option: z.ZodType<Option> = z
  .looseObject({
    type: z.enum(OptionType),
    name,
    description,
    required: z.boolean().optional(),
    autocomplete: z.boolean().optional(),
    choices: choicesSchema.optional(),
    options: z.lazy(() => options).optional(),
    min_value: z.number().optional(),
    max_value: z.number().optional(),
    min_length: z.number().int().min(0).max(6000).optional(),
    max_length: z.number().int().min(1).max(6000).optional(),
  })
  .refine((it) => !(it.autocomplete && it.choices?.length), "cannot have both choices and autocomplete")
  .refine(nestsProperly, "must nest as command, group, subcommand");

const options: z.ZodType<Option[]> = z
  .array(option)
  .max(25)
  .refine((all) => allDifferent(all.map((it) => it.name)), "repeat a name")
  .refine((all) => all.every(isBranch) || !all.some(isBranch), "mix subcommands with other options")
  .refine((all) => all.every((it, i) => !it.required || i === 0 || all[i - 1]?.required), "must list required first");

function textLength(part: Pick<Option, "name" | "description" | "choices" | "options">): number {
  const choices = (part.choices ?? []).map((choice) => `${choice.name}${choice.value}`).join("");
  const nested = (part.options ?? []).reduce((sum, it) => sum + textLength(it), 0);
  return part.name.length + part.description.length + choices.length + nested;
}

const command = z
  .looseObject({
    type: z.literal([ChatInput, PrimaryEntryPoint]).default(ChatInput),
    name,
    description,
    options: options.optional(),
    contexts: z.array(z.number().int().min(0).max(2)).nullish(),
    integration_types: z.array(z.enum(Install)).min(1).nullish(),
    default_member_permissions: z.string().nullish(),
  })
  .refine((it) => textLength(it) <= 8000, "exceeds 8000 characters in all");

const commandList = z
  .array(command)
  .max(100)
  .refine((all) => allDifferent(all.map((it) => it.name)), "repeat a name");

/** Discord leaves out false flags and empty lists, which trips up a bot that compares definitions naively. */
function withoutDefaults<Part extends { options?: Option[] }>(part: Part): Part {
  const kept = Object.entries({ ...part, options: part.options?.map(withoutDefaults) }).filter(
    ([, value]: [string, unknown]) => value !== false && value != null && !(Array.isArray(value) && value.length === 0),
  );
  return Object.fromEntries(kept) as Part;
}

function isEntryPoint({ type }: { type: ApplicationCommandType }): boolean {
  return type === PrimaryEntryPoint;
}

function runnablesOf(root: Registered, path: string, part: Registered | Option): Runnable[] {
  const { description, options = [] } = part;
  if (!options.some(isBranch)) return [{ name: path, description, options, command: root }];
  return options.flatMap((branch) => runnablesOf(root, `${path} ${branch.name}`, branch));
}

/** The slash commands that the bot has registered. */
export class Commands {
  readonly #registered: Record<Scope, Registered[]> = { global: [], guild: [] };
  /** Where the Developer Portal lets the application be installed. If on users, then everyone here has it. */
  readonly #installs: Install[];
  #runnables: Runnable[] = [];

  constructor(installs: Install[]) {
    this.#installs = installs;
  }

  list(scope: Scope): Registered[] {
    return this.#registered[scope];
  }

  /** Turning Activities on gives the application an Entry Point command. */
  enableActivities(): void {
    const launch = { type: PrimaryEntryPoint, name: "launch", description: "Launch an activity", handler: 2 };
    this.replace("global", [...this.list("global"), launch]);
  }

  replace(scope: Scope, body: unknown): Registered[] {
    const definitions = validated(commandList, body);
    if (this.list(scope).some(isEntryPoint) && !definitions.some(isEntryPoint)) throw apiError(50240);
    if (definitions.some((it) => it.integration_types?.some((type) => !this.#installs.includes(type)))) {
      throw apiError(50035, "integration_types must be among the application's installation contexts");
    }
    this.#registered[scope] = definitions.map((definition) => ({
      default_member_permissions: null,
      nsfw: false,
      ...(scope === "global"
        ? { dm_permission: true, contexts: null, integration_types: this.#installs }
        : { guild_id: guildId }),
      ...withoutDefaults(definition),
      id: stableId(`${scope} /${definition.name}`),
      application_id: applicationId,
      version: freshId(),
    }));

    const { global, guild } = this.#registered;
    this.#runnables = [...guild, ...global].flatMap((it) => (isEntryPoint(it) ? [] : runnablesOf(it, it.name, it)));
    return this.#registered[scope];
  }

  offered(channel: Channel): readonly Runnable[] {
    const context = contextOf(channel);
    return this.#runnables.filter(({ command: { guild_id, contexts, integration_types } }) => {
      if ((channel.foreign || channel.stranger) && !integration_types?.includes(Install.UserInstall)) return false;
      return guild_id ? context === Context.Guild : (contexts?.includes(context) ?? true);
    });
  }
}

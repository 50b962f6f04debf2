import { isDeepStrictEqual } from "node:util";
import {
  ApplicationCommandType,
  ApplicationIntegrationType,
  InteractionContextType,
  type RateLimitData,
  RateLimitError,
  type REST,
  RESTJSONErrorCodes,
  type RouteLike,
  Routes,
} from "discord.js";
import { z } from "zod";
import type { Command } from "../interaction/command.ts";
import { codeOf, failureOf } from "./api-errors.ts";

/** Where the commands are registered: in one server, or with no `guildId`, everywhere. */
export interface Scope {
  applicationId: string;
  guildId: string | null;
}

/** Discord adds ids and leaves out defaults. So both copies are read by one schema, which drops these and fills those in. */
function or<Schema extends z.ZodType>(schema: Schema, usual: z.output<Schema> | null): z.ZodType {
  return schema.nullish().transform((value) => value ?? usual);
}

const numbers = z.array(z.number()).transform((list) => list.toSorted((a, b) => a - b));
const described = { name: z.string(), description: z.string() };

const optionSchema: z.ZodType = z.object({
  ...described,
  type: z.number(),
  required: or(z.boolean(), false),
  autocomplete: or(z.boolean(), false),
  choices: or(z.array(z.object({ name: z.string(), value: z.union([z.string(), z.number()]) })), []),
  channel_types: or(numbers, []),
  min_value: or(z.number(), null),
  max_value: or(z.number(), null),
  min_length: or(z.number(), null),
  max_length: or(z.number(), null),
  options: z.lazy(() => or(z.array(optionSchema), [])).default([]),
});

const guildCommandSchema = z.object({
  ...described,
  type: or(z.number(), 1),
  options: or(z.array(optionSchema), []),
  default_member_permissions: or(z.string(), null),
  nsfw: or(z.boolean(), false),
});
const globalCommandSchema = guildCommandSchema.extend({
  contexts: or(numbers, null),
  integration_types: or(numbers, null),
});

/** These go by REST alone, since `cliffhanger doctor` asks them without logging in, and so has no client. */
function routeOf({ applicationId, guildId }: Scope): RouteLike {
  return guildId ? Routes.applicationGuildCommands(applicationId, guildId) : Routes.applicationCommands(applicationId);
}

async function definitionsOf(rest: REST, { guildId }: Scope, commands: readonly Command[]): Promise<object[]> {
  // Discord refuses every command if one names a way of installing that the application has switched off.
  const onUsers = !guildId && allowsUserInstall(await fetchApplication(rest));
  return commands.map((command) => {
    const { contexts, integration_types, ...definition } = command.definition();
    // Contexts belong to global commands only.
    if (guildId) return definition;
    if (onUsers) return { ...definition, contexts, integration_types };
    return {
      ...definition,
      contexts: contexts?.filter((context) => context !== InteractionContextType.PrivateChannel),
      integration_types: [ApplicationIntegrationType.GuildInstall],
    };
  });
}

const listSchema = z.array(z.looseObject({ id: z.string(), name: z.string(), type: z.number().optional() }));
type Listed = z.infer<typeof listSchema>;

/** With Activities on, Discord adds an Entry Point command. It is not ours to compare, and must not be left out. */
async function fetchCommands(rest: REST, scope: Scope): Promise<{ ours: Listed; entryPoints: Listed }> {
  const all = listSchema.parse(await rest.get(routeOf(scope)));
  const entryPoints = all.filter(({ type }) => type === ApplicationCommandType.PrimaryEntryPoint);
  return { ours: all.filter((command) => !entryPoints.includes(command)), entryPoints };
}

function areSame(registered: object[], scope: Scope, definitions: object[]): boolean {
  const schema = z.array(scope.guildId ? guildCommandSchema : globalCommandSchema);
  const essence = (list: unknown): unknown => schema.parse(list).toSorted((a, b) => a.name.localeCompare(b.name));
  return isDeepStrictEqual(essence(definitions), essence(registered));
}

/** Whether Discord has exactly these commands. */
export async function isRegistered(rest: REST, scope: Scope, commands: readonly Command[]): Promise<boolean> {
  return areSame((await fetchCommands(rest, scope)).ours, scope, await definitionsOf(rest, scope, commands));
}

const LONGEST_WAIT = 5 * 60_000;

/** The day's allowance may be refused with a 429. discord.js would wait that out, and start-up with it. */
export function isAllowanceSpent({ method, route, retryAfter }: RateLimitData): boolean {
  return method.toUpperCase() === "PUT" && route.endsWith("/commands") && retryAfter > LONGEST_WAIT;
}

/** Registers the commands if Discord's copy differs. It stays as it is when the day's allowance is `spent`. */
export async function register(
  rest: REST,
  scope: Scope,
  commands: readonly Command[],
): Promise<{ result: "unchanged" | "registered" | "spent"; listed: Listed }> {
  const { ours, entryPoints } = await fetchCommands(rest, scope);
  const definitions = await definitionsOf(rest, scope, commands);
  if (areSame(ours, scope, definitions)) return { result: "unchanged", listed: ours };
  try {
    const listed = await rest.put(routeOf(scope), { body: [...definitions, ...entryPoints] });
    return { result: "registered", listed: listSchema.parse(listed) };
  } catch (error) {
    if (
      error instanceof RateLimitError ||
      codeOf(error) === RESTJSONErrorCodes.MaximumDailyApplicationCommandCreatesReached
    )
      return { result: "spent", listed: ours };
    throw error;
  }
}

/** Why Discord will not have the commands. Null if it may yet: a status with no code can come from a proxy on the way. */
export function refusalOf(error: unknown): "no access" | "invalid" | null {
  const { kind } = failureOf(error);
  if (kind === "gone" || kind === "barred") return "no access";
  return kind === "rejected" ? "invalid" : null;
}

const installSchema = z.object({ scopes: z.array(z.string()) }).nullish();

const applicationSchema = z.object({
  id: z.string(),
  name: z.string(),
  owner: z.object({ id: z.string() }).nullish(),
  team: z.object({ owner_user_id: z.string() }).nullish(),
  interactions_endpoint_url: z.string().nullish(),
  bot_require_code_grant: z.boolean().optional(),
  integration_types_config: z
    .record(z.string(), z.object({ oauth2_install_params: installSchema }).nullish())
    .nullish(),
  install_params: installSchema,
});
export type Application = z.infer<typeof applicationSchema>;

export async function fetchApplication(rest: REST): Promise<Application> {
  return applicationSchema.parse(await rest.get(Routes.currentApplication()));
}

export function allowsUserInstall({ integration_types_config: contexts }: Application): boolean {
  return ApplicationIntegrationType.UserInstall in (contexts ?? {});
}

/** The commands are for a bot that is installed in a server. */
export function installFault({ integration_types_config: contexts }: Application): string | null {
  if (!contexts || ApplicationIntegrationType.GuildInstall in contexts) return null;
  return "it cannot be added to a server. Turn on Guild Install on the Installation page.";
}

function addsCommandsAlone({ integration_types_config: contexts, install_params }: Application): boolean {
  const install = contexts?.[ApplicationIntegrationType.GuildInstall]?.oauth2_install_params ?? install_params;
  return install?.scopes.includes("bot") === false;
}

/** The settings in the Developer Portal that keep the bot from working, each with its mend. */
export function faultsOf(application: Application): string[] {
  return [
    application.interactions_endpoint_url &&
      "commands go to its Interactions Endpoint URL. Clear that in General Information.",
    application.bot_require_code_grant &&
      "the invite cannot work. Turn off Requires OAuth2 Code Grant on the Bot page.",
    installFault(application),
    addsCommandsAlone(application) &&
      "Add App installs the commands without the bot, so no reminder can be sent. On the Installation page, add the bot scope to Guild Install, or set Install Link to None.",
  ].flatMap((fault) => fault || []);
}
